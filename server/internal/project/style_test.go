package project

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis/style"
)

func TestACourseCanAskForEveryRestyle(t *testing.T) {
	for _, want := range style.Restyles {
		config, err := settingsFrom(t, fmt.Appendf(nil, "[style]\n%s = %q\n", want.Habit, want.Variant))
		if err != nil || len(config.Style) != 1 || config.Style[0] != want {
			t.Errorf("%s=%s: got %v, %v", want.Habit, want.Variant, config.Style, err)
		}
	}
}

func TestAStyleAsPeopleTypeIt(t *testing.T) {
	for _, text := range []string{
		"[style]\nindentation = 4\nbrace-placement = \"bluej\"",
		"[style]\r\nIndentation = \" 4\"\r\nbrace-placement = 'BlueJ' # the book's\r\n",
		"style = { indentation = 4.0, brace-placement = \"bluej\" }",
		"style.indentation = 4\nstyle.brace-placement = \"bluej\"",
	} {
		config, err := settingsFrom(t, []byte(text))
		if err != nil || config.Style.Variant("indentation") != "4" || config.Style.Variant("brace-placement") != "bluej" {
			t.Errorf("%q: got %v, %v", text, config.Style, err)
		}
	}
}

func TestMistakesInAStyleNameLineAndKey(t *testing.T) {
	for _, c := range []struct {
		text, key string
		line      int
		problem   string
	}{
		{"[style]\n\nindentation = 3", "indentation", 3, `"2" or "4" or "tab"`},
		{"[style]\nindentation = [4]", "indentation", 2, `"2" or "4" or "tab"`},
		{"[style]\nalignment = true", "alignment", 2, `"on" or "off"`},
		{"[style]\nbraces = \"bluej\"", "braces", 2, "brace-placement"},
		{"[style]\nindentation = 4\ntraits = false", "traits", 3, "go above it"},
		{"[style]\nbrace-placement = bluej", "brace-placement", 2, "not valid TOML"},
		{"[style]\nIndentation = 2\nindentation = 4", "indentation", 3, "both 2 and 4"},
		{"\nstyle.indentation = 3", "indentation", 2, `"tab"`},
		{"[style]\nalignment = 'on'\noperator-spacing = 'tight'", "alignment", 2, "rules out"},
		{"indentation = 4", "indentation", 1, "[style]"},
		{"style = \"bluej\"", "style", 1, "a table"},
	} {
		_, err := settingsFrom(t, []byte(c.text))
		mistake, ok := errors.AsType[*ConfigError](err)
		if !ok || mistake.Line != c.line || mistake.Key != c.key || !strings.Contains(mistake.Problem, c.problem) {
			t.Errorf("%q: got %v", c.text, err)
		}
	}
}
