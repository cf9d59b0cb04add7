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

// plan is a history to be made.
type plan struct {
	files   []string
	commits []commit
	each    string // what a commit does
}

// commit holds the new text of some files, by their numbers.
type commit map[int][]byte

// repository gives one with its objects packed, as a clone has them, or loose, as its author does,
// and a folder with every version of every file.
func (b *bench) repository(name string, p plan, packed bool) (repository, versions string) {
	repository, versions = b.path(name), b.path(name+"-versions")
	var stream bytes.Buffer
	for n, changed := range p.commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter bench <bench@example.com> %d +0000\ndata 4\nedit\n", n)
		for i, text := range changed {
			fmt.Fprintf(&stream, "M 644 inline src/%d/%d%s\ndata %d\n%s\n", i/20, i, filepath.Base(p.files[i]), len(text), text)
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
func inTurn(files []string, count, edits int) plan {
	var commits []commit
	random := rand.New(rand.NewPCG(1, 1))
	for n := range count {
		commits = append(commits, commit{})
		for i, file := range files {
			if n == 0 || (i+n*edits)%len(files) < edits {
				commits[n][i] = edited(must(os.ReadFile(file)), fmt.Sprint("edit", n, "of", i), random)
			}
		}
	}
	return plan{files, commits, fmt.Sprint("edit ", edits)}
}

var memberEnd = regexp.MustCompile(`(?m)^(    |\t)}\r?\n`)

// grown writes some of the files one member in each commit. The first commit has all the others.
func grown(files []string, count int) plan {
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
	return plan{files, commits[:min(count, len(commits))], "add a member"}
}

func oneByOne(files []string) plan {
	p := plan{files: files, each: "add a short exercise"}
	for i, file := range files {
		p.commits = append(p.commits, commit{i: must(os.ReadFile(file))})
	}
	return p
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
	many, exercises := javaFiles(submissions), javaFiles(filepath.Join(b.data, "ir-plag"))[:60]
	header("`history --format json`", "objects", "parsing each version, CPU", "with git, CPU", "ratio", "peak memory")
	for i, input := range []plan{
		inTurn(student[:3], 10, 1), inTurn(student, 30, 1), inTurn(student, 300, 1), inTurn(student, 100, 3), inTurn(student, 100, 8),
		inTurn(many[:100], 300, 1), inTurn(many[:400], 300, 1),
		grown(student, 15), grown(student, 60), grown(many[:100], 300), grown(many[:400], 300), oneByOne(exercises),
	} {
		for _, objects := range []string{"packed", "loose"} {
			repository, versions := b.repository(fmt.Sprint("history", i, objects), input, objects == "packed")
			used := b.sideBySide(bareParse(versions), b.command("history", "--format", "json", repository))
			row(fmt.Sprintf("%d files, %d commits that each %s", len(input.files), len(input.commits), input.each), objects, span(used[0].CPU), span(used[1].CPU),
				b.atMost(ratio(used[1].CPU, used[0].CPU), 2.5, "x"), megabytes(used[1].PeakMB))
		}
	}
	long, _ := b.repository("long", inTurn(student, 6000, 1), true)
	used := b.sideBySide(b.command("history", "--format", "json", long))[0]
	row(fmt.Sprintf("%d files, 6,000 commits, sampled", len(student)), "packed", "", span(used.CPU), "", megabytes(used.PeakMB))
}
