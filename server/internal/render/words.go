package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// The wording in this file is plain text. Whoever sets it in Markdown or HTML escapes it.

// Purpose says what the estimates are for.
const Purpose = "For looking at your own code and for teaching, not for grading, hiring or judging anyone."

// NotACause stands beside contributions.
const NotACause = "This is what moves the model, not what causes a trait."

const separator = " · "

var traitNames = model.PerTrait[string]{"Openness", "Conscientiousness", "Extroversion", "Agreeableness", "Emotional range"}

// TraitName is a trait's short name, for where room is tight.
func TraitName(t model.Trait) string { return traitNames[t] }

// TraitTitle is a trait's full name.
func TraitTitle(t model.Trait) string { return strings.TrimSpace(traitNames[t] + " " + traitAlias(t)) }

func traitAlias(t model.Trait) string {
	if t == model.Neuroticism {
		return "(neuroticism)"
	}
	return ""
}

// Capital starts a phrase with a capital letter.
func Capital(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if !unicode.IsLower(first) {
		return phrase
	}
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// series joins phrases as a sentence does: "a, b and c".
func series(phrases []string) string {
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
	}
	return strings.Join(phrases, "")
}

// Skipped says why a text has no profile.
func Skipped(skip *analysis.Skip) string { return "Not measured: " + Printable(skip.Error()) }

// NoEstimate says why a profile has no traits. It is empty where it has them.
func NoEstimate(p *profile.Profile) string {
	switch {
	case p.Traits != nil:
		return ""
	case p.Skipped != nil:
		return Skipped(p.Skipped)
	case p.NoTraits:
		return "Traits are switched off"
	}
	return fmt.Sprintf("Not enough code yet: an estimate takes %d code lines, and there %s", model.MinCodeLines, thereAre(p.CodeLines))
}

func thereAre(n int) string {
	if n == 1 {
		return "is 1"
	}
	return "are " + number(n)
}

// Size says how much code a profile rests on: "12 files · 1,204 code lines".
func Size(p *profile.Profile) string {
	if p.Project == nil {
		return Plural(p.CodeLines, "code line")
	}
	return Plural(p.Files(), "file") + separator + Plural(p.CodeLines, "code line")
}

// Cohort says who the cohort is.
func Cohort(m *model.Model) string {
	return "The cohort is " + number(m.Cohort.Authors) + " " + Printable(m.Cohort.Who) + "."
}

// Skill says how good a profile's estimates are, from the figures that the model holds.
func Skill(p *profile.Profile) string { return SkillOf(p.Model, p.Files()) }

// SkillOf is Skill for an estimate from so many files.
func SkillOf(m *model.Model, files int) string {
	amount := "one file"
	if files > 1 {
		amount = "all their code"
	}
	skill := m.Skill.For(files)
	return fmt.Sprintf("On authors it had not seen, given %s, the model was %s guessing the average: "+
		"%.2f times the error of that guess (95%% interval %.2f to %.2f), with %s of true scores in range.",
		amount, skill.Verdict(), skill.Ratio, skill.RatioInterval[0], skill.RatioInterval[1], Percent(skill.Coverage))
}

// apart names the traits whose range leaves out the cohort's average.
func apart(p *profile.Profile) (names []string) {
	for _, t := range model.Traits {
		if e := &p.Traits[t]; e.Low > e.Average || e.High < e.Average {
			names = append(names, strings.ToLower(TraitName(t)))
		}
	}
	return names
}

// Headline sums up a profile's estimates in a few words: "Near average".
func Headline(p *profile.Profile) string {
	if names := apart(p); names != nil {
		return "Apart from average in " + series(names)
	}
	return "Near average"
}

// Ranges says whether a profile's ranges include the cohort's average.
func Ranges(p *profile.Profile) string {
	if names := apart(p); names != nil {
		return "The range leaves out the cohort's average for " + series(names) + "."
	}
	return "Every range includes the cohort's average."
}

// Label names what contributes to a profile: "long comments", or an n-gram's text in quotes.
func Label(p *profile.Profile, c model.Contribution) string {
	if c.NGram {
		return strconv.Quote(c.Feature)
	}
	f := feature.ByID(c.Feature)
	return side(f, p.High(f))
}

func side(f *feature.Feature, high bool) string {
	if high {
		return f.More
	}
	return f.Less
}

// Leaning names the side of the cohort that a Ranked reading is on: "long comments".
func Leaning(r profile.Reading) string {
	_, high := r.Lean()
	return side(r.Feature, high)
}

// Standing places a reading in the cohort: "higher than 82% of the cohort's files". It is empty if it has no place.
func Standing(r profile.Reading) string {
	if !r.Ranked() {
		return ""
	}
	below, above := r.Shares()
	switch {
	case 1-below-above > max(below, above):
		return "the same as " + ofCohort(1-below-above, r.Peers)
	case below >= above:
		return "higher than " + ofCohort(below, r.Peers)
	}
	return "lower than " + ofCohort(above, r.Peers)
}

func ofCohort(share float64, peers profile.Peers) string {
	if share >= 1 {
		return "all of the cohort's " + string(peers)
	}
	return fixed(math.Floor(100*share+1e-9), 0) + "% of the cohort's " + string(peers)
}

// Against gives a reading with its place in the cohort. Where what is ranked is not the value itself, it names that too.
func Against(r profile.Reading) string {
	value := Evidence(r.Feature, r.Value)
	if !r.Ranked() {
		return value
	}
	if input := Input(r.Feature, r.Input); input != Value(r.Feature, r.Value) && r.Value.Value != 0 {
		if r.Peers == profile.Authors && r.Feature.Unit != feature.Count {
			return value + " in all; " + input + " in the average file, " + Standing(r)
		}
		value += " (" + input + ")"
	}
	return value + ", " + Standing(r)
}

// Lead gives the sentences that a profile opens with, on its most distinctive habits. Cohort follows them.
func Lead(p *profile.Profile) []string {
	if !p.EnoughCode() {
		return nil
	}
	var sentences []string
	for _, r := range p.Distinctive(3) {
		value := Input(r.Feature, r.Input)
		if strings.HasSuffix(r.Feature.ID, "-mean") {
			value += " on average"
		} else if r.Peers == profile.Authors {
			value += " in the average file"
		}
		sentences = append(sentences, Capital(Leaning(r))+": "+value+", "+Standing(r)+".")
	}
	if sentences == nil {
		return []string{"No habit stands out from the cohort's."}
	}
	return sentences
}

// Habits gives a sentence for each choice that the code makes steadily: "Indents by 4 spaces (31 of 32)."
func Habits(p *profile.Profile) (sentences []string) {
	for _, habit := range p.Habits {
		if habit.Steady() {
			sentences = append(sentences, fmt.Sprintf("%s (%s of %s).", Capital(habit.Words), number(habit.Count), number(habit.Total)))
		}
	}
	return sentences
}

// Effects lists what a feature adds to each trait that it moves visibly: "openness +0.31 · agreeableness −0.08".
func Effects(points model.Scores) string {
	var effects []string
	for _, t := range model.Traits {
		if math.Abs(points[t]) >= 0.005 {
			effects = append(effects, strings.ToLower(TraitName(t))+" "+FinePoints(points[t]))
		}
	}
	return strings.Join(effects, separator)
}

// Moved gives the features whose change is large enough to show, the furthest first. It takes nil.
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
	if c.Before.Value.Known && c.After.Value.Known && f.Unit != feature.Count {
		before = Figure(f, c.Before.Value.Value)
	}
	return before + " → " + Value(f, c.After.Value)
}

// TraitChange sets a trait's change against its range: "+0.8 → +1.1 (+0.3, against a range of ±9)".
func TraitChange(c profile.TraitChange) string {
	return fmt.Sprintf("%s → %s (%s, against a range of %s)",
		Points(c.Before.Score-c.Before.Average), Points(c.After.Score-c.After.Average), Points(c.Points()), Margin(c.After))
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

// Restyled names a restyle by its styles' titles.
func Restyled(styles []feature.Style) string {
	titles := make([]string, len(styles))
	for i, style := range styles {
		titles[i] = style.Title
	}
	return strings.Join(titles, separator)
}

// Unchanged says that a restyle found nothing to do.
const Unchanged = "Nothing to change: the code is written that way already."

// LeftAlone says why a restyle was refused.
func LeftAlone(err error) string { return "Not restyled: " + Printable(err.Error()) + "." }
