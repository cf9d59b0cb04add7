package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	// Mistakes are in the order of their lines. Every other setting holds.
	Mistakes []*ConfigError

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

// FindConfig gives the settings that hold for a file or a folder, as LoadConfig does.
func FindConfig(path string) (*Config, error) { return LoadConfig(ConfigPath(path)) }

// LoadConfig reads what ConfigPath found, and the starter code that it names. The error is the first of the
// config's Mistakes.
func LoadConfig(path string) (*Config, error) {
	config, _ := parseConfig(path)
	if config.StarterPath != "" {
		if starter, err := LoadStarter(config.StarterPath); err != nil {
			config.addMistake(config.starterLine, "starter", err)
		} else {
			config.Starter = starter.decode(config.Encoding)
		}
	}
	return config, config.firstMistake()
}

// parseConfig is LoadConfig without reading the starter code.
func parseConfig(path string) (*Config, error) {
	config := &Config{Path: path}
	if path == "" {
		return config, nil
	}
	text, err := Read(path)
	if err != nil {
		config.NoTraits = true // it may say so
		config.addMistake(1, "", err)
		return config, config.firstMistake()
	}
	keys := keysByLine(string(text))
	line := func(key string) int { return max(slices.Index(keys, key)+1, 1) }
	config.starterLine, config.againstLine = line("starter"), line("against")
	var settings map[string]any
	settings, config.Mistakes = decodeAroundErrors(path, string(text), keys)
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		err := config.set(key, settings[key])
		if inner, ok := errors.AsType[styleMistakes](err); ok {
			for _, habit := range slices.Sorted(maps.Keys(inner)) {
				config.addMistake(max(line(key), line(habit)), habit, inner[habit])
			}
		} else if err != nil {
			config.addMistake(line(key), key, err)
		}
	}
	config.NoTraits = config.NoTraits || config.Mistakes != nil && optsOut(string(text))
	return config, config.firstMistake()
}

func (c *Config) addMistake(line int, key string, problem error) {
	c.Mistakes = append(c.Mistakes, &ConfigError{Path: c.Path, Line: line, Key: key, Problem: problem.Error()})
	slices.SortStableFunc(c.Mistakes, func(a, b *ConfigError) int { return a.Line - b.Line })
}

func (c *Config) firstMistake() error {
	if c.Mistakes == nil {
		return nil
	}
	return c.Mistakes[0]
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

// list reads a list of strings. One string stands for a list of one. It keeps the valid ones beside the first error.
func list[T any](value any, example string, parse func(string) (T, error)) (parsed []T, first error) {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	for _, item := range items {
		if text, ok := item.(string); !ok {
			first = cmp.Or(first, fmt.Errorf("it takes a list of words in quotes, such as %s", example))
		} else if one, err := parse(text); err != nil {
			first = cmp.Or(first, err)
		} else {
			parsed = append(parsed, one)
		}
	}
	return parsed, first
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
