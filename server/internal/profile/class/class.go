// Package class sums up the style of a class's submissions. A Summary holds counts and sorted values alone,
// so nothing that is made from it can show a student's name, source or traits.
package class

import (
	"cmp"
	"maps"
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Summary is the style of a class.
type Summary struct {
	Model                         *model.Model // for its cohort
	Submissions, Files, CodeLines int          // those that were measured
	// What was not measured, by reason.
	SubmissionsLeftOut, FilesLeftOut Counts[string]

	inputs    map[*feature.Feature][]float64
	oneFile   int // submissions
	places    Counts[*feature.Rule]
	slipping  Counts[*feature.Rule] // submissions with a finding
	leanings  Counts[Leaning]
	ways      map[string]Counts[string] // by habit, submissions that keep to each way
	unsettled Counts[string]            // by habit, submissions that keep to none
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
func New(m *model.Model) *Summary {
	return &Summary{
		Model: m, SubmissionsLeftOut: Counts[string]{}, FilesLeftOut: Counts[string]{},
		inputs: map[*feature.Feature][]float64{}, places: Counts[*feature.Rule]{}, slipping: Counts[*feature.Rule]{},
		leanings: Counts[Leaning]{}, ways: map[string]Counts[string]{}, unsettled: Counts[string]{},
	}
}

// Submission is one student's measured work.
type Submission struct {
	Profile  *profile.Profile // of the project
	Skipped  []analysis.SkipKind
	Findings Counts[*feature.Rule]
}

// Add counts a submission in, or gives the reason why it is left out.
func (s *Summary) Add(work Submission) (leftOut string) {
	for _, kind := range work.Skipped {
		s.FilesLeftOut[string(kind)]++
	}
	p := work.Profile
	if leftOut = work.whyLeftOut(); leftOut != "" {
		s.SubmissionsLeftOut[leftOut]++
		if p.Files() > 0 {
			s.FilesLeftOut["in a submission that is left out"] += p.Files()
		}
		return leftOut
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
	}
	for _, r := range p.Distinctive(len(feature.All)) {
		_, high := r.Lean()
		s.leanings[Leaning{r.Feature, high}]++
	}
	for rule, n := range work.Findings {
		s.places[rule] += n
		s.slipping[rule]++
	}
	s.addHabits(p.Habits)
	return ""
}

func (work Submission) whyLeftOut() string {
	switch {
	case work.Profile.EnoughCode():
		return ""
	case work.Profile.CodeLines > 0:
		return "too little code of its own"
	case slices.Contains(work.Skipped, analysis.StarterCode):
		return "nothing but starter code"
	case len(work.Skipped) > 0:
		return "no file that could be measured"
	}
	return "no Java code"
}

func (s *Summary) addHabits(habits []feature.Habit) {
	for _, habit := range habits {
		if s.ways[habit.ID] == nil {
			s.ways[habit.ID] = Counts[string]{}
		}
		if habit.Steady() {
			s.ways[habit.ID][habit.Words]++
		} else if unbroken := (feature.Habit{Count: habit.Total, Total: habit.Total}); unbroken.Steady() { // it had the chance
			s.unsettled[habit.ID]++
		}
	}
}

// Peers is what the class compares with: the cohort's files if most submissions are one file, else its authors.
func (s *Summary) Peers() profile.Peers {
	if 2*s.oneFile > s.Submissions {
		return profile.Files
	}
	return profile.Authors
}

// Distribution gives a feature's input in each submission that shows it, sorted, and the cohort's. Either can be nil.
func (s *Summary) Distribution(f *feature.Feature) (class []float64, cohort model.Quantiles) {
	if s.Peers() == profile.Files {
		return s.inputs[f], s.Model.Cohort.AmongFiles[f.ID]
	}
	return s.inputs[f], s.Model.Cohort.AmongAuthors[f.ID]
}

// Slip is how common one kind of finding is.
type Slip struct {
	Rule                *feature.Rule
	Submissions, Places int
}

// Slips lists the kinds of finding, first those that most submissions have. One student's flood does not lift a kind.
func (s *Summary) Slips() (slips []Slip) {
	for _, rule := range feature.Rules {
		if s.places[rule] > 0 {
			slips = append(slips, Slip{rule, s.slipping[rule], s.places[rule]})
		}
	}
	slices.SortStableFunc(slips, func(a, b Slip) int {
		return cmp.Or(cmp.Compare(b.Submissions, a.Submissions), cmp.Compare(b.Places, a.Places))
	})
	return slips
}

// Choice is how the class divides where Java leaves a choice.
type Choice struct {
	Rule      *feature.Rule
	Ways      []Count // submissions by the words of their habit, the most common first
	Unsettled int
}

// Choices lists the habits that the class had occasion to show.
func (s *Summary) Choices() (choices []Choice) {
	for _, rule := range feature.Rules {
		if ways := Ranked(s.ways[rule.ID]); ways != nil || s.unsettled[rule.ID] > 0 {
			choices = append(choices, Choice{rule, ways, s.unsettled[rule.ID]})
		}
	}
	return choices
}
