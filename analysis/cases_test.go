package analysis

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/traitlens/traitlens/analysis/feature"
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
				v := result.Values[feature.ByID(id).Index]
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
			var findings [][2]any
			for _, f := range result.Findings(FindingOptions{}) {
				findings = append(findings, [2]any{f.Rule.ID, float64(result.Text.LineOf(f.Span.Start) + 1)})
			}
			byRule := cmpopts.SortSlices(func(a, b [2]any) bool { return a[0].(string) < b[0].(string) })
			if diff := cmp.Diff(want.Findings, findings, cmpopts.EquateEmpty(), byRule); diff != "" {
				t.Error(diff)
			}
		})
	}
}
