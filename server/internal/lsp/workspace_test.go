package lsp

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/traitlens/traitlens/server/internal/lspclient"
)

func TestIndexingShowsProgressAndHoldsUpNoLens(t *testing.T) {
	e := start(t, able)
	for i := range 40 {
		e.write(fmt.Sprintf("Shelf%d.java", i), sample(t))
	}
	b := e.open("Shelf0.java", sample(t))
	if lenses := e.lenses(b); !strings.Contains(lenses, "thick") {
		t.Errorf("the first lenses are %s", lenses)
	}
	_, err := e.Await(func(m lspclient.Message) bool { return m.Method == "workspace/codeLens/refresh" })
	check(t, err)
	if lenses := e.lenses(b); !strings.Contains(lenses, "Project, 40 files") {
		t.Errorf("after a refresh the lenses are %s", lenses)
	}
	e.awaitText(`"kind":"end"`, func() string { return fmt.Sprintf("%s", e.heard("$/progress")) })
	progress := fmt.Sprintf("%s", e.heard("$/progress"))
	if len(e.heard("window/workDoneProgress/create")) != 1 || strings.Count(progress, `"begin"`) != 1 || !strings.Contains(progress, `"percentage":50`) {
		t.Errorf("the progress was %s", progress)
	}
	if registered := e.heard("client/registerCapability"); len(registered) != 1 || !strings.Contains(string(registered[0].Body), "**/*.java") {
		t.Errorf("the watchers are %s", registered)
	}
}

func TestAHomeFolderIsNoProject(t *testing.T) {
	e := start(t, able)
	e.write("home/code/Other.java", sample(t))
	home := filepath.Join(e.folder, "home")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	folders := func(change, name string) {
		e.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{change: []object{{"uri": e.uri(name)}}}})
	}
	folders("added", "home")
	b := e.open("home/code/Shelf.java", sample(t))
	for _, root := range []string{"home", "."} {
		time.Sleep(200 * time.Millisecond)
		if lenses := e.lenses(b); strings.Contains(lenses, "Project") {
			t.Errorf("in %s the lenses are %s", root, lenses)
		}
		folders("removed", root)
	}
	folders("added", "home/code")
	e.awaitText("Project, 2 files", func() string { return e.lenses(b) })
	folders("removed", "home/code")
	e.eventually("no project", func() (string, bool) {
		lenses := e.lenses(b)
		return lenses, !strings.Contains(lenses, "Project")
	})
}
