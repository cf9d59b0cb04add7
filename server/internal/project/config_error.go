package project

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// ConfigError is a mistake in a settings file.
type ConfigError struct {
	Path    string
	Line    int    // from 1
	Key     string // empty where the line has none
	Problem string
}

func (e *ConfigError) Error() string {
	if e.Key == "" {
		return fmt.Sprintf("%s, line %d: %s", e.Path, e.Line, e.Problem)
	}
	return fmt.Sprintf("%s, line %d, key %q: %s", e.Path, e.Line, e.Key, e.Problem)
}

// keysByLine gives the top-level key that each line opens with, or "". The TOML library keeps no positions.
func keysByLine(text string) (keys []string) {
	opening := regexp.MustCompile(`^\s*(?:\[+\s*["']?([\pL\d_-]+)|["']?([\pL\d_-]+)["']?[\w.\s]*[=:])`)
	for line := range strings.Lines(text) {
		key := ""
		if match := opening.FindStringSubmatch(line); match != nil {
			key = match[1] + match[2]
		}
		keys = append(keys, key)
	}
	return keys
}

func syntaxError(path, text string, keys []string, err error) error {
	mistake := &ConfigError{Path: path, Line: 1, Problem: "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		mistake.Line, _ = placed.Position()
	}
	// A list can run over lines, so the key may stand above the mistake: after the last lines that are whole TOML.
	lines := strings.SplitAfter(text, "\n")
	for i := min(mistake.Line, len(keys)) - 1; i >= 0 && mistake.Line-i < 100; i-- {
		if toml.Unmarshal([]byte(strings.Join(lines[:i], "")), new(map[string]any)) == nil {
			mistake.Key = keys[i]
			break
		}
	}
	return mistake
}
