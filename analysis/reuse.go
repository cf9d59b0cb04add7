package analysis

import "github.com/traitlens/traitlens/analysis/measure"

// ReusedCandidates spares a file the search for its candidates in each of a series of projects, such as a history's.
// One goroutine can use it at a time.
type ReusedCandidates struct {
	result  *Result
	options FindingOptions
	own     []Finding // of the rules that read nothing but the file
}

// ReuseCandidates makes the search that holds for any project.
func (r *Result) ReuseCandidates(options FindingOptions) *ReusedCandidates {
	return &ReusedCandidates{r, options, r.candidates(options, nil, func(rule *measure.Rule) bool { return !rule.ReadsIndex })}
}

// In gives the Candidates for the next project. They are to be decided as copies, and before the next call.
func (c *ReusedCandidates) In(index *measure.Index) []Finding {
	across := c.result.candidates(c.options, index, func(rule *measure.Rule) bool { return rule.ReadsIndex })
	if across == nil {
		return c.own
	}
	return inTextOrder(append(across, c.own...))
}
