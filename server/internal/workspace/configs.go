package workspace

import (
	"errors"
	"slices"

	"github.com/traitlens/traitlens/server/internal/project"
)

// The open documents and the index share one copy of each settings file, so a project cannot mix two states of it.

type loadedConfig struct {
	*project.Config
	inputs configInputs
}

// configInputs changes when anything does that settings were made from.
type configInputs struct{ file, starter, cohort fileStamp }

func inputsOf(c *project.Config) configInputs {
	return configInputs{stampOf(c.Path), stampOfSources(c.StarterPath), stampOf(c.Against.Path)}
}

// configFor gives the project settings nearest to a file.
func (w *Workspace) configFor(path string) *project.Config {
	if path != "" {
		path = project.ConfigPath(path)
	}
	return w.configAt(path)
}

// configAt gives the settings in a file, or the defaults for "". Only the first call reads the disk.
func (w *Workspace) configAt(path string) *project.Config {
	if loaded, known := w.configs[path]; known {
		return loaded.Config
	}
	file := stampOf(path)
	config, _ := project.LoadConfig(path) // it lists its mistakes
	inputs := inputsOf(config)
	inputs.file = file // as it was before the reading, so that a change meanwhile is not missed
	if config.Against.Path != "" && w.cohortOf(config) == nil {
		_, err := config.Cohort()
		if mistake, ok := errors.AsType[*project.ConfigError](err); ok {
			config.Mistakes = append(config.Mistakes, mistake)
		}
	}
	w.configs[path] = loadedConfig{config, inputs}
	if config.Mistakes != nil {
		w.events.post(func() { w.options.Listener.ConfigMistakes(path, config.Mistakes) })
	}
	return config
}

// forgetChangedConfigs drops the settings that were made from one of the paths. If thorough, it also drops any
// whose files differ from when they were read. It reports whether there were any.
func (w *Workspace) forgetChangedConfigs(thorough bool, paths []string) (changed bool) {
	for path, loaded := range w.configs {
		if path == "" {
			continue
		}
		near, touched := thorough, false // a change can keep the size and, on a coarse clock, the time
		for _, input := range []string{path, loaded.StarterPath, loaded.Against.Path} {
			if input == "" {
				continue
			}
			input = fold(input)
			near = near || slices.ContainsFunc(paths, func(p string) bool { return affects(p, input) || affects(input, p) })
			touched = touched || slices.ContainsFunc(paths, func(p string) bool { return p == input || project.IsJava(p) && affects(input, p) })
		}
		if touched || near && inputsOf(loaded.Config) != loaded.inputs {
			changed = true
			delete(w.configs, path)
			if loaded.Mistakes != nil {
				w.events.post(func() { w.options.Listener.ConfigMistakes(path, nil) })
			}
		}
	}
	return changed
}

// reloadConfig takes up the project settings that now hold for the document.
func (d *Document) reloadConfig() {
	if config := d.w.configFor(d.path); config != d.config {
		d.configure(config)
		d.debounce.Reset(soon)
	}
}
