package render

import (
	"fmt"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/reliability"
)

// Sentence is a sentence in two parts, so that a medium can stress the first.
type Sentence struct{ Opening, Rest string }

// Lead is LeadSentences with nothing stressed.
func Lead(p *profile.Profile) (sentences []string) {
	for _, s := range LeadSentences(p) {
		sentences = append(sentences, s.Opening+s.Rest)
	}
	return sentences
}

// LeadSentences gives what a profile opens with: its headlines. Cohort should follow them.
func LeadSentences(p *profile.Profile) []Sentence {
	if !p.EnoughCode() {
		return nil
	}
	var sentences []Sentence
	for _, r := range p.Headlines() {
		rest := " " + headlineValue(r) + ", " + Standing(r) + " (median " + Figure(r.Feature, r.Cohort.At(0.5)) + ")."
		sentences = append(sentences, Sentence{Capital(sideOf(r)) + ":", rest})
	}
	if sentences == nil {
		return []Sentence{{Rest: "No habit stands out from the cohort's."}}
	}
	return sentences
}

// shareOf says what each share counts. Without it, "Methods without blank lines: 17%" reads as its opposite.
var shareOf = map[string]string{
	"brace-consistency": "one-line branches follow the habit",
	"brace-placement":   "braces follow the habit",
	"brace-use":         "one-line branches have braces",
	"documented":        "public types and methods have one",
	"indentation":       "lines are in step",
	"logic-blocks":      "methods have blank lines",
	"naming":            "names follow Java's conventions",
	"operator-spacing":  "operators follow the habit",
	"whitespace-ratio":  "characters are spaces or tabs",
}

// headlineValue words a value that stands without its feature's title.
func headlineValue(r profile.Reading) string {
	value := Input(r.Feature, r.Input)
	switch counted, worded := shareOf[r.Feature.ID]; {
	case worded:
		return value + " of " + Number(r.Value.Total) + " " + counted
	case r.Feature.Unit == measure.Share:
		return r.Feature.Title + " " + value
	case r.Feature.Statistic.Kind == measure.Mean:
		return value + " on average"
	}
	return value
}

// Reliability says how steady a feature is for an author, and whether it can be a headline.
func Reliability(f *measure.Feature) string {
	var sets []string
	for _, figure := range reliability.Of(f.ID) {
		sets = append(sets, fmt.Sprintf("%s in %s (%d authors)", correlation(figure.Correlation), figure.Set, figure.Authors))
	}
	text := "There is no figure."
	if sets != nil {
		text = "Two halves of an author's files correlate at " + series(sets) + "."
	}
	if mean, known := reliability.Mean(f.ID); known {
		text += " The mean is " + correlation(mean) + "; steady is " + correlation(reliability.Enough) + " or more."
	}
	if bar := profile.HeadlineBar(f); bar != "" {
		return text + " It is never a headline, as it " + string(bar) + "."
	}
	return text + " It can be a headline."
}

func correlation(r float64) string { return strings.TrimPrefix(signed(r, 2), "+") }
