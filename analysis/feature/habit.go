package feature

import (
	"slices"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

// A choice is something that Java leaves open. Each place is a mark that says which way it went, and turn knows the
// edit that makes it go another. The consistency feature, the findings, the quick fix and the restyle all come from it.
type choice struct {
	id     string
	places *probe
	ways   []way
	// goes reports whether a mark's value goes a way. Nil compares the value with the way's index.
	goes func(value int64, way int) bool
	// lean corrects the leaning where the way with most places is not the habit.
	lean func(*histogram, *leaning)
	turn func(e *Editor, place syntax.Node, way int) []source.Edit
}

type way struct {
	name     string
	words    string // as in Habit
	restyle  string // as in Style; empty if there is no restyle to this way
	optional bool   // a place that goes another way draws no finding
}

var habits = []*choice{braceUse, bracePlacement, indentation, operatorSpacing, statementsPerLine, naming}

// evidence says that count of total places go one way.
type evidence struct{ count, total int }

func (e evidence) steady() bool { return e.total >= 4 && 10*e.count >= 7*e.total }

// leaning is how the places of one choice went.
type leaning struct {
	ways   []evidence
	leader int
}

func (c *choice) fits(value int64, way int) bool {
	if c.goes == nil {
		return value == int64(way)
	}
	return c.goes(value, way)
}

func (c *choice) leaningOf(f *File) leaning {
	places, l := f.histogram(c.places), leaning{ways: make([]evidence, len(c.ways))}
	for way := range l.ways {
		l.ways[way].total = places.n
		for value, count := range places.all() {
			l.ways[way].count += count * oneIf(c.fits(value, way))
		}
		if l.ways[way].count > l.ways[l.leader].count {
			l.leader = way
		}
	}
	if c.lean != nil {
		c.lean(places, &l)
	}
	return l
}

func (d *Digest) leaningOf(c *choice) leaning {
	return d.leanings[slices.IndexFunc(d.Habits, func(h Habit) bool { return h.ID == c.id })]
}

// consistency is the share of places that go the file's own way.
func (c *choice) consistency() measure {
	return measure{
		of: c.places,
		read: func(f *File) Value {
			l := f.digest.leaningOf(c)
			return ratio(l.ways[l.leader].count, l.ways[l.leader].total)
		},
		counted: func(f *File, m mark) bool { return c.fits(m.value, f.digest.leaningOf(c).leader) },
	}
}

// Habit is how a file or a project leans where Java leaves a choice.
type Habit struct {
	ID    string // that of the rule which holds the code to it
	Way   string // the most common way: "always", "next-line", "tab", "snake_case"
	Words string // the way as a predicate: "puts opening braces on their own line"
	// Count of Total places go that way.
	Count, Total int
}

// Steady reports whether there is enough evidence to call it a habit: four places, and 70% of them one way.
func (h Habit) Steady() bool { return evidence{h.Count, h.Total}.steady() }

func habitsOf(leanings []leaning) []Habit {
	list := make([]Habit, len(habits))
	for i, l := range leanings {
		way, e := habits[i].ways[l.leader], l.ways[l.leader]
		list[i] = Habit{habits[i].id, way.name, way.words, e.count, e.total}
	}
	return list
}
