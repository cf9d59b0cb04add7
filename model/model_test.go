package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	_ "github.com/traitlens/traitlens/internal/testenv/seeded"
)

// anyFile draws inputs across and beyond the cohort's, and leaves some missing.
func anyFile(m *Model) *rapid.Generator[Program] {
	return rapid.Custom(func(t *rapid.T) Program {
		p := Program{CodeLines: rapid.IntRange(1, 30000).Draw(t, "lines"), Inputs: map[string]float64{}}
		for _, id := range m.Recipe.Style {
			if rapid.IntRange(0, 5).Draw(t, "known") > 0 {
				peers, _ := m.Cohort.Peers(id, 1, m.Cohort.MedianFileLines)
				p.Inputs[id] = rapid.Float64Range(0, 2*peers.At(1)).Draw(t, id)
			}
		}
		return p
	})
}

func TestBaselinePlusContributionsIsTheScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Default().Against(BuiltInCohort(rapid.SampledFrom(BuiltInCohorts).Draw(t, "cohort")))
		s := Sample{Programs: rapid.SliceOfN(anyFile(m), 1, 3).Draw(t, "files")}
		s.Inputs = s.Programs[0].Inputs
		predicted := m.Predict(s)
		for trait, e := range m.Explain(s) {
			sum := e.Baseline
			for _, c := range e.Contributions {
				sum += c.Points
				input, known := s.Input(c.Feature)
				if effect, ok := m.Effect(c.Feature, input, len(s.Programs), s.CodeLines()); !ok || !known || effect[trait].Value != c.Points {
					t.Fatalf("%s contributes %g, but its effect is %v", c.Feature, c.Points, effect)
				}
				if peers, _ := m.Cohort.Peers(c.Feature, len(s.Programs), s.CodeLines()); c.High != (peers.Percentile(input) > 50) {
					t.Fatalf("%+v is at percentile %g", c, peers.Percentile(input))
				}
			}
			if math.Abs(sum-predicted[trait].Score) > 1e-9 || math.Abs(sum-e.Score) > 1e-9 || e.Low >= e.Score || e.High <= e.Score {
				t.Fatalf("the sum is %g, the prediction %g and the estimate %+v", sum, predicted[trait].Score, e)
			}
			if math.Abs(e.Baseline-e.Average) > 1e-4 {
				t.Fatalf("the baseline is %g and the average %g", e.Baseline, e.Average)
			}
			n := rapid.IntRange(0, len(e.Contributions)).Draw(t, "top")
			if top, all := e.Top(n), e.Top(math.MaxInt); !slices.Equal(top, all[:n]) {
				t.Fatalf("the top %d are %v of %v", n, top, all)
			}
		}
	})
}

func TestFormat1WeighsAnInputByTheLinesThatShowIt(t *testing.T) {
	s := Sample{Programs: []Program{{CodeLines: 10, Inputs: map[string]float64{"f": 8}}, {CodeLines: 99}, {CodeLines: 30, Inputs: map[string]float64{"f": 4}}}}
	if input, lines := s.averageFile("f"); input != 5 || lines != 40 {
		t.Errorf("got %g from %d lines", input, lines)
	}
}

func TestAMissingFeatureSendsATreeBothWays(t *testing.T) {
	// Column 0 splits three rows from one. The three split again on column 1.
	forest := Forest{{
		Column: []int32{0, 1, Leaf, Leaf, Leaf}, Threshold: []float64{0.5, 0.5, 0, 0, 0}, Right: []int32{4, 3, 0, 0, 0},
		Mean: []float64{20, 10, 5, 20, 50}, Weight: []float64{4, 3, 2, 1, 1},
	}}
	points := map[int32]float64{}
	score := forest.predict(&Row{Index: []int32{1}, Value: []float64{1}, Missing: []int32{0}}, points)
	if score != 27.5 || !cmp.Equal(points, map[int32]float64{1: 7.5}) {
		t.Errorf("the score is %g, from %v", score, points)
	}
}

func TestAVerdictNeedsTheWholeInterval(t *testing.T) {
	for interval, want := range map[Interval]Verdict{{0.8, 0.94}: Better, {0.9, 0.99}: AboutSame, {1, 1}: AboutSame, {0.99, 1.3}: AboutSame, {1.01, 1.1}: Worse} {
		if got := (&Accuracy{RatioInterval: interval}).Verdict(); got != want {
			t.Errorf("%v is %q", interval, got)
		}
	}
}

func TestTermsDoNotDependOnLineEnds(t *testing.T) {
	for _, v := range Vectorizers {
		terms := func(lineEnd, last string) (all []string) {
			text := strings.ReplaceAll("int ab;\nint cd;\n\tef = \"\"\"\ngh\"\"\"", "\n", lineEnd)
			tokens := []Token{{Start: 0, End: 3}, {Start: 4, End: 6}, {Start: strings.Index(text, `"`), End: len(text)}}
			v.EachTerm(Program{Text: text + last, Tokens: tokens}, false, func(term string) { all = append(all, term) })
			return all
		}
		if want := terms("\n", ""); len(want) == 0 || !slices.Equal(terms("\r\n", "\r\n"), want) || !slices.Equal(terms("\r", "\r"), want) {
			t.Errorf("%s gives %q, but with CRLF %q", v.Name, want, terms("\r\n", "\r\n"))
		}
	}
}

func BenchmarkDefault(b *testing.B) {
	m := Default()
	file := Program{CodeLines: 200, Inputs: map[string]float64{}}
	for id, q := range m.Cohort.AmongFiles {
		file.Inputs[id] = q.At(0.7)
	}
	b.Run("Parse", func(b *testing.B) {
		for b.Loop() {
			parseEmbedded(embedded)
		}
	})
	b.Run("Explain", func(b *testing.B) {
		for b.Loop() {
			m.Explain(Sample{Programs: []Program{file}})
		}
	})
}
