package project

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSettingsOfTheFirstVersionStillOpen(t *testing.T) {
	dir := filepath.Join("testdata", "settings-0.1")
	config, err := FindConfig(filepath.Join(dir, "not", "yet", "Saved.java"))
	if err != nil {
		t.Fatal(err)
	}
	if !config.NoTraits || config.Starter == nil || !cmp.Equal(config.Disable, []string{"naming", "commented-code"}) {
		t.Errorf("got %+v", config)
	}
	for path, want := range map[string]bool{"generated/a/B.java": true, "src/ShopTest.java": true, "src/Shop.java": false} {
		if got := config.Excludes(filepath.Join(dir, path)); got != want {
			t.Errorf("%s: excluded %v", path, got)
		}
	}
}

func settingsFrom(t *testing.T, text []byte) (*Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ConfigName), text, 0o600); err != nil {
		t.Fatal(err)
	}
	return FindConfig(dir)
}

func TestMistakesNameLineAndKey(t *testing.T) {
	for _, c := range []struct {
		text, key string
		line      int
		problem   string
	}{
		{"# note\n\ntrait = false", "trait", 3, "no such setting"},
		{"Traits = false", "Traits", 1, "no such setting"},
		{"traits = false\n[rules]\nx = 1", "rules", 2, "no such setting"},
		{"disable = []\n  \"traits\" = \"no\"", "traits", 2, "true or false"},
		{"exclude = []\r\ntraits = False\r\n", "traits", 2, "not valid TOML"},
		{"traits = false\n// a note", "", 2, "not valid TOML"},
		{"traits: false", "traits", 1, "not valid TOML"},
		{"traits = true\ntraits = false", "traits", 2, "not valid TOML"},
		{"exclude = [\n  \"a.java\"\n  \"b.java\"\n]", "exclude", 3, "not valid TOML"},
		{"exclude = [\n  'a.java',\n  b.java\n]", "exclude", 3, "not valid TOML"},
		{"\nexclude = [1]", "exclude", 2, "list of words"},
		{"exclude = [\"[a\"]", "exclude", 1, "not a glob"},
		{"exclude = [\"!Keep.java\"]", "exclude", 1, "starts with !"},
		{"traits = false\ndisable = [\"braces\"]", "disable", 2, "brace-use"},
		{"traits = false\nstarter = \"nowhere\"", "starter", 2, "nowhere"},
		{"starter = \".\"", "starter", 1, "no Java files"},
		{"\nencoding = \"ansi\"", "encoding", 2, "no encoding"},
		{"encoding = \"iso-2022-kr\"", "encoding", 1, "no encoding"},
		{"encoding = 1252", "encoding", 1, "a name in quotes"},
		{"starter = 3", "starter", 1, "a folder in quotes"},
	} {
		config, err := settingsFrom(t, []byte(c.text))
		mistake, ok := errors.AsType[*ConfigError](err)
		if !ok || mistake.Line != c.line || mistake.Key != c.key || !strings.Contains(mistake.Problem, c.problem) {
			t.Errorf("%q: got %v", c.text, err)
		}
		if want := strings.Contains(strings.ToLower(c.text), "trait"); config.NoTraits != want {
			t.Errorf("%q: traits are off: %v, want %v", c.text, config.NoTraits, want)
		}
	}
}

func TestAMistakeCostsOnlyItself(t *testing.T) {
	const valid = "disable = [\"naming\"]\nencoding = \"shift_jis\"\ntraits = false\n"
	for _, c := range []struct {
		text  string
		lines []int
	}{
		{"exclud = []\n" + valid + "startr = 1\n", []int{1, 5}},
		{"exclude = [\"a\"\n\n" + valid, []int{1}},
		{"exclude = [\n  a.java\n]\n" + valid + "starter = handout", []int{2, 7}},
		{"starter = \"handout\n" + valid, []int{1}},
		{"starter = \"nowhere\"\n" + valid + "nonsense", []int{1, 5}},
		{strings.Replace(valid, `"naming"`, `"nameing", "naming"`, 1), []int{1}},
		{strings.Replace(valid, "traits", "[style]\nindentation = 3\ntraits", 1), []int{4, 5}},
	} {
		config, _ := settingsFrom(t, []byte(c.text))
		var lines []int
		for _, mistake := range config.Mistakes {
			lines = append(lines, mistake.Line)
		}
		if !cmp.Equal(lines, c.lines) || !config.NoTraits || !cmp.Equal(config.Disable, []string{"naming"}) || config.Encoding == (Encoding{}) {
			t.Errorf("%q: got mistakes on lines %v and %+v", c.text, lines, config)
		}
	}
	if config, _ := settingsFrom(t, []byte("# traits = false\ntraits = true\nnonsense")); config.NoTraits {
		t.Error("a comment switched traits off")
	}
}

func TestSettingsAsEditorsSaveThem(t *testing.T) {
	for name, raw := range encodings("# Año\ndisable = \"Naming\"\ntraits = false\n") {
		if name == "CR" {
			continue // TOML forbids it
		}
		config, err := settingsFrom(t, raw)
		if err != nil || !config.NoTraits || !cmp.Equal(config.Disable, []string{"naming"}) {
			t.Errorf("%s: got %+v, %v", name, config, err)
		}
	}
}

func TestTheNearestSettingsHold(t *testing.T) {
	dir := unpack(t, `
-- .traitlens.toml --
exclude = ["Old.java"]
-- Old.java --
-- one/Old.java --
-- one/New.java --
-- two/.traitlens.toml --
traits = false
-- two/deep/Old.java --
`)
	if diff := cmp.Diff([]string{"one/New.java", "two/deep/Old.java"}, listed(t, dir, dir)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"Old.java: excluded"}, listed(t, dir, filepath.Join(dir, "Old.java"))); diff != "" {
		t.Error(diff)
	}
	files, _ := Finder{}.Find(t.Context(), dir)
	for _, file := range files {
		if alone, _ := FindConfig(file.Path); alone.Path != file.Config.Path {
			t.Errorf("%s: the walk has %s, the editor %s", file.Path, file.Config.Path, alone.Path)
		}
	}
}

func TestAMistakeStopsAWalkUnlessItIsToWarn(t *testing.T) {
	dir := unpack(t, "-- a/.traitlens.toml --\nnonsense\n-- a/A.java --\n")
	if _, err := (Finder{}).Find(t.Context(), dir); err == nil {
		t.Error("no error")
	}
	warnings := 0
	files, err := Finder{Warn: func(error) { warnings++ }}.Find(t.Context(), dir)
	if err != nil || len(files) != 1 || warnings != 1 {
		t.Errorf("%d files, %d warnings, %v", len(files), warnings, err)
	}
}
