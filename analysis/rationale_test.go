package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func projectOfExample(t *testing.T, id, java string) *Summary {
	var files []ProjectFile
	for i, text := range strings.Split(java, "\n// in ") {
		if i > 0 {
			text = "// in " + text
		}
		result := Program([]byte(text))
		if result.Broken || result.Skipped != nil {
			t.Errorf("%s has an example that is no Java:\n%s", id, text)
		}
		files = append(files, ProjectFile{Path: fmt.Sprint(i), Summary: result.Summary})
	}
	return &NewProject(files).Summary
}

func TestEveryFeatureHasARationaleWhoseExampleMovesIt(t *testing.T) {
	for _, f := range style.Features {
		if f.Rationale == nil || !strings.HasSuffix(f.Rationale.Why, ".") {
			t.Errorf("%s does not say whether it matters", f.ID)
			continue
		}
		before, after := valueOf(projectOfExample(t, f.ID, f.Rationale.Before), f.ID), valueOf(projectOfExample(t, f.ID, f.Rationale.After), f.ID)
		if !before.Known || !after.Known || before.Value == after.Value {
			t.Errorf("%s is %+v before, and %+v after", f.ID, before, after)
		}
	}
}

// examplesKeepTo names the rules that no example of better code may break. A new rule is held to its own example only.
var examplesKeepTo = slices.Concat(styletest.LabelledRules, []string{"alignment", "comments", "doc-missing", "doc-mismatch", "doc-copied"})

func TestEveryRuleHasARationaleWhoseExampleRemovesItsFinding(t *testing.T) {
	for _, rule := range style.Rules {
		if rule.Rationale == nil || !rule.Rationale.Matters {
			t.Errorf("%s does not say why it matters", rule.ID)
			continue
		}
		before, after := Program([]byte(rule.Rationale.Before)), Program([]byte(rule.Rationale.After))
		only, clean := styletest.Only(rule.ID), styletest.Only(append([]string{rule.ID}, examplesKeepTo...)...)
		only.Style, clean.Style = rule.Rationale.Course, rule.Rationale.Course
		if found, left := before.Findings(only), after.Findings(clean); len(found) == 0 || len(left) > 0 || before.Broken || after.Broken {
			t.Errorf("%s has %d findings before, and after it there are %v", rule.ID, len(found), left)
		}
	}
}
