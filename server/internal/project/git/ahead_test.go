package git

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/internal/testrepo"
)

func TestReadingAheadGivesTheSameFiles(t *testing.T) {
	r := testrepo.New(t)
	var many []string // a folder that is too large to be read ahead
	for i := range 300 {
		many = append(many, fmt.Sprintf("large/%0100d.java", i), "class A {}")
	}
	r.Commit("start", append(many, "a/b/A.java", "0", "c/C.java", "0")...)
	for i, name := range []string{"a/b/A.java", "c/C.java", "a/new/N.java", "large/L.java", "a/b/A.java", "a/new/N.java"} {
		r.Commit("edit", name, fmt.Sprint(i+1))
	}
	r.Pack()
	repository, err := Open(t.Context(), r.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	commits, _, _ := repository.Log(t.Context(), "", 100)
	var tree *Tree
	for i, commit := range commits {
		if i == 1 {
			if tree.ReadAhead(commits[i:]); len(repository.objects.answers) < len(commits) {
				t.Errorf("only %d folders were read ahead", len(repository.objects.answers))
			}
		}
		tree = repository.Tree(commit, tree)
		var got []string
		_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				got = append(got, "100644 blob "+tree.Blob(name)+"\t"+name)
			}
			return nil
		})
		if want := r.Git("ls-tree", "-r", commit.ID); strings.Join(got, "\n") != strings.TrimSpace(want) {
			t.Fatalf("commit %d has other files than git lists", i)
		}
	}
}
