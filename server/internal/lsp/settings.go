package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/project"
)

// settings are the editor's. A project's own are in its project.Config.
type settings struct {
	traits, lenses, methodLenses, findings, inlayHints bool
	model                                              string
}

var defaultSettings = settings{traits: true, lenses: true, methodLenses: true, findings: true}

// readSettings takes them from under the key "traitlens" or, as Helix sends them, bare. It reports whether there
// were any, as editors also send other servers' settings. A value of the wrong type keeps its default.
func readSettings(raw protocol.LSPAny, warn func(string)) (read settings, found bool) {
	var sent map[string]any
	_ = protocol.Unmarshal(raw, &sent) // what is not an object holds no settings
	if ours, nested := sent[name]; nested {
		sent, _ = ours.(map[string]any)
		found = true
	}
	read = defaultSettings
	for key, setting := range map[string]*bool{
		"traits": &read.traits, "lenses": &read.lenses, "methodLenses": &read.methodLenses,
		"findings": &read.findings, "inlayHints": &read.inlayHints,
	} {
		found = take(sent, key, setting, "true or false", warn) || found
	}
	found = take(sent, "model", &read.model, "the path of a file", warn) || found
	return read, found
}

func take[T any](sent map[string]any, key string, setting *T, expected string, warn func(string)) (found bool) {
	if value, ok := sent[key].(T); ok {
		*setting = value
	} else if sent[key] != nil {
		warn(fmt.Sprintf("the setting %q takes %s, so its default holds.", key, expected))
	}
	return sent[key] != nil
}

type configurationParams struct {
	Settings protocol.LSPAny `json:"settings"`
}

func (s *server) didChangeConfiguration(params configurationParams) error {
	s.configure(params.Settings)
	return nil
}

func (s *server) configure(raw protocol.LSPAny) {
	read, found := readSettings(raw, s.warnOnce)
	if !found {
		return
	}
	before, modelBefore := s.settings, s.userModel
	s.settings = read
	s.loadModel()
	if s.settings == before && s.userModel == modelBefore {
		return
	}
	for _, p := range s.projects {
		p.request(func(w *work) { w.rescan = true })
	}
	s.renew()
	if len(s.documents) > 0 {
		s.refresh(true)
	}
}

// loadModel reads the user's model if its path or its file changed. Any fault leaves the built-in one.
func (s *server) loadModel() {
	path := s.modelPath()
	stamp := stampOf(path)
	if stamp == s.modelFile {
		return
	}
	loaded, err := project.LoadExplainableModel(path)
	if err != nil {
		s.warn(fmt.Sprintf("%v. The built-in model is used instead.", err))
	}
	s.userModel, s.modelFile = loaded, stamp
}

func (s *server) model() *model.Model {
	if s.userModel != nil {
		return s.userModel
	}
	return model.Default()
}

func (s *server) modelPath() string {
	path := strings.TrimSpace(s.settings.model)
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		home, _ := os.UserHomeDir() // without one, the message names the path that was tried
		return filepath.Join(home, rest)
	}
	if path != "" && !filepath.IsAbs(path) && len(s.roots) > 0 {
		return filepath.Join(s.roots[0], path)
	}
	return path
}

type loadedConfig struct {
	*project.Config
	file fileStamp
}

// configFor gives the project settings nearest to a file, read again only when their file has changed.
func (s *server) configFor(path string) *project.Config {
	if path != "" {
		path = project.ConfigPath(path)
	}
	loaded, known := s.configs[path]
	if stamp := stampOf(path); !known || loaded.file != stamp {
		if known {
			clear(s.warned) // the user may have made the same mistake again
		}
		config, err := project.LoadConfig(path)
		if err != nil {
			s.warnOfConfig(err)
		}
		loaded = loadedConfig{config, stamp}
		s.configs[path] = loaded
	}
	return loaded.Config
}

func (s *server) warnOfConfig(err error) {
	s.warnOnce(fmt.Sprintf("%v. The defaults hold until it is mended.", err))
}

// reloadConfigs gives each open document the project settings that now hold for it.
func (s *server) reloadConfigs() {
	for _, d := range s.documents {
		if config := s.configFor(d.path); config != d.config {
			d.configure(config)
			s.schedule(d, soon)
		}
	}
}
