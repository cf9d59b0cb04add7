package render

import (
	"fmt"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/reliability"
)

// Sentence is a headline in two parts, so that a medium can stress the first.
type Sentence struct {
	Opening, Rest string
	FeatureID     string // empty where nothing stands out
}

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
		sentences = append(sentences, Sentence{Capital(sideOf(r)) + ":", rest, r.Feature.ID})
	}
	if sentences == nil {
		return []Sentence{{Rest: "No habit stands out from the cohort's."}}
	}
	return sentences
}

// headlineValue words a value that stands without its feature's title.
func headlineValue(r profile.Reading) string {
	value := Input(r.Feature, r.Input)
	switch {
	case r.Feature.Counts != "":
		return value + " of " + Number(r.Value.Total) + " " + r.Feature.Counts
	case r.Feature.Unit == measure.Share:
		return r.Feature.Title + " " + value
	case r.Feature.Unit == measure.Paths:
		return value + " through a method on average"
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
