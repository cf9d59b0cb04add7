package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// ReadabilitySkill says how far the readability model can be trusted.
func ReadabilitySkill(m *model.Readability) string {
	if len(m.Skill) == 0 {
		return "Its skill is unknown: that takes a second set of ratings to hold out."
	}
	return fmt.Sprintf("On code that it had not seen, the readability model's ranks correlated %s with people's ratings. A rank is no grade.",
		Fixed(m.MeanSkill().Model, 2))
}

// ease places a Ranked readability without saying among whom: "harder to read than 92%".
func ease(r profile.Readability) string {
	harder, easier := r.Shares()
	if easier > harder {
		return "harder to read than " + portion(easier)
	}
	return "easier to read than " + portion(harder)
}

// Ease is ease in full: "harder to read than 92% of the cohort's methods".
func Ease(r profile.Readability) string { return ease(r) + among(r.Reading()) }

func reasonsOf(m profile.RatedMethod, n int) string {
	var names []string
	for _, reason := range m.Reasons(n) {
		names = append(names, reason.Reason)
	}
	if names == nil {
		return ""
	}
	return ": " + strings.Join(names, ", ")
}

// hardLens opens the lens of a Hard method. A reason is worth more than saying among whom it is ranked.
func hardLens(m profile.RatedMethod, width int) string {
	rank, peers := ease(m.Readability), amongInLens(m.Readability.Reading())
	return firstFit(width, rank+peers+reasonsOf(m, 2), rank+reasonsOf(m, 2), rank+reasonsOf(m, 1), rank)
}

// mostReasons is how many are given with their lines.
const mostReasons = 3

// Reasons says what makes a method hard to read, where, and what to do.
func Reasons(m profile.RatedMethod) (reasons []Remark) {
	for _, r := range m.Reasons(mostReasons) {
		reasons = append(reasons, Remark{Capital(r.Reason) + ". " + r.Advice, Place{m.Path, r.FirstLine, r.LastLine}})
	}
	return reasons
}

// MethodReadability gives a method's rank and, if most methods are easier, its Reasons. Unranked, it has neither.
func MethodReadability(m profile.RatedMethod) (rank string, reasons []Remark) {
	if !m.Readability.Ranked() {
		return "", nil
	}
	if harder, easier := m.Readability.Shares(); easier > harder {
		reasons = Reasons(m)
	}
	return Capital(Ease(m.Readability)) + ".", reasons
}

// Readability is what a profile says of how easy its code is to read.
type Readability struct {
	Summary  string
	Hard     []HardMethod // the hardest first
	Unlisted int          // further hard ones
	Skill    string
}

// HardMethod is one that nearly all of the cohort's are easier than.
type HardMethod struct {
	Name    string
	Place   Place
	Rank    string
	Reasons []Reason
}

// Reason is one thing that makes a method hard, at the lines that have most of it.
type Reason struct {
	Name, Advice string
	Place        Place
}

// NewReadability lists up to so many hard methods. It gives nil without a method, or a cohort to rank one in.
func NewReadability(p *profile.Profile, most int) *Readability {
	whole := p.Readability()
	if whole == nil || !p.RanksMethods() {
		return nil
	}
	hard := p.HardMethods()
	r := &Readability{Summary: "No method is", Unlisted: max(len(hard)-most, 0), Skill: ReadabilitySkill(model.DefaultReadability())}
	if len(hard) == 1 {
		r.Summary = "1 method is"
	} else if len(hard) > 1 {
		r.Summary = Number(len(hard)) + " methods are"
	}
	r.Summary += " harder than nine in ten" + among(profile.Reading{Peers: profile.Methods, Class: whole.Class}) + "."
	if sentence := ReadabilitySentence(p); sentence != nil {
		r.Summary = sentence[0] + " " + r.Summary
	}
	for _, m := range hard[:len(hard)-r.Unlisted] {
		method := HardMethod{Name: Printable(m.Name) + "()", Place: Place{Path: m.Path, Line: m.Line}, Rank: ease(m.Readability) + " of them"}
		for _, reason := range m.Reasons(mostReasons) {
			method.Reasons = append(method.Reasons, Reason{reason.Reason, reason.Advice, Place{m.Path, reason.FirstLine, reason.LastLine}})
		}
		r.Hard = append(r.Hard, method)
	}
	return r
}

// Advice says what to do about each reason of the listed methods, once.
func (r *Readability) Advice() (sentences []string) {
	for _, method := range r.Hard {
		for _, reason := range method.Reasons {
			if sentence := Capital(reason.Name) + ": " + strings.ToLower(reason.Advice[:1]) + reason.Advice[1:]; !slices.Contains(sentences, sentence) {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}

// ReadabilitySentence ranks a file or a project, if it has a method and enough code.
func ReadabilitySentence(p *profile.Profile) []string {
	r := p.Readability()
	if r == nil || !r.Ranked() || !p.EnoughCode() {
		return nil
	}
	if r.Peers == profile.Authors && r.Class == "" {
		return []string{"This code is " + ease(*r) + " of the cohort's projects."}
	}
	return []string{"This code is " + Ease(*r) + "."}
}

// ReadabilityChange words the move of a rank: "easier than 40% → 43% of the cohort's files".
// It is empty where either side has no rank. c can be nil.
func ReadabilityChange(c *profile.Comparison) (change string, moved bool) {
	if c == nil {
		return "", false
	}
	before, after := c.Before.Readability(), c.After.Readability()
	if before == nil || after == nil || !after.Ranked() {
		return "", false
	}
	before.Cohort = after.Cohort // also where one file has become several
	from, _ := before.Shares()
	to, _ := after.Shares()
	if portion(from) == portion(to) {
		return "still " + Ease(*after), false
	}
	return "easier to read than " + portion(from) + " → " + portion(to) + among(after.Reading()), true
}
