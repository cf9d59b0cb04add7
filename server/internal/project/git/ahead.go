package git

import (
	"encoding/hex"
	"slices"
)

// CommitsAhead is the most that ReadAhead takes.
const CommitsAhead = 32

// ReadAhead fetches the folders that the trees of some later commits will have in place of those that t has listed.
// It asks for all versions of a folder at once, since waking git for each costs more than reading it.
func (t *Tree) ReadAhead(commits []Commit) {
	ids := make([]string, len(commits))
	for i, c := range commits {
		ids[i] = c.tree
	}
	t.repository.objects.forget()
	t.readAhead(t.root, ids)
}

func (t *Tree) readAhead(folder *entry, ids []string) {
	ids = slices.Compact(slices.Insert(ids, 0, folder.id))[1:]
	versions := map[*entry][]string{}
	for _, data := range t.repository.objects.peek(ids) {
		for e := range entriesIn(data, len(folder.id)/2) {
			if child := folder.child(string(e.name)); e.mode.IsDir() && !e.submodule && child != nil && child.IsDir() && child.listed {
				versions[child] = append(versions[child], hex.EncodeToString(e.id))
			}
		}
	}
	for child, ids := range versions {
		t.readAhead(child, ids)
	}
}
