package render

import (
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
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

// LeadSentences gives what a profile opens with: its most distinctive habits. Cohort should follow them.
func LeadSentences(p *profile.Profile) []Sentence {
	if !p.EnoughCode() {
		return nil
	}
	var sentences []Sentence
	for _, r := range p.Distinctive(3) {
		value := Input(r.Feature, r.Input)
		if r.Feature.Statistic.Kind == measure.Mean {
			value += " on average"
		}
		sentences = append(sentences, Sentence{Capital(sideOf(r)) + ":", " " + value + ", " + Standing(r) + "."})
	}
	if sentences == nil {
		return []Sentence{{Rest: "No habit stands out from the cohort's."}}
	}
	return sentences
}
