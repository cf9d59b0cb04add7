package markdown

import (
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/render"
)

const sinceCommit = "Since the last commit"

// commitItems gives the gist of a file's changes, which can be nil, and at most so many of each kind.
// name sets a line of the file as it is now.
func commitItems(c *changes.Changes, most int, name func(render.Place) string) (items []string) {
	if c == nil {
		return nil
	}
	items = append(items, render.ChangesGist(c)+".")
	for _, f := range changes.Varied(c.New, most) {
		items = append(items, "New, "+name(render.Place{Line: f.Line})+": "+escape(f.Message))
	}
	for _, f := range changes.Varied(c.Fixed, most) {
		items = append(items, "Fixed: "+escape(f.Message))
	}
	for _, m := range c.Harder[:min(most, len(c.Harder))] {
		items = append(items, code(m.After.Name+"()")+" is harder to read: "+render.MethodChange(m)+".")
	}
	for _, m := range c.Easier[:min(most, len(c.Easier))] {
		items = append(items, code(m.After.Name+"()")+" is easier to read: "+render.MethodChange(m)+".")
	}
	return items
}
