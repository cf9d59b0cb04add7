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
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
)

// commit holds the new text of some files, by their numbers.
type commit map[int][]byte

// repository gives one with its objects packed, as a clone has them, or loose, as its author does,
// and a folder with every version of every file.
func (b *bench) repository(name string, files []string, commits []commit, packed bool) (repository, versions string) {
	repository, versions = b.path(name), b.path(name+"-versions")
	var stream bytes.Buffer
	for n, changed := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter bench <bench@example.com> %d +0000\ndata 4\nedit\n", n)
		for i, text := range changed {
			fmt.Fprintf(&stream, "M 644 inline src/%d/%s\ndata %d\n%s\n", i/20, filepath.Base(files[i]), len(text), text)
			write(filepath.Join(versions, fmt.Sprintf("V%d_%d.java", n, i)), text)
		}
	}
	check(exec.Command("git", "init", "--quiet", "--initial-branch=main", repository).Run())
	load := exec.Command("git", "-C", repository, "-c", "fastimport.unpackLimit=100000", "fast-import", "--quiet")
	load.Stdin = &stream
	check(load.Run())
	if packed {
		check(exec.Command("git", "-C", repository, "repack", "-adfq").Run())
	}
	return repository, versions
}

// inTurn commits files all at once, and then edits so many in each commit.
func inTurn(files []string, count, edits int) (commits []commit) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range count {
		commits = append(commits, commit{})
		for i, file := range files {
			if n == 0 || (i+n*edits)%len(files) < edits {
				commits[n][i] = edited(must(os.ReadFile(file)), fmt.Sprint("edit", n, "of", i), random)
			}
		}
	}
	return commits
}

var memberEnd = regexp.MustCompile(`(?m)^(    |\t)}\r?\n`)

// grown writes some of the files one member in each commit. The first commit has all the others.
func grown(files []string, count int) []commit {
	commits := []commit{{}}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(files)) {
		text := must(os.ReadFile(files[i]))
		ends := memberEnd.FindAllIndex(text, -1)
		if len(commits) >= count || ends == nil {
			commits[0][i] = text
			continue
		}
		for _, end := range ends {
			commits = append(commits, commit{i: slices.Concat(text[:end[1]], []byte("}\n"))})
		}
	}
	return commits[:min(count, len(commits))]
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
	many := javaFiles(submissions)
	header("`history --format json`", "objects", "parsing each version, CPU", "with git, CPU", "ratio", "peak memory")
	for i, input := range []struct {
		files          []string
		commits, edits int // without edits, it is grown
	}{
		{student[:3], 10, 1}, {student, 30, 1}, {student, 300, 1}, {student, 100, 3}, {student, 100, 8}, {many[:100], 300, 1}, {many[:400], 300, 1},
		{student, 15, 0}, {student, 60, 0}, {many[:100], 300, 0}, {many[:400], 300, 0},
	} {
		commits, each := grown(input.files, input.commits), "add a member"
		if input.edits > 0 {
			commits, each = inTurn(input.files, input.commits, input.edits), fmt.Sprint("edit ", input.edits)
		}
		for _, objects := range []string{"packed", "loose"} {
			repository, versions := b.repository(fmt.Sprint("history", i, objects), input.files, commits, objects == "packed")
			used := b.sideBySide(bareParse(versions), b.command("history", "--format", "json", repository))
			row(fmt.Sprintf("%d files, %d commits that each %s", len(input.files), len(commits), each), objects, span(used[0].CPU), span(used[1].CPU),
				b.atMost(ratio(used[1].CPU, used[0].CPU), 2.5, "x"), megabytes(used[1].PeakMB))
		}
	}
	long, _ := b.repository("long", student, inTurn(student, 6000, 1), true)
	used := b.sideBySide(b.command("history", "--format", "json", long))[0]
	row(fmt.Sprintf("%d files, 6,000 commits, sampled", len(student)), "packed", "", span(used.CPU), "", megabytes(used.PeakMB))
}
