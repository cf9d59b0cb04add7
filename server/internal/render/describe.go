package render

import (
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// StatusBar is a file's Status, with its findings and any mistakes in its settings counted.
func StatusBar(p *profile.Profile, findings, mistakes int) string {
	text := Status(p)
	if findings > 0 {
		text += Separator + Plural(findings, "finding")
	}
	if mistakes > 0 {
		text += Separator + Plural(mistakes, "mistake") + " in the settings"
	}
	return text
}

// Status is a profile in a few words.
func Status(p *profile.Profile) string {
	switch {
	case p.Skipped != nil:
		return "Not measured"
	case !p.ShowsTraits():
		return Size(p)
	case p.Traits == nil:
		return "Not enough code yet"
	}
	return estimatesGist(p)
}

// Describe is a profile in one paragraph of plain text, for a client that can only show a message.
func Describe(p *profile.Profile) string {
	opening := withoutEstimates(p)
	if p.Traits != nil {
		opening = estimatesInFull(p)
	}
	sentences := append([]string{opening + "."}, Lead(p)...)
	if p.EnoughCode() {
		sentences = append(sentences, Cohort(p.Cohort))
	}
	if p.Traits != nil {
		sentences = append(sentences, Skill(p))
	}
	return Message(sentences...)
}

// DescribeMethod is Describe for a method.
func DescribeMethod(p profile.Profiler, method profile.RatedMethod) string {
	sentences := []string{Printable(method.Name) + "():"}
	if rank, reasons := MethodReadability(method); rank != "" {
		sentences = append(sentences, rank)
		for _, reason := range reasons {
			sentences = append(sentences, Capital(reason.Place.String())+": "+reason.Text)
		}
	}
	sentences = slices.Concat(sentences, MethodSentences(p, method.Declaration), CopySentence(method.Declaration))
	return Message(append(sentences, Cohort(p.Cohort))...)
}

// CopySentence names the method that one is a copy of, if there is one.
func CopySentence(method analysis.Declaration) []string {
	if method.CopyOf == "" {
		return nil
	}
	return []string{"It has the same shape as " + Printable(method.CopyOf) + "()."}
}

// MethodSentences places a method's length, nesting and complexity in the cohort.
func MethodSentences(p profile.Profiler, method analysis.Declaration) []string {
	lines, nesting, complexity := p.Method(method)
	return []string{
		"Length: " + Against(lines) + ".", "Nesting: " + Against(nesting) + ".", "Complexity: " + Against(complexity) + ".",
		"Cognitive complexity: " + Number(method.Cognitive) + ".",
	}
}
