// Package render holds the wording that every medium shares. It is plain text, as a lens or a message shows it;
// the packages below this one lay it out, and escape it, for the terminal, Markdown, JSON and CSV, and HTML.
package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Purpose says what the estimates are for.
const Purpose = "For looking at your own code and for teaching, not for grading, hiring or judging anyone."

// NotACause stands beside contributions.
const NotACause = "This is what moves the model, not what causes a trait."

// Separator stands between the items of a list on one line.
const Separator = " · "

// neuroticism is the trait whose id can read as an insult. It is shown by another name, with its id beside it.
const neuroticism = "neuroticism"

// TraitName is the short name of a trait, given its id, for where room is tight.
func TraitName(id string) string {
	if id == neuroticism {
		return "Emotional range"
	}
	return Capital(id)
}

// TraitTitle is a trait's full name.
func TraitTitle(id string) string { return strings.TrimSpace(TraitName(id) + " " + TraitAlias(id)) }

// TraitAlias is the other name that a trait goes by, in parentheses. Most have none.
func TraitAlias(id string) string {
	if id == neuroticism {
		return "(" + id + ")"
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
	case !p.ShowsTraits():
		return "Traits are switched off"
	}
	return fmt.Sprintf("Not enough code yet: an estimate takes %d code lines, and there %s", cohort.MinCodeLines, thereAre(p.CodeLines))
}

func thereAre(n int) string {
	if n == 1 {
		return "is 1"
	}
	return "are " + Number(n)
}

// Size says how much code a profile rests on: "12 files · 1,204 code lines".
func Size(p *profile.Profile) string {
	if p.Project == nil {
		return Plural(p.CodeLines, "code line")
	}
	return Plural(p.Files(), "file") + Separator + Plural(p.CodeLines, "code line")
}

// Cohort says who the cohort is.
func Cohort(c *cohort.Cohort) string {
	if c.Class {
		return "The cohort is " + Printable(c.Who) + ": " + Plural(c.Authors, "submission") + "."
	}
	return "The cohort is " + Number(c.Authors) + " " + Printable(c.Who) + "."
}

// Skill says how good a profile's estimates are, from the figures that the model holds.
func Skill(p *profile.Profile) string { return SkillOf(p.TraitModel(), p.Files()) }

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
	for _, e := range p.Traits {
		if e.Low > e.Average || e.High < e.Average {
			names = append(names, strings.ToLower(TraitName(e.Target)))
		}
	}
	return names
}

// unlike stands beside the estimates of code whose ranks say little.
const unlike = "unlike the cohort"

// estimatesGist sums up a profile's estimates in a few words: "Near average".
func estimatesGist(p *profile.Profile) string {
	if p.UnlikeCohort {
		return Capital(unlike)
	}
	if names := apart(p); names != nil {
		return "Apart from average in " + series(names)
	}
	return "Near average"
}

// Ranges says whether a profile's ranges include the cohort's average, after any warning about that cohort.
func Ranges(p *profile.Profile) string {
	warning := ""
	if p.UnlikeCohort {
		extreme, ranked := p.Extremes()
		warning = fmt.Sprintf("This code is %s: %d of its %d ranks lie in the outer 5%% at either end, so ranks and estimates "+
			"tell more of the kind of code than of its author. ", unlike, extreme, ranked)
	}
	if names := apart(p); names != nil {
		return warning + "The range leaves out the cohort's average for " + series(names) + "."
	}
	return warning + "Every range includes the cohort's average."
}

// Label names what contributes to a profile: "long comments", or an n-gram's text in quotes.
func Label(p *profile.Profile, c model.Contribution) string {
	if c.NGram {
		return strconv.Quote(c.Feature)
	}
	f := style.Catalogue.Feature(c.Feature)
	// A model that does not read ranks can take for high what the profile shows as low. It then gets a neutral name.
	if r := p.Reading(f); r.Ranked() {
		if _, high := r.Beyond(); high == c.High {
			return sideOf(r)
		}
	}
	return f.Title
}

// Effects lists what a feature adds to each trait that it moves visibly: "openness +0.31 · agreeableness −0.08".
func Effects(points model.PerTarget[float64]) string {
	var effects []string
	for _, p := range points {
		if math.Abs(p.Value) >= 0.005 {
			effects = append(effects, strings.ToLower(TraitName(p.Target))+" "+FinePoints(p.Value))
		}
	}
	return strings.Join(effects, Separator)
}
