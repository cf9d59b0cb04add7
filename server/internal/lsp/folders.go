package lsp

import (
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/project"
)

// resource is a workspace folder, or a change on disk.
type resource struct {
	URI string `json:"uri"`
}

// pathsOf leaves out what is not on disk.
func pathsOf(resources ...resource) (paths []string) {
	for _, r := range resources {
		if path := parseAddress(r.URI).path; path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

type foldersParams struct {
	Event struct {
		Added   []resource `json:"added"`
		Removed []resource `json:"removed"`
	} `json:"event"`
}

func (s *server) didChangeWorkspaceFolders(params foldersParams) error {
	s.workspace.ChangeFolders(pathsOf(params.Event.Removed...), pathsOf(params.Event.Added...))
	return nil
}

// watchers ask for every creation and deletion, as a folder that is moved comes as one event with its own name.
func watchers() *protocol.RegistrationParams {
	return &protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID:     "traitlens.files",
		Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: encode(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{
			{GlobPattern: protocol.Pattern("**/*.java"), Kind: protocol.WatchKindChange},
			{GlobPattern: protocol.Pattern("**/*.json"), Kind: protocol.WatchKindChange}, // a cohort file
			{GlobPattern: protocol.Pattern("**/" + project.ConfigName)},
			{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindCreate | protocol.WatchKindDelete},
		}}),
	}}}
}

type watchedParams struct {
	Changes []resource `json:"changes"`
}

func (s *server) didChangeWatchedFiles(params watchedParams) error {
	s.workspace.DiskChanged(pathsOf(params.Changes...)...)
	return nil
}
