// Package measure is the engine that turns parsed Java into numbers, findings and edits. It knows no feature and no
// rule: those come from the topics of a Catalogue.
package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/syntax"
)

// Topic is all that the engine needs to know of one aspect of style.
type Topic struct {
	Heading  string // under which its features are shown; neighbours can share one
	Features []*Feature
	Habits   []*Habit
	Rules    []*Rule
	Restyles []*Restyle
	Hovers   []Hover
	// Rationales has one for each feature and rule.
	Rationales []Rationale
	// Probes lists those that no feature, habit or hover of the topic names.
	Probes []*Probe

	// TiesToAbove reports whether what is measured on a line depends on the line above, outside a member.
	// A buffer is not cut into segments there.
	TiesToAbove func(s *Scanner, line int) bool
	// Annotate adds to a file's declarations what only the whole file shows.
	Annotate func(*File, []Declaration)
}

// Catalogue is the topics that are measured together, with their parts in the topics' order.
type Catalogue struct {
	Topics   []*Topic
	Features []*Feature
	Habits   []*Habit
	Rules    []*Rule
	Restyles []*Restyle

	hovers []Hover
	probes []*Probe // by id; the first is nil
	ranked uint8    // the probes that a quantile is read from
	onKind [syntax.Kinds][]*Probe
}

// NewCatalogue numbers the parts of the topics, so a topic belongs to one catalogue only.
func NewCatalogue(topics ...*Topic) *Catalogue {
	c := &Catalogue{Topics: topics, probes: []*Probe{nil}}
	c.add(codeLines, starterMembers, generatedSigns, ignoreComments)
	for _, p := range c.probes[1:] {
		p.forRestyles = true
	}
	for _, t := range topics {
		earlier := len(c.probes)
		c.add(t.Probes...)
		for _, f := range t.Features {
			f.Heading, f.Index = t.Heading, len(c.Features)
			f.Mean = find(t.Features, func(other *Feature) bool { return other.Statistic.Kind == Mean && other.Statistic.Of == f.Statistic.Of })
			f.Rationale = t.rationaleFor(f.ID)
			f.Secondary = f.Statistic.Kind == P80 || f.Statistic.Kind == Maximum && f.Mean != nil
			c.Features = append(c.Features, f)
			c.add(f.Statistic.Of)
			if of := f.Statistic.Of; f.Statistic.isQuantile() && of.ranked == 0 {
				c.ranked++
				of.ranked = c.ranked
			}
		}
		for _, h := range t.Habits {
			h.Feature, h.index = find(t.Features, func(f *Feature) bool { return f.Statistic.Of == h.Places }), len(c.Habits)
			c.Habits = append(c.Habits, h)
			c.add(h.Places)
		}
		for i, r := range t.Rules {
			r.Index, r.Rationale = len(c.Rules)+i, t.rationaleFor(r.ID)
		}
		for _, h := range t.Hovers {
			c.add(h.Places)
		}
		for _, p := range c.probes[earlier:] {
			p.forRestyles = t.Restyles != nil
		}
		c.Rules, c.Restyles, c.hovers = append(c.Rules, t.Rules...), append(c.Restyles, t.Restyles...), append(c.hovers, t.Hovers...)
	}
	slices.SortStableFunc(c.hovers, func(a, b Hover) int { return cmp.Compare(b.Precedence, a.Precedence) })
	return c
}

func (c *Catalogue) add(probes ...*Probe) {
	for _, p := range probes {
		if slices.Contains(c.probes, p) {
			continue
		}
		if len(c.probes) > math.MaxUint8 {
			panic(fmt.Sprint("a mark has room for ", math.MaxUint8, " probes"))
		}
		p.id, c.probes = uint8(len(c.probes)), append(c.probes, p)
		for kind := range syntax.Kinds {
			if p.On.Has(kind) {
				c.onKind[kind] = append(c.onKind[kind], p)
			}
		}
	}
}

// Feature finds a feature by an id from outside the program, or gives nil.
func (c *Catalogue) Feature(id string) *Feature {
	return find(c.Features, func(f *Feature) bool { return f.ID == id })
}

// Rule finds a rule by an id from outside the program, or gives nil.
func (c *Catalogue) Rule(id string) *Rule {
	return find(c.Rules, func(r *Rule) bool { return r.ID == id })
}

// Restyle finds a restyle by its habit and variant as users write them, in any letter case.
// If there is none, it gives the habit's variants, which are nil if there is no such habit.
func (c *Catalogue) Restyle(habit, variant string) (found *Restyle, variants []string) {
	for _, r := range c.Restyles {
		if !strings.EqualFold(r.Habit, habit) {
			continue
		}
		if strings.EqualFold(r.Variant, strings.TrimSpace(variant)) {
			return r, nil
		}
		variants = append(variants, r.Variant)
	}
	return nil, variants
}

// RestyledHabits names the habits that have a restyle.
func (c *Catalogue) RestyledHabits() (habits []string) {
	for _, r := range c.Restyles {
		habits = append(habits, r.Habit)
	}
	return slices.Compact(habits)
}

func find[T any](list []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return nil
}
