package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

func projectOf(texts ...string) *Project {
	var files []ProjectFile
	for i, text := range texts {
		files = append(files, ProjectFile{Path: fmt.Sprintf("src/%d.java", i), Summary: File([]byte(text), Options{}).Summary})
	}
	return NewProject(files)
}

func TestAProjectSumsItsFiles(t *testing.T) {
	samples := ownSamples(t)
	rapid.Check(t, func(t *rapid.T) {
		var texts []string
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(samples)-1), 1, 5).Draw(t, "files") {
			texts = append(texts, string(samples[i].text))
		}
		sums, most := make(measure.Values, len(style.Features)), make([]float64, len(style.Features))
		for _, text := range texts {
			for i, v := range File([]byte(text), Options{}).Values {
				sums[i].Count, sums[i].Total, most[i] = sums[i].Count+v.Count, sums[i].Total+v.Total, max(most[i], v.Value)
			}
		}
		for i, v := range projectOf(texts...).Values {
			f := style.Features[i]
			if !f.AcrossFiles && (v.Count != sums[i].Count || v.Total != sums[i].Total) || f.Statistic.Kind == measure.Maximum && v.Value != most[i] {
				t.Fatalf("%s is %v; the files sum to %v, and their most is %v", f.ID, v, sums[i], most[i])
			}
		}
	})
}

func TestEachFileIsJudgedByItsOwnHabit(t *testing.T) {
	p := projectOf("class A {\n\tint a;\n}\n", "class B\n{\n  int b;\n}\n")
	for _, id := range []string{"indentation", "brace-placement"} {
		if v := valueOf(&p.Summary, id); v.Count != 2 || v.Total != 2 {
			t.Errorf("%s is %v", id, v)
		}
	}
}

const copied = "    void %s() {\n        if (a) if (b) if (c) if (d) e();\n    }\n"

func TestThreeFeaturesLookAcrossFiles(t *testing.T) {
	first := "class Main {\n" + fmt.Sprintf(copied, "first") + "}\n"
	later := "class Main {\n    class Node { }\n" + fmt.Sprintf(copied, "later") + "}\n"
	p := projectOf(first, "class Node { }", later)
	for id, want := range map[string]int{"duplication": 3, "same-class-files": 1, "distinct-classes": 2, "classes": 4} {
		if got := valueOf(&p.Summary, id).Count; got != want {
			t.Errorf("%s is %d, want %d", id, got, want)
		}
	}
	if found := Program([]byte(first)).Findings(clonesAt(p, "src/0.java")); len(found) != 0 {
		t.Errorf("the original has findings: %v", found)
	}
	found := Program([]byte(later)).Findings(clonesAt(p, "src/2.java"))
	if len(found) != 1 || *found[0].First != (measure.Location{Path: "src/0.java", Line: 2}) || !strings.Contains(found[0].Message, "first() on line 2 of 0.java") {
		t.Errorf("the copy has the findings %v", found)
	}
}
