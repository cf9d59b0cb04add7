package render

import (
	"fmt"
	"math"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Side names a high or a low value of a feature: "long comments".
func Side(f *measure.Feature, high bool) string {
	if high {
		return f.More
	}
	return f.Less
}

// sideOf is the Side of the cohort that a Ranked reading is on.
func sideOf(r profile.Reading) string {
	_, high := r.Beyond()
	exceptions, contrary := r.Feature.LessExceptions, r.Value
	if high {
		exceptions, contrary.Count = r.Feature.MoreExceptions, contrary.Total-contrary.Count
	}
	if exceptions != "" && contrary.Steady() {
		return exceptions
	}
	return Side(r.Feature, high)
}

// rank places a Ranked reading without saying among whom: "higher than 82%".
func rank(r profile.Reading) string {
	below, above := r.Shares()
	more, less := "higher", "lower"
	if unit := r.Feature.Unit; unit == measure.Lines || unit == measure.Characters {
		more, less = "longer", "shorter"
	}
	switch {
	case 1-below-above > max(below, above):
		return "typical, like " + portion(1-below-above)
	case below >= above:
		return more + " than " + portion(below)
	}
	return less + " than " + portion(above)
}

// Rank places a Ranked reading: "higher than 82% of the cohort's files", or "longer than 80% of CS 101".
func Rank(r profile.Reading) string { return rank(r) + among(r) }

// Standing is Rank, and says so where the peers are only those of like size.
func Standing(r profile.Reading) string {
	if r.LikeSize {
		return Rank(r) + likeSize(r)
	}
	return Rank(r)
}

// portion rounds a share down, so that it never claims more than is true.
func portion(share float64) string {
	if share >= 1 {
		return "all"
	}
	return Fixed(math.Floor(float64(100*share)+1e-9), 0) + "%"
}

// Against gives a reading with its place in the cohort. A count comes with its rate, which is what is ranked.
func Against(r profile.Reading) string {
	value := Evidence(r.Feature, r.Value)
	if !r.Ranked() {
		return value
	}
	if input := Input(r.Feature, r.Input); input != Value(r.Feature, r.Value) && r.Value.Value != 0 {
		value += " (" + input + ")"
	}
	return value + ", " + Standing(r)
}

// Brief gives a reading's value for a table. A count comes with its rate per code line: "41 (4.8 per 100)".
func Brief(r profile.Reading) string {
	if r.Feature.Unit == measure.Count && r.Value.Value != 0 {
		return Value(r.Feature, r.Value) + " (" + Figure(r.Feature, r.Input) + " per 100)"
	}
	return Value(r.Feature, r.Value)
}

// Habit names a habit's majority variant, with its count: "Indents by 4 spaces (31 of 32)."
// A project's feature judges each file by its own habit, so where that counts more, it gives that count too.
func Habit(p *profile.Profile, habit measure.Majority) string {
	own := ""
	if f := habit.Habit.Feature; f.Unit == measure.Share && p.Files() > 1 {
		if v := p.Values[f.Index]; v.Total == habit.Total && v.Count > habit.Count {
			own = "; " + Number(v.Count) + " follow their own file's habit"
		}
	}
	return fmt.Sprintf("%s (%s of %s%s).", Capital(habit.Variant().Words), Number(habit.Count), Number(habit.Total), own)
}

// Habits words each of a profile's steady habits.
func Habits(p *profile.Profile) (sentences []string) {
	for _, habit := range p.Majorities {
		if habit.Steady() {
			sentences = append(sentences, Habit(p, habit))
		}
	}
	return sentences
}
