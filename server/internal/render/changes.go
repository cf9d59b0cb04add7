package render

import (
	"fmt"
	"math"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Moved gives the features whose value reads differently after rounding, the furthest first. c can be nil.
func Moved(c *profile.Comparison) (changes []profile.FeatureChange) {
	if c == nil {
		return nil
	}
	for _, change := range c.Features {
		if f := change.After.Feature; Value(f, change.Before.Value) != Value(f, change.After.Value) {
			changes = append(changes, change)
		}
	}
	return changes
}

// Change words a feature's change: "80% → 100%".
func Change(c profile.FeatureChange) string {
	f := c.After.Feature
	before := Value(f, c.Before.Value)
	if c.Before.Value.Known && c.After.Value.Known && f.Unit != measure.Count {
		before = Figure(f, c.Before.Value.Value)
	}
	return before + " → " + Value(f, c.After.Value)
}

// TraitChange sets a trait's change against its range: "+0.8 → +1.1 (+0.3, against a range of ±9)".
func TraitChange(c profile.TraitChange) string {
	return fmt.Sprintf("%s → %s (%s, against a range of %s)",
		Points(c.Before.Score-c.Before.Average), Points(c.After.Score-c.After.Average), TraitMove(c), Margin(c.After))
}

// TraitMove is the step between the two figures as they are shown, so that rounding never makes the three disagree.
func TraitMove(c profile.TraitChange) string {
	shown := func(e model.Estimate) float64 { return math.Round(10*(e.Score-e.Average)) / 10 }
	return Points(shown(c.After) - shown(c.Before))
}

// ChangeInRange says how the largest change in a trait compares with its range, or why there is none to give.
func ChangeInRange(c *profile.Comparison) string {
	if c.Traits == nil {
		if reason := NoEstimate(c.After); reason != "" {
			return reason + "."
		}
		return "Before: " + NoEstimate(c.Before) + "."
	}
	largest := 0.0
	for _, change := range c.Traits {
		if width := change.After.High - change.After.Low; width > 0 {
			largest = max(largest, math.Abs(change.Points())/width)
		}
	}
	if largest == 0 {
		return "No estimate moves."
	}
	return "The largest move is " + Percent(largest) + " of the width of its range."
}

// StyleTitles names the styles of a restyle.
func StyleTitles(styles []*measure.Restyle) []string {
	titles := make([]string, len(styles))
	for i, style := range styles {
		titles[i] = style.Title
	}
	return titles
}

// Unchanged says that a restyle found nothing to do.
const Unchanged = "Nothing to change: the code is written that way already."

// LeftAlone says why a restyle was refused.
func LeftAlone(err error) string { return "Not restyled: " + Printable(err.Error()) + "." }
