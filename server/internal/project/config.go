package project

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// ConfigName is the name of the file that holds a project's settings.
const ConfigName = ".traitlens.toml"

// Config is a project's settings. The zero value is the defaults.
type Config struct {
	Path     string   // absolute; empty for the defaults
	Disable  []string // rule ids
	Style    measure.Style
	NoTraits bool
	Encoding Encoding
	Against  Against
	// Starter is the code that was read from StarterPath, which is absolute.
	Starter     *analysis.Starter
	StarterPath string

	exclude     []pattern
	starterLine int
	againstLine int
}

// ConfigPath gives the settings file that is nearest to a file or a folder, looking upward, or "".
func ConfigPath(path string) string {
	dir, err := filepath.Abs(path)
	for err == nil {
		candidate := filepath.Join(dir, ConfigName)
		if info, err := os.Stat(candidate); err == nil && IsPlainFile(info.Mode()) {
			return candidate
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			break
		}
		dir = parent
	}
	return ""
}

// FindConfig gives the settings that hold for a file or a folder. With an error it gives the defaults.
func FindConfig(path string) (*Config, error) { return LoadConfig(ConfigPath(path)) }

// LoadConfig reads what ConfigPath found, and the starter code that it names. With an error it gives the defaults.
func LoadConfig(path string) (*Config, error) {
	config, err := parseConfig(path)
	if config.StarterPath == "" {
		return config, err
	}
	starter, err := LoadStarter(config.StarterPath)
	if err != nil {
		return &Config{}, &ConfigError{Path: path, Line: config.starterLine, Key: "starter", Problem: err.Error()}
	}
	config.Starter = starter.decode(config.Encoding)
	return config, nil
}

// parseConfig is LoadConfig without reading the starter code.
func parseConfig(path string) (*Config, error) {
	if path == "" {
		return &Config{}, nil
	}
	text, err := Read(path)
	if err != nil {
		return &Config{}, err
	}
	keys := keysByLine(string(text))
	var settings map[string]any
	if err := toml.Unmarshal(text, &settings); err != nil {
		return &Config{}, syntaxError(path, string(text), keys, err)
	}
	line := func(key string) int { return max(slices.Index(keys, key)+1, 1) }
	config := &Config{Path: path, starterLine: line("starter"), againstLine: line("against")}
	for _, key := range slices.SortedFunc(maps.Keys(settings), func(a, b string) int { return line(a) - line(b) }) {
		if err := config.set(key, settings[key]); err != nil {
			at := line(key)
			if inner, ok := errors.AsType[styleMistake](err); ok {
				key, at = inner.key, max(at, line(inner.key))
			}
			return &Config{}, &ConfigError{Path: path, Line: at, Key: key, Problem: err.Error()}
		}
	}
	return config, nil
}

func (c *Config) set(key string, value any) (err error) {
	switch key {
	case "exclude":
		c.exclude, err = list(value, `["generated/**"]`, parsePattern)
	case "disable":
		c.Disable, err = list(value, `["naming"]`, parseRule)
	case "traits":
		shown, ok := value.(bool)
		if !ok {
			return errors.New("it takes true or false, without quotes")
		}
		c.NoTraits = !shown
	case "starter":
		folder, ok := value.(string)
		if !ok || folder == "" {
			return errors.New(`it takes a folder in quotes, such as "starter"`)
		}
		c.StarterPath = c.resolve(folder)
	case "against":
		return c.setAgainst(value)
	case "encoding":
		name, ok := value.(string)
		if !ok {
			return errors.New(`it takes a name in quotes, such as "shift_jis"`)
		}
		c.Encoding, err = parseEncoding(name)
	case "style":
		c.Style, err = parseStyle(value)
	default:
		if isHabit(key) {
			return errors.New("it belongs below a line that says [style]")
		}
		return errors.New("there is no such setting; use exclude, starter, against, disable, traits, encoding or [style]")
	}
	return err
}

// resolve gives the absolute form of a path in the settings, which starts at their folder.
func (c *Config) resolve(path string) string {
	if path = strings.ReplaceAll(path, `\`, "/"); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.Path), path)
}

// list reads a list of strings. One string stands for a list of one.
func list[T any](value any, example string, parse func(string) (T, error)) ([]T, error) {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	var parsed []T
	for _, item := range items {
		text, ok := item.(string)
		if !ok {
			return nil, fmt.Errorf("it takes a list of words in quotes, such as %s", example)
		}
		one, err := parse(text)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, one)
	}
	return parsed, nil
}

func parseRule(id string) (string, error) {
	var known []string
	for _, rule := range style.Rules {
		if strings.EqualFold(rule.ID, strings.TrimSpace(id)) {
			return rule.ID, nil
		}
		known = append(known, rule.ID)
	}
	return "", fmt.Errorf("there is no rule %q; the rules are %s", id, strings.Join(known, ", "))
}
