package analysis_test

import (
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style/operators"
	"github.com/traitlens/traitlens/analysis/styletest"
)

// No real fix is known to fail the check, so the test makes one that does.
func TestAFixThatFailsTheCheckStopsNoOther(t *testing.T) {
	rule := operators.Topic.Rules[0]
	rule.Edits = func(e *measure.Editor, place source.Span) []source.Edit {
		return []source.Edit{{Span: place, Text: " " + strings.ReplaceAll(string(e.Text[place.Start:place.End]), "<", ">") + " "}}
	}
	defer func() { rule.Edits = nil }()
	var options FindingOptions
	options.Style, _ = styletest.ParseRestyles("operator-spacing=spaced indentation=4")
	for given, want := range map[string]string{
		"class A {\n    int a = 2<3;\n}\n":                                  "class A {\n    int a = 2<3;\n}\n",
		"class A {\n  int a = 2<3;\n  int b=1==2<3==4;\n   int c=5<6;\n}\n": "class A {\n    int a = 2<3;\n    int b = 1 == 2<3 == 4;\n    int c = 5<6;\n}\n",
	} {
		if got := string(Program([]byte(given)).FixAll(options)); got != want {
			t.Errorf("fixed\n%sto\n%s", given, got)
		}
	}
}
