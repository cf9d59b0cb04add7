package markdown

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

var update = flag.Bool("update", false, "write docs/features.md")

func TestFeaturesPageIsFresh(t *testing.T) {
	path, want := testenv.Root("docs", "features.md"), FeaturesPage(model.Default())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/features.md is stale; run: go generate ./server/internal/render/markdown")
	}
}

func TestHoversSayWhatMoved(t *testing.T) {
	text, err := os.ReadFile(testenv.Root("testdata", "styles", "Library.java"))
	if err != nil {
		t.Fatal(err)
	}
	profiler := profile.New(model.Default(), false)
	braced := strings.Replace(string(text), "LOANS) return false;", "LOANS) { return false; }", 1)
	after := profiler.File(analysis.Program([]byte(braced)))
	moved, f := profile.Compare(profiler.File(analysis.Program(text)), after), style.Catalogue.Feature("brace-consistency")
	if got := ProfileHover(after, moved, nil); !strings.Contains(got, f.Title+" 86% → 100%") {
		t.Error(got)
	}
	if got := FeatureHover(after, f, moved); !strings.Contains(got, "86% → 100%") || !strings.Contains(got, "(7 of 7)") {
		t.Error(got)
	}
	if got := ProfileHover(after, profile.Compare(after, after), nil); strings.Contains(got, "Since") {
		t.Error(got)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	for _, c := range [][2]string{
		{code("__init__"), "`__init__`"}, {code("a``[b](c)`"), "``` a``[b](c)` ```"},
		{codeBlock("java", "```\nx"), "````java\n```\nx\n````"},
		{escape("<b>*[x](y)*"), `\<b\>\*\[x\](y)\*`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
