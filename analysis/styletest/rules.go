package styletest

import (
	"slices"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
)

// Only gives the options that run some rules and no others.
func Only(ids ...string) (options analysis.FindingOptions) {
	for _, r := range style.Rules {
		if !slices.Contains(ids, r.ID) {
			options.Disabled = append(options.Disabled, r.ID)
		}
	}
	return options
}

// LabelledRules are those whose findings are written down in the fixtures outside the topics.
var LabelledRules = []string{
	"brace-use", "brace-placement", "indentation", "operator-spacing", "multi-statement", "naming", "commented-code", "duplication",
}

// PinRules leaves a test binary with LabelledRules and some more, so that a new rule breaks none of its tests.
// Call it from TestMain.
func PinRules(more ...string) {
	style.Rules = slices.DeleteFunc(slices.Clone(style.Rules), func(r *measure.Rule) bool {
		return !slices.Contains(LabelledRules, r.ID) && !slices.Contains(more, r.ID)
	})
}
