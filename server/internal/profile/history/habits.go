package history

import (
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// HabitChange is a variant that became the project's habit, or stopped being it.
type HabitChange struct {
	Variant *measure.Variant
	// Gained is false for a habit that gave way to a mixture.
	Gained bool
	// Step is from the first point that shows the habit to the last, and Largest is where its share moved most.
	Step
	Largest Step

	Habit   int // its index in the catalogue
	variant int
}

// Evidence counts the places that have the variant at a point.
func (c HabitChange) Evidence(p Point) measure.Evidence { return p.Votes[c.Habit].For[c.variant] }

// Share is Evidence from 0 to 1, or NaN without a place.
func (c HabitChange) Share(p Point) float64 {
	return float64(c.Evidence(p).Count) / float64(c.Evidence(p).Total)
}

// A change of habit rests on so many places, and moves so large a share of them.
const (
	leastPlaces = 4
	leastShift  = 0.25
)

// HabitChanges gives the habits that differ between the start and the end.
func (h *History) HabitChanges() (changes []HabitChange) {
	for i, habit := range style.Catalogue.Habits {
		points := slices.DeleteFunc(h.judged(), func(p *Point) bool { return p.Votes[i].For[p.Votes[i].Majority].Total < leastPlaces })
		if len(points) < 2 {
			continue
		}
		c := HabitChange{Step: Step{points[0], points[len(points)-1]}, Habit: i}
		first, last := c.From.Votes[i], c.To.Votes[i]
		if c.Gained, c.variant = last.For[last.Majority].Steady(), last.Majority; !c.Gained {
			c.variant = first.Majority
		}
		c.Variant = &habit.Variants[c.variant]
		shift := func(s Step) float64 { return c.Share(*s.To) - c.Share(*s.From) }
		// Where one variant is a part of another, the same places can count for both.
		if c.Evidence(*c.From).Steady() == c.Gained || !(math.Abs(shift(c.Step)) >= leastShift) {
			continue
		}
		c.Largest = Step{points[0], points[1]}
		for j, point := range points[1:] {
			if step := (Step{points[j], point}); shift(step)/shift(c.Step) > shift(c.Largest)/shift(c.Step) {
				c.Largest = step
			}
		}
		changes = append(changes, c)
	}
	return changes
}
