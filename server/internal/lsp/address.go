package lsp

import (
	"path"
	"path/filepath"

	"go.lsp.dev/uri"
)

// address is what a URI says of a document.
type address struct {
	uri  string // as the client spelled it
	name string
	path string // empty unless it is a file on disk
	// editable is false for old revisions in a diff, a library's sources and the like.
	editable bool
}

func parseAddress(text string) address {
	parsed, err := uri.Parse(text)
	if err != nil {
		return address{uri: text, name: text}
	}
	a := address{uri: text, name: path.Base(parsed.Path()), editable: parsed.IsFile() || parsed.Scheme() == "untitled"}
	if parsed.IsFile() {
		a.path = filepath.Clean(parsed.FsPath())
	}
	return a
}
