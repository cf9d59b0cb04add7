package model

import (
	"encoding/json"
	"fmt"
)

// Trait is one of the Big Five. It indexes Scores and every other PerTrait.
type Trait int

// The traits, in the order in which they are shown.
const (
	Openness Trait = iota
	Conscientiousness
	Extroversion
	Agreeableness
	Neuroticism
)

// Traits lists every trait.
var Traits = [...]Trait{Openness, Conscientiousness, Extroversion, Agreeableness, Neuroticism}

// ID is the trait's name in JSON and in labels files.
func (t Trait) ID() string {
	return [...]string{"openness", "conscientiousness", "extroversion", "agreeableness", "neuroticism"}[t]
}

// PerTrait holds one value for each trait. In JSON it is an object keyed by trait id.
type PerTrait[T any] [len(Traits)]T

// Scores holds a number for each trait, in points of the questionnaire.
type Scores = PerTrait[float64]

// MarshalJSON writes the traits in their order.
func (p PerTrait[T]) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for _, t := range Traits {
		value, err := json.Marshal(p[t])
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "%q:%s,", t.ID(), value)
	}
	out[len(out)-1] = '}'
	return out, nil
}

// UnmarshalJSON insists on all five traits.
func (p *PerTrait[T]) UnmarshalJSON(data []byte) error {
	var byID map[string]T
	if err := json.Unmarshal(data, &byID); err != nil {
		return err
	}
	for _, t := range Traits {
		value, ok := byID[t.ID()]
		if !ok {
			return fmt.Errorf("the trait %s is missing", t.ID())
		}
		p[t] = value
	}
	return nil
}
