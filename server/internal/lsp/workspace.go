package lsp

import (
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/project"
)

func (s *server) addRoots(folders []folder) {
	for _, f := range folders {
		if root := parseAddress(f.URI).path; root != "" && !slices.Contains(s.roots, existing(root)) {
			s.roots = append(s.roots, existing(root))
		}
	}
}

type foldersParams struct {
	Event struct {
		Added   []folder `json:"added"`
		Removed []folder `json:"removed"`
	} `json:"event"`
}

func (s *server) didChangeWorkspaceFolders(params foldersParams) error {
	for _, f := range params.Event.Removed {
		root := existing(parseAddress(f.URI).path)
		s.roots = slices.DeleteFunc(s.roots, func(r string) bool { return r == root })
		if p := s.projects[root]; p != nil {
			p.stop()
			delete(s.projects, root)
		}
	}
	s.addRoots(params.Event.Added)
	for _, d := range s.documents {
		s.relocate(d)
	}
	s.renew()
	return nil
}

// relocate finds a document's file again, after a change to the folders or to its name on disk.
func (s *server) relocate(d *document) {
	if path := locate(s.roots, d.named); path != d.path {
		d.path = path
		d.configure(s.configFor(path))
		s.schedule(d, soon)
	}
}

// projectOf gives the project of the innermost workspace folder whose walk would take a document, or nil.
func (s *server) projectOf(d *document) *openProject {
	root := ""
	for _, r := range s.roots {
		if len(r) > len(root) && project.Contains(r, d.path) {
			root = r
		}
	}
	if root == "" || d.excluded || !project.IsJava(d.path) || !isProject(root) || project.LeftOut(root, d.path) {
		return nil
	}
	if s.projects[root] == nil {
		s.projects[root] = s.startProject(root)
	}
	return s.projects[root]
}

// isProject rules out the home folder and those above it, which an editor opens for a lone file.
func isProject(root string) bool {
	if _, err := os.Stat(root); err != nil || filepath.Dir(root) == root {
		return false
	}
	home, _ := os.UserHomeDir() // with none, there is none to rule out
	for ; filepath.Dir(home) != home; home = filepath.Dir(home) {
		if sameFile(root, home) {
			return false
		}
	}
	return true
}

// share lets a buffer stand in for its file in the project.
func (s *server) share(d *document, result *analysis.Result) {
	p := s.projectOf(d)
	if p != d.project {
		if d.project != nil {
			d.project.leave(d)
		}
		if d.project, d.view = p, nil; p != nil && !s.client.watches {
			p.request(func(w *work) { w.rescan = true })
		}
	}
	if p != nil {
		p.enter(d, buffer{d.path, result, d.config, d.revision})
	}
}

// watchers ask for every creation and deletion, as a folder that is moved comes as one event with its own name.
func watchers() *protocol.RegistrationParams {
	return &protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID:     "traitlens.files",
		Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: encode(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{
			{GlobPattern: protocol.Pattern("**/*.java"), Kind: protocol.WatchKindChange},
			{GlobPattern: protocol.Pattern("**/" + project.ConfigName)},
			{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindCreate | protocol.WatchKindDelete},
		}}),
	}}}
}

type watchedParams struct {
	Changes []folder `json:"changes"`
}

func (s *server) didChangeWatchedFiles(params watchedParams) error {
	var paths []string
	for _, event := range params.Changes {
		if path := parseAddress(event.URI).path; path != "" {
			paths = append(paths, path)
		}
	}
	s.diskChanged(paths...)
	return nil
}

// diskChanged follows files and folders that were created, changed or deleted.
// With a client that watches nothing, each save is the time to look for what else has changed.
func (s *server) diskChanged(paths ...string) {
	anything := !s.client.watches
	settings, starter := anything, false
	for _, path := range paths {
		settings = settings || filepath.Base(path) == project.ConfigName
		folded := fold(path)
		for _, d := range s.documents {
			if affects(folded, fold(d.path)) {
				s.relocate(d)
			}
		}
		for key, config := range s.configs {
			if config.StarterPath != "" && affects(fold(config.StarterPath), folded) && (project.IsJava(path) || filepath.Ext(path) == "") {
				delete(s.configs, key)
				starter = true
			}
		}
	}
	if settings || starter {
		s.reloadConfigs()
	}
	for _, p := range s.projects {
		p.request(func(w *work) {
			w.rescan, w.remeasure = w.rescan || settings || starter, w.remeasure || starter
			w.touched = append(w.touched, paths...)
		})
	}
}
