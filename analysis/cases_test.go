package analysis_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/styletest"
)

// The expected values are model-labelled.
func TestCases(t *testing.T) {
	var cases map[string]struct {
		Features map[string]map[string]*float64
		Findings [][2]any
		Skipped  bool
	}
	if err := json.Unmarshal(read(t, "testdata/cases/expected.json"), &cases); err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob("testdata/cases/*.java"); len(files) != len(cases) {
		t.Fatalf("%d files and %d expectations", len(files), len(cases))
	}
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			result := File(read(t, "testdata/cases/"+name), Options{})
			if (result.Skipped != nil) != want.Skipped {
				t.Fatalf("skipped: %v", result.Skipped)
			}
			for id, fields := range want.Features {
				v := result.Values[style.Catalogue.Feature(id).Index]
				got := map[string]*float64{"count": new(float64(v.Count)), "total": new(float64(v.Total))}
				if v.Known {
					got["value"] = &v.Value
				}
				for field, value := range fields {
					if diff := cmp.Diff(value, got[field]); diff != "" {
						t.Errorf("%s %s: %s", id, field, diff)
					}
				}
			}
			byRule := cmpopts.SortSlices(func(a, b [2]any) bool { return a[0].(string) < b[0].(string) })
			if diff := cmp.Diff(want.Findings, rulesAndLines(result), cmpopts.EquateEmpty(), byRule); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// rulesAndLines gives the findings as JSON has them.
func rulesAndLines(result *Result) (findings [][2]any) {
	for _, f := range result.Findings(styletest.Only(styletest.LabelledRules...)) {
		findings = append(findings, [2]any{f.Rule.ID, float64(result.Text.LineOf(f.Span.Start) + 1)})
	}
	return findings
}

// fault is the right result for a file that is easy to misread or damage. The values are model-labelled.
type fault struct {
	Skipped       string         // a word of the reason; empty if the file is measured
	SyntaxErrors  bool           `json:"syntax_errors"`
	Features      map[string]int // counts
	Findings      [][2]any       // must be there
	NoFindings    []string       `json:"no_findings"`
	AfterFixLines map[int]string `json:"after_fix_lines"`
	Why           string
}

// Each JSON file in testdata/faults holds the cases of one topic.
func TestFaults(t *testing.T) {
	topics, _ := filepath.Glob("testdata/faults/*.json")
	if len(topics) == 0 {
		t.Fatal("no cases")
	}
	for _, topic := range topics {
		var faults map[string]fault
		decoder := json.NewDecoder(bytes.NewReader(read(t, topic)))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&faults); err != nil {
			t.Fatalf("%s: %v", topic, err)
		}
		for name, want := range faults {
			t.Run(name, func(t *testing.T) {
				t.Log(want.Why)
				want.check(t, File(read(t, "testdata/faults/"+name), Options{}))
			})
		}
	}
}

func (want fault) check(t *testing.T, result *Result) {
	if result.Skipped != nil || want.Skipped != "" {
		if result.Skipped == nil || want.Skipped == "" || !strings.Contains(result.Skipped.Error(), want.Skipped) {
			t.Errorf("skipped: %v, want %q", result.Skipped, want.Skipped)
		}
		return
	}
	if _, err := Restyle(result.Text.Bytes()); (err != nil) != want.SyntaxErrors || result.Broken != want.SyntaxErrors {
		t.Errorf("syntax errors: %v; restyling: %v", result.Broken, err)
	}
	for id, count := range want.Features {
		if got := result.Values[style.Catalogue.Feature(id).Index].Count; got != count {
			t.Errorf("%s: %d, want %d", id, got, count)
		}
	}
	findings := rulesAndLines(result)
	for _, finding := range want.Findings {
		if !slices.Contains(findings, finding) {
			t.Errorf("%v is not among %v", finding, findings)
		}
	}
	for _, finding := range findings {
		if slices.Contains(want.NoFindings, finding[0].(string)) {
			t.Errorf("unwanted finding %v", finding)
		}
	}
	fixed := source.New(result.FixAll(FindingOptions{}))
	for number, line := range want.AfterFixLines {
		if got := fixed.Slice(fixed.Line(number - 1)); string(got) != line {
			t.Errorf("line %d after fixing: %q, want %q", number, got, line)
		}
	}
}
