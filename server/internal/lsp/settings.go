package lsp

import (
	"fmt"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/server/internal/workspace"
)

// settings are the editor's.
type settings struct {
	traits, lenses, methodLenses, findings, inlayHints, trusted bool
	model                                                       string
}

var defaultSettings = settings{traits: true, lenses: true, methodLenses: true, findings: true, trusted: true}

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
		"findings": &read.findings, "inlayHints": &read.inlayHints, "trusted": &read.trusted,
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
	read, found := readSettings(raw, func(problem string) {
		if !s.warned[problem] { // editors send all settings again at each change to one
			s.warned[problem] = true
			go s.warn(problem)
		}
	})
	if !found {
		return
	}
	before := s.settings.Swap(&read)
	if !s.workspace.Configure(workspace.Settings{NoTraits: !read.traits, Model: read.model, Untrusted: !read.trusted}) && read == *before {
		return
	}
	s.workspace.Republish()
	if len(s.documents) > 0 {
		s.refresh(true)
	}
}
