//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/traitlens/traitlens/analysis/source"
)

// repository commits files all at once, and then edits so many in each commit, in turn.
// It gives the repository, and a folder with every version of every file.
func (b *bench) repository(name string, files []string, commits, edits int) (repository, versions string) {
	repository, versions = b.path(name), b.path(name+"-versions")
	random := rand.New(rand.NewPCG(1, 1))
	var stream bytes.Buffer
	for commit := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter bench <bench@example.com> %d +0000\ndata 4\nedit\n", commit)
		for i, file := range files {
			if commit == 0 || (i+commit*edits)%len(files) < edits {
				text := edited(must(os.ReadFile(file)), fmt.Sprint("edit", commit, "of", i), random)
				fmt.Fprintf(&stream, "M 644 inline src/%d/%s\ndata %d\n%s\n", i/20, filepath.Base(file), len(text), text)
				write(filepath.Join(versions, fmt.Sprintf("V%d_%d.java", commit, i)), text)
			}
		}
	}
	check(exec.Command("git", "init", "--quiet", "--initial-branch=main", repository).Run())
	load := exec.Command("git", "-C", repository, "fast-import", "--quiet")
	load.Stdin = &stream
	check(load.Run())
	check(exec.Command("git", "-C", repository, "repack", "-adfq").Run()) // as a clone has it
	return repository, versions
}

var beforeStatement = regexp.MustCompile(`[;{]\r?\n[ \t]+(return|if|for|this\.)`)

// edited adds a call before some statement. As that moves from version to version, two methods change.
func edited(text []byte, name string, random *rand.Rand) []byte {
	places := beforeStatement.FindAllSubmatchIndex(text, -1)
	if places == nil {
		return append(text, "\n// "+name...)
	}
	return source.Apply(text, source.Insert(places[random.IntN(len(places))][2], name+"();\n        "))
}

func (b *bench) history() {
	submissions := filepath.Join(b.data, "classroom", "submissions")
	student := javaFiles(filepath.Join(submissions, "273"))
	header("`history --format json`", "parsing each version, CPU", "with git, CPU", "ratio", "peak memory")
	for i, input := range []struct {
		files          []string
		commits, edits int
	}{
		{student[:3], 10, 1}, {student, 30, 1}, {student, 300, 1}, {student, 100, 3}, {student, 100, 8},
		{javaFiles(submissions)[:100], 300, 1}, {javaFiles(submissions)[:400], 300, 1},
	} {
		repository, versions := b.repository(fmt.Sprint("history", i), input.files, input.commits, input.edits)
		used := b.sideBySide(bareParse(versions), b.command("history", "--format", "json", repository))
		row(fmt.Sprintf("%d files, %d commits that each edit %d", len(input.files), input.commits, input.edits), span(used[0].CPU), span(used[1].CPU),
			b.atMost(ratio(used[1].CPU, used[0].CPU), 2.5, "x"), megabytes(used[1].PeakMB))
	}
	long, _ := b.repository("long", student, 6000, 1)
	used := b.sideBySide(b.command("history", "--format", "json", long))[0]
	row(fmt.Sprintf("%d files, 6,000 commits, sampled", len(student)), "", span(used.CPU), "", megabytes(used.PeakMB))
}
