package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Traits lists the ids of the personality traits, in the order in which they are shown.
// They are the targets of a corpus with a questionnaire.
var Traits = []string{"openness", "conscientiousness", "extroversion", "agreeableness", "neuroticism"}

// Target is one thing that a model predicts.
type Target struct {
	ID      string  `json:"id"`      // its name in JSON and in labels files
	Average float64 `json:"average"` // of the training labels
	// Margin is half the width of an estimate's range.
	Margin ByAmount[float64] `json:"margin"`
	// Classes lists the scores that the target's outputs stand for. A regression has one output and no classes.
	Classes []float64 `json:"classes,omitempty"`
}

// PerTarget holds a value for each of a model's targets. In JSON it is an object keyed by target id, in the same order.
type PerTarget[T any] []TargetValue[T]

// TargetValue is one entry of a PerTarget.
type TargetValue[T any] struct {
	Target string
	Value  T
}

// NewPerTarget pairs each id with the value for its index.
func NewPerTarget[T any](ids []string, value func(t int) T) PerTarget[T] {
	p := make(PerTarget[T], len(ids))
	for t, id := range ids {
		p[t] = TargetValue[T]{id, value(t)}
	}
	return p
}

// Of gives a target's value, or the zero value if there is none.
func (p PerTarget[T]) Of(target string) (value T) {
	for i := range p {
		if p[i].Target == target {
			return p[i].Value
		}
	}
	return value
}

// MarshalJSON keeps the order, which a map would lose.
func (p PerTarget[T]) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(p))
	for i, entry := range p {
		key, _ := json.Marshal(entry.Target) // a string cannot fail
		value, err := json.Marshal(entry.Value)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Appendf(key, ":%s", value)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// UnmarshalJSON keeps the order too.
func (p *PerTarget[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return errors.New("figures by target are not a JSON object")
	}
	for *p = nil; decoder.More(); {
		key, err := decoder.Token()
		entry := TargetValue[T]{Target: fmt.Sprint(key)}
		if err := errors.Join(err, decoder.Decode(&entry.Value)); err != nil {
			return err
		}
		*p = append(*p, entry)
	}
	return nil
}
