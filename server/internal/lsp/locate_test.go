package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const nfc, nfd = "Pr\u00e1ctica", "Pra\u0301ctica"

func TestAFileCountsOnceUnderAnyName(t *testing.T) {
	for name, c := range map[string]struct{ root, opened string }{
		"NFC":                     {"work", "work/" + nfc + "/Shelf.java"},
		"letter case":             {"work", "work/" + strings.ToUpper(nfd) + "/shelf.JAVA"},
		"the root's case":         {"WORK", "work/" + nfd + "/Shelf.java"},
		"above the root":          {"work", "Work/" + nfd + "/Shelf.java"},
		"a link to the file":      {"work", "work/Zlink.java"},
		"a link to its folder":    {"work", "work/zfolder/Shelf.java"},
		"through a linked root":   {"work", "alias/" + nfd + "/Shelf.java"},
		"not through linked root": {"alias", "work/" + nfd + "/Shelf.java"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := launch(t, quickDebounce)
			own := "work/" + nfd + "/Shelf.java"
			e.write(own, sample(t))
			e.write("work/Box.java", "class Box { int size; }")
			for link, target := range map[string]string{"alias": "work", "work/Zlink.java": own, "work/zfolder": "work/" + nfd} {
				check(t, os.Symlink(filepath.Join(e.folder, target), filepath.Join(e.folder, link)))
			}
			e.call("initialize", object{"rootUri": e.uri(c.root), "capabilities": able}, nil)
			e.utf8 = true
			b := e.open(c.opened, sample(t))
			once := func() {
				t.Helper()
				e.awaitText("Project, 2 files", func() string { return e.lenses(b) })
				e.Heard = nil
				e.replace(b, "class", "class") // a new version is published anew
				e.eventually("the one finding of a file that is no copy", func() (string, bool) {
					found, _ := e.diagnostics(b)
					return fmt.Sprint(found), len(found) == 1
				})
			}
			once()

			second := e.open(strings.Replace(e.uri(own), "Shelf", "%53helf", 1), sample(t))
			e.awaitText("Project, 2 files", func() string { return e.lenses(second) })
			second.Close()
			once()
		})
	}
}

func TestNamesThatDifferOnDiskAreTwoFiles(t *testing.T) {
	e := start(t, able)
	e.write(nfc+"/Shelf.java", sample(t))
	e.write(nfd+"/shelf.java", sample(t))
	if entries, _ := os.ReadDir(e.folder); len(entries) < 2 {
		t.Skip("this file system takes them for one")
	}
	b := e.open(nfc+"/Shelf.java", sample(t))
	e.open(nfd+"/shelf.java", sample(t))
	e.awaitText("Project, 2 files", func() string { return e.lenses(b) })
}

func TestADeletionUnderAnotherNameIsSeen(t *testing.T) {
	e := start(t, able)
	e.write(nfd+"/Box.java", "class Box { int size; }")
	e.write("Bag.java", "class Bag { int size; }")
	b := e.open("Shelf.java", sample(t))
	e.awaitText("Project, 3 files", func() string { return e.lenses(b) })
	check(t, os.RemoveAll(filepath.Join(e.folder, nfd)))
	e.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri(nfc), "type": 3}}})
	e.awaitText("Project, 2 files", func() string { return e.lenses(b) })
}
