package changes_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis/styletest"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/project"
)

func TestMain(m *testing.M) {
	styletest.PinRules()
	m.Run()
}

type files = map[string]string

func compare(t *testing.T, before, after files) *changes.Comparison {
	t.Helper()
	batch := func(texts files) profile.Batch {
		b := profile.Batch{Profiler: profile.New(model.Default(), true), Paths: []string{"."}}
		for _, name := range slices.Sorted(maps.Keys(texts)) {
			b.Files = append(b.Files, project.File{Path: name, Config: &project.Config{}, Load: func() ([]byte, error) { return []byte(texts[name]), nil }})
		}
		return b
	}
	c, err := changes.Compare(t.Context(), batch(before), batch(after))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// class has the habit of braces, and then the methods.
func class(name string, methods ...string) string {
	text := "class " + name + " {\n"
	for i := range 8 {
		text += method(fmt.Sprint("habit", i), braced(fmt.Sprint("count > ", i), "count--"))
	}
	return text + strings.Join(methods, "") + "}\n"
}

func method(name string, statements ...string) string {
	return "    void " + name + "() {\n" + strings.Join(statements, "") + "    }\n"
}

func braced(condition, call string) string {
	return "        if (" + condition + ") {\n            " + call + ";\n        }\n"
}

func bare(condition, call string) string {
	return "        if (" + condition + ")\n            " + call + ";\n"
}

func TestAFindingThatOnlyMovedIsNeitherFixedNorNew(t *testing.T) {
	hungry, tired := bare("food < hungerLimit", "findFood(field)"), bare("isNight && !hasSlept", "sleep()")
	fed, rested := braced("food < hungerLimit", "findFood(field)"), braced("isNight && !hasSlept", "sleep()")
	eat, rest := method("eat", hungry), method("rest", tired)
	steps := braced("ready", "first()") + "        second();\n        third();\n        fourth();\n        fifth();\n"
	fox := files{"Fox.java": class("Fox", eat)}
	for name, test := range map[string]struct {
		before, after files
		want          string
	}{
		"down the file":      {fox, files{"Fox.java": "\n\n" + class("Fox", method("more", rested), eat)}, "[] [] 1"},
		"reindented":         {fox, files{"Fox.java": strings.ReplaceAll(class("Fox", eat), "    ", "\t")}, "[] [] 1"},
		"other line ends":    {fox, files{"Fox.java": strings.ReplaceAll(class("Fox", eat), "\n", "\r\n")}, "[] [] 1"},
		"a renamed method":   {fox, files{"Fox.java": class("Fox", method("feed", hungry))}, "[] [] 1"},
		"an edited line":     {fox, files{"Fox.java": class("Fox", method("eat", bare("food <= hungerLimit", "hunt()")))}, "[] [] 1"},
		"renamed and edited": {fox, files{"a/Wolf.java": class("Wolf", method("eat", bare("food <= hungerLimit", "hunt()")))}, "[] [] 1"},
		"to another file":    {fox, files{"Fox.java": class("Fox"), "Animal.java": class("Animal", eat)}, "[] [] 1"},
		"fixed":              {fox, files{"Fox.java": class("Fox", method("eat", fed))}, "[Fox.java:43] [] 0"},
		"fixed and new":      {fox, files{"Fox.java": class("Fox", method("eat", fed, tired))}, "[Fox.java:43] [Fox.java:46] 0"},
		"copied":             {fox, files{"Fox.java": class("Fox", method("drink", hungry), eat)}, "[] [Fox.java:43] 1"},
		"one of two":         {files{"Fox.java": class("Fox", eat, rest)}, files{"Fox.java": class("Fox", rest)}, "[Fox.java:43] [] 1"},
		"no longer a habit":  {fox, files{"Fox.java": class("Fox", method("hunt", tired, tired, tired, tired, tired, tired, tired), eat)}, "[] [] 0"},
		"one of two alike":   {files{"Fox.java": class("Fox", method("eat", fed, hungry, fed, hungry))}, files{"Fox.java": class("Fox", method("eat", fed, hungry))}, "[Fox.java:51] [] 1"},
		"hidden by an error": {fox, files{"Fox.java": class("Fox", method("eat", strings.TrimSuffix(hungry, ");\n")+"\n"))}, "[] []"},
		"a copy and its original change places": {
			files{"A.java": class("A", method("walk", steps)), "B.java": "class B {\n" + method("fly", steps) + "}\n"},
			files{"Z.java": class("Z", method("walk", steps)), "B.java": "class B {\n" + method("fly", steps) + "}\n"}, "[] [] 1",
		},
	} {
		c := compare(t, test.before, test.after)
		if got := fmt.Sprint(places(c.Fixed), places(c.New), c.Kept); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: fixed, new and kept are %s, want %s", name, got, test.want)
		}
	}
}

func TestMovingAStudentsFilesChangesNothing(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "classroom-more", "173"), "*.java"))
	before, after := files{}, files{}
	for i, path := range paths { // into the reverse order, so that other copies come first
		text, _ := os.ReadFile(path)
		before[filepath.Base(path)], after[fmt.Sprintf("%d/%s", 99-i, filepath.Base(path))] = string(text), "\n\n"+string(text)
	}
	if c := compare(t, before, after); c.Kept < 10 || len(c.Fixed)+len(c.New)+len(c.Dropped)+len(c.Easier)+len(c.Harder) > 0 {
		t.Errorf("fixed %v and new %v, of %d", places(c.Fixed), places(c.New), c.Kept)
	}
}

func places(findings []profile.Finding) (found []string) {
	for _, f := range findings {
		found = append(found, fmt.Sprint(f.Path, ":", f.Line))
	}
	return found
}

func TestMethodsAreFollowedThroughARename(t *testing.T) {
	simple := "        count++;\n"
	tangled := strings.Repeat(braced("(a * 31 + b) % (c - 7) > d && (e[f] ^ g) != 0", "x = y * (z + 2) / w"), 4)
	c := compare(t,
		files{"Fox.java": class("Fox", method("eat", tangled), method("rest", simple), method("hide", simple))},
		files{"Wolf.java": class("Wolf", method("rest", tangled), method("eat", simple), method("hide", simple), method("howl", tangled))})
	if len(c.Easier) != 1 || c.Easier[0].After.Name != "eat" || len(c.Harder) != 1 || c.Harder[0].After.Name != "rest" || c.Harder[0].Cause().Input == nil {
		t.Errorf("easier %+v, harder %+v", c.Easier, c.Harder)
	}
}
