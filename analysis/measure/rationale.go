package measure

import "slices"

// Rationale says why a feature or a rule matters, or that it does not.
type Rationale struct {
	For []string // the ids of the features and rules of its topic that it is about
	// Matters is set where After is better code than Before. Otherwise the two only show what moves the figure.
	Matters bool
	Why     string // one sentence, with `code` in backticks
	// Before and After are Java on which the feature's value differs. A rule has a finding in Before and none in After.
	// A line "// in PATH" starts another file.
	Before, After string
	// Course is the style under which Before draws a finding, for a rule that needs one.
	Course Style
}

func (t *Topic) rationaleFor(id string) *Rationale {
	if i := slices.IndexFunc(t.Rationales, func(r Rationale) bool { return slices.Contains(r.For, id) }); i >= 0 {
		return &t.Rationales[i]
	}
	return nil
}
