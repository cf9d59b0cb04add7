package profile

import "github.com/traitlens/traitlens/analysis/style/readability"

// MeanEffect is one input of the readability model over some methods, each weighted by its tokens as in their score.
type MeanEffect struct {
	*readability.Input
	Amount float64 // of what the input counts
	Points float64
}

// MeanEffects gives one for each input, or nil without a method. The model's baseline plus their points is the score.
func (p *Profile) MeanEffects() []MeanEffect {
	effects, tokens := make([]MeanEffect, len(readability.Inputs)), 0.0
	for m := range p.Methods() {
		weight := float64(m.Tokens)
		_, contributions := m.Contributions()
		for i, c := range contributions {
			effects[i].Amount += float64(weight * c.Amount(float64(m.Declaration.Readability[i].Value)))
			effects[i].Points += float64(weight * c.Points)
		}
		tokens += weight
	}
	if tokens == 0 {
		return nil
	}
	for i, sum := range effects {
		effects[i] = MeanEffect{&readability.Inputs[i], sum.Amount / tokens, sum.Points / tokens}
	}
	return effects
}
