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

// maxSyntaxErrors is where a file is taken to be no TOML at all.
const maxSyntaxErrors = 10

// decodeAroundErrors gives the settings of all the lines that are valid TOML, and a mistake for each run that is not.
func decodeAroundErrors(path, text string, keys []string) (settings map[string]any, mistakes []*ConfigError) {
	lines := strings.SplitAfter(text, "\n")
	decode := func(lines []string) (settings map[string]any, err error) {
		err = toml.Unmarshal([]byte(strings.Join(lines, "")), &settings)
		return settings, err
	}
	for len(mistakes) < maxSyntaxErrors {
		settings, err := decode(lines)
		if err == nil {
			return settings, mistakes
		}
		mistake := &ConfigError{Path: path, Line: 1, Problem: "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			mistake.Line, _ = placed.Position()
		}
		// A list can run over lines, so the key may stand above the mistake: after the last lines that are whole TOML.
		first := min(mistake.Line, len(keys)) - 1
		for ; first > 0 && mistake.Line-first < 100; first-- {
			if _, err := decode(lines[:first]); err == nil {
				break
			}
		}
		mistake.Key = keys[first]
		end := first + 1
		for end < len(keys) && keys[end] == "" {
			end++
		}
		if mistake.Line > end { // the parser gave up at the next setting, as this one was left open
			mistake.Line = first + 1
		}
		for i := first; i < end; i++ {
			lines[i] = "\n"
		}
		mistakes = append(mistakes, mistake)
	}
	return nil, mistakes
}

// optsOut reports whether any line means to switch traits off, however it is spelled and wherever it stands.
func optsOut(text string) bool {
	return regexp.MustCompile(`(?i)(^|[\r\n])[^\pL\d#]*traits?[^\pL\d\r\n]*(f|no|off|0)`).MatchString(text)
}
