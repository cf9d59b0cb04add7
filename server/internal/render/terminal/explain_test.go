package terminal

import (
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func TestExplainListsOneFigureOfAFamilyUnlessAskedForAll(t *testing.T) {
	short, all := Formatter{}.Features(), Formatter{All: true}.Features()
	for id, inShort := range map[string]bool{"method-length-mean": true, "method-length-p80": false, "method-length-max": false, "nesting-max": true} {
		if strings.Contains(short, id) != inShort || !strings.Contains(all, id) {
			t.Errorf("%s is misplaced in\n%s", id, short)
		}
	}
}

func TestExplainSaysWhetherAFeatureMatters(t *testing.T) {
	for id, want := range map[string]string{"nesting-max": "Why it matters", "imports": "Why the figure does not matter"} {
		f := style.Catalogue.Feature(id)
		text := Formatter{}.Feature(profile.New(model.Default(), true), f)
		if !strings.Contains(text, want) || !strings.Contains(text, strings.ReplaceAll(f.Rationale.After, "\n", "\n  ")) {
			t.Errorf("%s lacks %q or its example:\n%s", id, want, text)
		}
	}
}
