package measure

import (
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A Habit is something that Java leaves open. Each place is a mark that says which variant it has, and Fix knows the
// edit that gives it another. The consistency feature, the findings, the quick fix and the restyles all come from it.
type Habit struct {
	ID        string
	Places    *Probe
	PlacesAre string // what a finding calls them: "opening braces"
	Variants  []Variant
	// Has reports whether a mark's value has a variant. Nil compares the value with the variant's index.
	Has func(value int64, variant int) bool
	// Recount corrects the votes where the variant with most places is not the habit.
	Recount func(*Histogram, *Votes)
	// Excuses reports whether a place keeps to a narrower habit of the file's own, which only a course overrules.
	Excuses func(*File, Mark) bool
	Fix     func(e *Editor, place syntax.Node, variant int) []source.Edit
	// Convert gives the edits of the whole text where fixing all places one by one would leave it half converted.
	Convert func(*Editor, Norm) []source.Edit

	// The catalogue sets these two.
	Feature *Feature // the first that reads its places
	index   int
}

// Variant is one form that a habit can take. Users know it as a way.
type Variant struct {
	Name     string // "always", "next-line", "tab", "snake_case"
	Words    string // a predicate: "puts opening braces on their own line"
	Have     string // a predicate of the places: "stand on their own line"
	Fix      string // the title of a quick fix toward it, where that is not its rule's
	Restyle  string // the title of the restyle to it; empty if there is none
	Optional bool   // where it is the majority, other variants draw no finding unless a course asks for it
}

// Evidence says that Count of Total places have one variant.
type Evidence struct{ Count, Total int }

// Steady reports whether that is enough to call it a habit: four places, and 70% of them.
func (e Evidence) Steady() bool { return e.Total >= 4 && 10*e.Count >= 7*e.Total }

// Votes is how the places of one habit went.
type Votes struct {
	For      []Evidence // by variant
	Majority int
}

// Majority is the most common variant of a habit in a file or a project.
type Majority struct {
	Habit *Habit
	Index int // of the variant
	Evidence
}

// Variant is the one that the majority has.
func (m Majority) Variant() *Variant { return &m.Habit.Variants[m.Index] }

func (h *Habit) has(value int64, variant int) bool {
	if h.Has == nil {
		return value == int64(variant)
	}
	return h.Has(value, variant)
}

func (h *Habit) votesIn(places *Histogram) Votes {
	v := Votes{For: make([]Evidence, len(h.Variants))}
	for variant := range v.For {
		v.For[variant].Total = places.N
		for value, count := range places.All() {
			v.For[variant].Count += count * OneIf(h.has(value, variant))
		}
		if v.For[variant].Count > v.For[v.Majority].Count {
			v.Majority = variant
		}
	}
	if h.Recount != nil {
		h.Recount(places, &v)
	}
	return v
}

// Consistency is the share of places that have the variant of the file's majority.
func (h *Habit) Consistency() Statistic {
	return Statistic{
		Of:      h.Places,
		Read:    func(f *File) Value { return Ratio(f.Majority(h).Count, f.Majority(h).Total) },
		Counted: func(f *File, m Mark) bool { return h.has(m.Value, f.Majority(h).Index) },
	}
}
