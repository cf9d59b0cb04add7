package profile

import (
	"cmp"
	"iter"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/analysis/style/readability"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/dataset"
)

// Readability is how easy a method, a file or a project is to read, set against the cohort. People are shown its rank.
type Readability struct {
	Score float64 // higher is easier
	// Cohort is nil where the cohort holds no readability.
	Cohort cohort.Quantiles
	Peers  Peers
	Class  string // as in a Reading
}

// Reading gives it in the form in which features are ranked. It has no Feature.
func (r Readability) Reading() Reading {
	return Reading{Input: r.Score, Cohort: r.Cohort, Peers: r.Peers, Class: r.Class}
}

// Ranked reports whether it has a place in the cohort.
func (r Readability) Ranked() bool { return r.Cohort != nil }

// Percentile is a Ranked readability's place, from 0 for the hardest to 100 for the easiest.
func (r Readability) Percentile() float64 { return r.Cohort.Percentile(r.Score) }

// Shares gives the shares of the cohort that are strictly harder and easier to read than a Ranked readability.
func (r Readability) Shares() (harder, easier float64) {
	return r.Reading().Shares()
}

// Readability is the mean over the methods, each weighted by its tokens, or nil without a method.
func (p *Profile) Readability() *Readability {
	if p.Project != nil {
		return p.readability
	}
	return p.meanReadability()
}

func (p *Profile) meanReadability() *Readability {
	score, known := dataset.MeanReadability(p.measuredFiles())
	if !known {
		return nil
	}
	peers, _ := p.Cohort.Peers(model.ReadabilityTarget, p.Files(), p.CodeLines)
	return &Readability{score, peers, p.peers(), p.class()}
}

func (p *Profile) peers() Peers {
	if p.Files() > 1 {
		return Authors
	}
	return Files
}

func (p *Profile) measuredFiles() []measure.ProjectFile {
	switch {
	case p.Project != nil:
		return p.Project.Measured()
	case p.Skipped != nil:
		return nil
	}
	return []measure.ProjectFile{{Digest: p.Digest}}
}

// RatedMethod is a method with a body, and its readability.
type RatedMethod struct {
	Path string // empty in the profile of a file
	Line int    // of its name, from 1
	analysis.Declaration
	Readability Readability
}

// Rate ranks a method with a body, whose name is on a line that counts from 1, among the cohort's methods.
func (p Profiler) Rate(method analysis.Declaration, line int) RatedMethod {
	return RatedMethod{
		Line: line, Declaration: method,
		Readability: Readability{dataset.Readability(&method), p.Cohort.AmongMethods[model.ReadabilityTarget], Methods, p.class()},
	}
}

// RanksMethods reports whether the cohort holds the readability of methods. One from an older file does not.
func (p Profiler) RanksMethods() bool { return p.Cohort.AmongMethods[model.ReadabilityTarget] != nil }

// Methods gives those with a body, by path and then in text order.
func (p *Profile) Methods() iter.Seq[RatedMethod] { return p.rated(p.measuredFiles(), methods.All) }

// rated rates some of the methods of each file.
func (p *Profile) rated(files []measure.ProjectFile, some func(*measure.Digest) iter.Seq[methods.Placed]) iter.Seq[RatedMethod] {
	return func(yield func(RatedMethod) bool) {
		for _, file := range files {
			for method := range some(file.Digest) {
				rated := p.Rate(*method.Declaration, method.Line+1)
				if rated.Path, rated.NameSpan = file.Path, method.NameSpan; !yield(rated) {
					return
				}
			}
		}
	}
}

// HardMethods gives those that are Hard, the hardest first.
func (p *Profile) HardMethods() (hard []RatedMethod) {
	for method := range p.Methods() {
		if method.Hard() {
			hard = append(hard, method)
		}
	}
	slices.SortStableFunc(hard, func(a, b RatedMethod) int { return cmp.Compare(a.Readability.Score, b.Readability.Score) })
	return hard
}

// hardest is the share of the cohort's methods that count as hard to read.
const hardest = 0.1

// Hard reports whether nine in ten of the cohort's methods are easier to read. An unranked method is not.
func (m RatedMethod) Hard() bool {
	return m.Readability.Ranked() && m.Readability.Score < m.Readability.Cohort.At(hardest)
}

// Contribution is how far one input moves a method's score from the baseline, and the lines that add most to it.
type Contribution struct {
	*readability.Input
	Points              float64
	FirstLine, LastLine int // from 1

	mild bool
}

// Contributions gives one for each input. The baseline plus their points is the score.
func (m RatedMethod) Contributions() (baseline float64, contributions []Contribution) {
	trained := model.DefaultReadability()
	contributions = make([]Contribution, len(trained.Terms))
	for i, input := range m.Declaration.Readability {
		contributions[i] = Contribution{
			&readability.Inputs[i], trained.Terms[i].Contribution(float64(input.Value)), m.Line + int(input.First), m.Line + int(input.Last), input.Mild,
		}
	}
	return trained.Baseline, contributions
}

// leastReason is the fewest points that an input must cost to be worth naming.
const leastReason = 0.03

// Reasons gives up to n inputs that lower the method's score, the costliest first.
func (m RatedMethod) Reasons(n int) []Contribution {
	_, reasons := m.Contributions()
	reasons = slices.DeleteFunc(reasons, func(c Contribution) bool { return c.mild || c.Points > -leastReason })
	slices.SortStableFunc(reasons, func(a, b Contribution) int { return cmp.Compare(a.Points, b.Points) })
	return reasons[:min(n, len(reasons))]
}
