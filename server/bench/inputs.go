//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/dataset"
	"github.com/traitlens/traitlens/server/internal/project"
)

// input is a file to open.
type input struct {
	name string
	text []byte
}

func (in input) String() string { return fmt.Sprintf("%s, %d lines", in.name, lines(in.text)) }

func lines(text []byte) int { return bytes.Count(text, []byte("\n")) }

func write(path string, text []byte) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, text, 0o644))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func javaFiles(folder string) (paths []string) {
	check(filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && project.IsJava(path) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// typingFiles are a student's file, one of the JDK's, and 30,000 lines of java.util in one file.
func (b *bench) typingFiles() []input {
	student := must(project.Read(filepath.Join(b.data, "classroom", "submissions", "273", "Leopard.java")))
	files := []input{{"Leopard.java", student}, {name: "TreeMap.java"}, {"Joined.java", b.joinedJDK(30_000)}}
	for _, text := range b.jdkSources("java.base/java/util/TreeMap.java") {
		files[1].text = text
	}
	return files
}

// judgeProgram is the first valid program of PR-SOCO's test set with 200 to 300 lines. Such programs have long methods.
func (b *bench) judgeProgram() input {
	for _, author := range must(dataset.ReadAuthors(context.Background(), b.labelled("test"), check)) {
		for _, program := range author.Programs {
			if n := lines(program.Text); n >= 200 && n <= 300 && !analysis.Program(program.Text).Broken {
				return input{"Main.java", program.Text}
			}
		}
	}
	failf("PR-SOCO has no program of 200 to 300 lines")
	return input{}
}

// jdkSources yields the JDK's files whose paths start with prefix, in path order.
func (b *bench) jdkSources(prefix string) func(yield func(name string, text []byte) bool) {
	return func(yield func(string, []byte) bool) {
		archive := must(zip.OpenReader(b.jdk))
		defer func() { _ = archive.Close() }()
		var names []string
		for _, file := range archive.File {
			if strings.HasPrefix(file.Name, prefix) && project.IsJava(file.Name) && !strings.HasSuffix(file.Name, "-info.java") {
				names = append(names, file.Name)
			}
		}
		slices.Sort(names)
		for _, name := range names {
			if !yield(name, must(fs.ReadFile(archive, name))) {
				return
			}
		}
	}
}

// joinedJDK puts the types of java.util one after another, until they fill so many lines.
func (b *bench) joinedJDK(atLeast int) (joined []byte) {
	preamble := regexp.MustCompile(`(?m)^(package|import) .*;\n`)
	for _, text := range b.jdkSources("java.base/java/util/") {
		if lines(text) > atLeast/10 {
			continue
		}
		if joined = append(joined, preamble.ReplaceAll(text, nil)...); lines(joined) >= atLeast {
			break
		}
	}
	return joined
}

// jdkFolder holds the JDK's first files.
func (b *bench) jdkFolder(count int) string {
	folder := b.path(fmt.Sprint("jdk-", count))
	if !exists(folder) {
		for name, text := range b.jdkSources("java.") {
			write(filepath.Join(folder, name), text)
			if count--; count == 0 {
				break
			}
		}
	}
	return folder
}

func (b *bench) labelled(part string) string { return filepath.Join(b.data, "pr-soco", part) }

// programsFolder holds each Java program of PR-SOCO as a file.
func (b *bench) programsFolder() string {
	folder := b.path("programs")
	if !exists(folder) {
		for _, part := range []string{"training", "test"} {
			for _, author := range must(dataset.ReadAuthors(context.Background(), b.labelled(part), check)) {
				for i, program := range author.Programs {
					write(filepath.Join(folder, author.ID, fmt.Sprintf("P%s_%d.java", author.ID, i)), program.Text)
				}
			}
		}
	}
	return folder
}

// utilAndTime holds the JDK's java.util and java.time.
func (b *bench) utilAndTime() string {
	folder := b.path("util-and-time")
	for _, prefix := range []string{"java.base/java/util/", "java.base/java/time/"} {
		for name, text := range b.jdkSources(prefix) {
			write(filepath.Join(folder, name), text)
		}
	}
	return folder
}

// class holds the first of the classroom's 120 submissions, as a folder and as a zip.
func (b *bench) class(size int) (folder, zipped string) {
	folder = b.path(fmt.Sprint("class-", size))
	students := slices.Concat(must(filepath.Glob(filepath.Join(b.data, "classroom", "submissions", "*"))),
		must(filepath.Glob(filepath.Join(b.data, "classroom-more", "*"))))
	if len(students) < size {
		failf("%s has %d of %d submissions", b.data, len(students), size)
	}
	for _, student := range students[:size] {
		check(os.CopyFS(filepath.Join(folder, filepath.Base(student)), os.DirFS(student)))
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	check(archive.AddFS(os.DirFS(folder)))
	check(archive.Close())
	write(folder+".zip", packed.Bytes())
	return folder, folder + ".zip"
}

// saved writes a text to the scratch folder.
func (b *bench) saved(name string, text []byte) string {
	write(b.path("saved", name), text)
	return b.path("saved", name)
}

// longMethod is one method whose statements differ in shape.
func longMethod(lines int) []byte {
	text := []byte("class Long {\n    int run(int a, int b) {\n")
	for i := range lines / 4 {
		term := strings.NewReplacer("0", " + a", "1", " - b", "2", " * a", "3", " / b").Replace(strconv.FormatInt(int64(1<<14+i), 4))
		text = fmt.Appendf(text, "        int step%d = b%s;\n        if (step%[1]d > a) {\n            a += step%[1]d;\n        }\n", i, term)
	}
	return append(text, "        return a;\n    }\n}\n"...)
}

// copies is one method over and over.
func copies(count int) []byte {
	text := []byte("class Copies {\n")
	for i := range count {
		text = fmt.Appendf(text, `    int above%d(int[] scores, int mark) {
        int count = 0;
        for (int score : scores) {
            if (score > mark) {
                count++;
            }
        }
        return count;
    }

`, i)
	}
	return append(text, "}\n"...)
}
