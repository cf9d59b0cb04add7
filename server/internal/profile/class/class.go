// Package class measures a class's submissions, and sums them up. A Summary holds counts and sorted values, and
// masked excerpts only where they were asked for, so nothing that is made from it can show a student's name or traits.
package class

import (
	"cmp"
	"maps"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/readability"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Summary is the style of a class.
type Summary struct {
	Cohort                        *cohort.Cohort
	Submissions, Files, CodeLines int // those that were measured
	// What was not measured, by reason.
	SubmissionsLeftOut, FilesLeftOut Counts[string]
	// HandedOut counts the methods that most submissions share, where no starter code is named.
	HandedOut int

	inputs   map[*measure.Feature][]float64
	oneFile  int // submissions of one file
	places   Counts[*measure.Rule]
	flagged  Counts[*measure.Rule] // submissions with a finding
	sides    Counts[Side]
	variants map[*measure.Habit]Counts[string] // by habit, submissions that keep to each variant
	unsteady Counts[*measure.Habit]            // by habit, submissions that keep to none
	effects  [][]profile.MeanEffect            // by input of the readability model
	excerpts *excerpts                         // nil unless they were asked for
}

// Counts counts things by kind.
type Counts[Kind comparable] map[Kind]int

// Total is the count of all kinds.
func (c Counts[Kind]) Total() (total int) {
	for _, n := range c {
		total += n
	}
	return total
}

// Count is how many there are of one kind.
type Count struct {
	Kind string
	N    int
}

// Ranked lists counts, the largest first.
func Ranked(counts Counts[string]) (ranked []Count) {
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		ranked = append(ranked, Count{kind, counts[kind]})
	}
	slices.SortStableFunc(ranked, func(a, b Count) int { return cmp.Compare(b.N, a.N) })
	return ranked
}

// New gives the summary of an empty class.
func New(c *cohort.Cohort) *Summary {
	return &Summary{
		Cohort: c, SubmissionsLeftOut: Counts[string]{}, FilesLeftOut: Counts[string]{},
		inputs: map[*measure.Feature][]float64{}, places: Counts[*measure.Rule]{}, flagged: Counts[*measure.Rule]{},
		sides: Counts[Side]{}, variants: map[*measure.Habit]Counts[string]{}, unsteady: Counts[*measure.Habit]{},
		effects: make([][]profile.MeanEffect, len(readability.Inputs)),
	}
}

// Add counts a submission in, or the reason why it is left out.
func (s *Summary) Add(work Submission) {
	for reason, n := range work.strays {
		s.FilesLeftOut[reason] += n
	}
	for _, file := range work.Files {
		if file.Skipped != nil {
			s.FilesLeftOut[string(file.Skipped.Kind)]++
		}
	}
	p := work.Project
	if work.LeftOut != "" {
		s.SubmissionsLeftOut[work.LeftOut]++
		if p.Files() > 0 {
			s.FilesLeftOut["in a submission that is left out"] += p.Files()
		}
		return
	}
	s.Submissions, s.Files, s.CodeLines = s.Submissions+1, s.Files+p.Files(), s.CodeLines+p.CodeLines
	if p.Files() == 1 {
		s.oneFile++
	}
	for _, r := range p.Readings() {
		if r.Lines > 0 {
			at, _ := slices.BinarySearch(s.inputs[r.Feature], r.Input)
			s.inputs[r.Feature] = slices.Insert(s.inputs[r.Feature], at, r.Input)
		}
		if side, outer := sideOf(r); outer {
			s.sides[side]++
		}
	}
	for i, effect := range p.MeanEffects() {
		s.effects[i] = append(s.effects[i], effect)
	}
	s.addFindings(work.Review)
	s.addHabits(p.Majorities)
}

func (s *Summary) addFindings(review *profile.Review) {
	for _, rule := range style.Rules {
		if n := len(review.Found(rule)); n > 0 {
			s.places[rule] += n
			s.flagged[rule]++
		}
	}
}

func (s *Summary) addHabits(habits []measure.Majority) {
	for _, habit := range habits {
		if s.variants[habit.Habit] == nil {
			s.variants[habit.Habit] = Counts[string]{}
		}
		if habit.Steady() {
			s.variants[habit.Habit][habit.Variant().Words]++
		} else if mixed(habit) {
			s.unsteady[habit.Habit]++
		}
	}
}

// mixed reports whether code has enough places for a habit, and keeps to no variant in them.
func mixed(m measure.Majority) bool {
	return !m.Steady() && measure.Evidence{Count: m.Total, Total: m.Total}.Steady()
}

// Effects gives, for each input of the readability model, its effect in each submission that has a method.
// Each list is sorted by itself, so that nothing ties a submission's effects together.
func (s *Summary) Effects() [][]profile.MeanEffect {
	for _, effects := range s.effects {
		slices.SortFunc(effects, func(a, b profile.MeanEffect) int {
			return cmp.Or(cmp.Compare(a.Amount, b.Amount), cmp.Compare(a.Points, b.Points))
		})
	}
	return s.effects
}

// Peers is what the class compares with: the cohort's files if most submissions are one file, else its authors.
func (s *Summary) Peers() profile.Peers {
	if 2*s.oneFile > s.Submissions {
		return profile.Files
	}
	return profile.Authors
}

// Distribution gives a feature's input in each submission that shows it, sorted, and the cohort's. Either can be nil.
func (s *Summary) Distribution(f *measure.Feature) (class, peers cohort.Quantiles) {
	files := 1
	if s.Peers() == profile.Authors {
		files = 2
	}
	peers, _ = s.Cohort.Peers(f.ID, files, s.CodeLines/max(1, s.Submissions))
	return s.inputs[f], peers
}

// RuleCount is how common one rule's findings are.
type RuleCount struct {
	Rule                *measure.Rule
	Submissions, Places int
}

// Findings ranks the rules by how many submissions break them, so that one student's many findings count once.
func (s *Summary) Findings() (findings []RuleCount) {
	for _, rule := range style.Rules {
		if s.places[rule] > 0 {
			findings = append(findings, RuleCount{rule, s.flagged[rule], s.places[rule]})
		}
	}
	slices.SortStableFunc(findings, func(a, b RuleCount) int {
		return cmp.Or(cmp.Compare(b.Submissions, a.Submissions), cmp.Compare(b.Places, a.Places))
	})
	return findings
}

// Habit is how the class divides among a habit's variants.
type Habit struct {
	Of       *measure.Habit
	Variants []Count // submissions by the words of their habit, the most common first
	Unsteady int
	Untold   int // submissions with too few places to tell
}

// Habits lists the habits that the class had occasion to show.
func (s *Summary) Habits() (habits []Habit) {
	for _, habit := range style.Catalogue.Habits {
		if variants := Ranked(s.variants[habit]); variants != nil || s.unsteady[habit] > 0 {
			habits = append(habits, Habit{habit, variants, s.unsteady[habit], s.Submissions - s.variants[habit].Total() - s.unsteady[habit]})
		}
	}
	return habits
}
