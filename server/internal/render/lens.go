package render

import (
	"strconv"
	"strings"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// ProfileLens is the first lens of a file: its estimates or, with traits switched off, its habits.
func ProfileLens(p *profile.Profile) string {
	switch {
	case p.Skipped != nil:
		return Skipped(p.Skipped)
	case !p.ShowsTraits():
		return styleLine(p)
	case p.Traits == nil:
		return "Not enough code yet" + Separator + strconv.Itoa(p.CodeLines) + " of " + strconv.Itoa(cohort.MinCodeLines) + " code lines"
	}
	parts := append(make([]string, 0, 1+len(p.Traits)), Headline(p))
	for _, e := range p.Traits {
		parts = append(parts, TraitName(e.Target)+" "+Difference(e))
	}
	return strings.Join(parts, Separator)
}

func styleLine(p *profile.Profile) string {
	parts := []string{Size(p)}
	for _, r := range p.Distinctive(3) {
		parts = append(parts, sideOf(r))
	}
	return strings.Join(parts, Separator)
}

// MoversLens names what moves the estimates most. It is empty where nothing does.
func MoversLens(p *profile.Profile) string {
	var parts []string
	for _, mover := range p.Movers(3) {
		parts = append(parts, Label(p, mover.Contribution)+" ("+strings.ToLower(TraitName(mover.Trait))+" "+FinePoints(mover.Points)+")")
	}
	if parts == nil {
		return ""
	}
	return "Moves the estimate: " + strings.Join(parts, Separator)
}

// ProjectLens is the lens of a project's profile.
func ProjectLens(p *profile.Profile) string {
	if !p.ShowsTraits() {
		return "Project: " + styleLine(p)
	}
	return "Project, " + Plural(p.Files(), "file") + ": " + ProfileLens(p)
}

// rare is the share of the cohort's methods that a method must pass for its lens to say so.
const rare = 0.9

// MethodLens gives a method's figures and what stands out.
func MethodLens(p profile.Profiler, method analysis.Declaration) string {
	title := Plural(method.Lines, "line") + Separator + "nesting " + strconv.Itoa(method.Nesting) +
		Separator + "complexity " + strconv.Itoa(method.Complexity)
	lines, nesting, complexity := p.Method(method)
	most, note := rare, ""
	for i, r := range [...]profile.Reading{lines, nesting, complexity} {
		if !r.Ranked() {
			continue
		}
		if share, high := r.Lean(); high && share > most {
			most, note = share, Separator+[...]string{"longer", "deeper", "more complex"}[i]+" than "+portion(share)+ofCohort(r.Peers)
		}
	}
	if method.CopyOf != "" {
		note += Separator + "same shape as " + Printable(method.CopyOf) + "()"
	}
	return title + note
}

// Status is a profile in the few words of a status bar.
func Status(p *profile.Profile) string {
	switch {
	case p.Skipped != nil:
		return "Not measured"
	case !p.ShowsTraits():
		return Size(p)
	case p.Traits == nil:
		return "Not enough code yet"
	}
	return Headline(p)
}

// Describe is a profile in one paragraph of plain text, for a client that can only show a message.
func Describe(p *profile.Profile) string {
	sentences := append([]string{ProfileLens(p) + "."}, Lead(p)...)
	if p.EnoughCode() {
		sentences = append(sentences, Cohort(p.Cohort))
	}
	if p.Traits != nil {
		sentences = append(sentences, Skill(p))
	}
	return Message(sentences...)
}

// DescribeMethod is Describe for a method.
func DescribeMethod(p profile.Profiler, method analysis.Declaration) string {
	sentences := append([]string{Printable(method.Name) + "():"}, MethodSentences(p, method)...)
	if method.CopyOf != "" {
		sentences = append(sentences, "It has the same shape as "+Printable(method.CopyOf)+"().")
	}
	return Message(append(sentences, Cohort(p.Cohort))...)
}

// MethodSentences places a method's length, nesting and complexity in the cohort.
func MethodSentences(p profile.Profiler, method analysis.Declaration) []string {
	lines, nesting, complexity := p.Method(method)
	return []string{"Length: " + Against(lines) + ".", "Nesting: " + Against(nesting) + ".", "Complexity: " + Against(complexity) + "."}
}

// Message joins sentences for an editor to show. VS Code makes links of [text](target) even in plain messages.
func Message(sentences ...string) string {
	return strings.ReplaceAll(Printable(strings.Join(sentences, " ")), "](", "] (")
}
