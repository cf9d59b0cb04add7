package profile

import (
	"cmp"
	"slices"

	"github.com/traitlens/traitlens/analysis"
)

// StepKind names what a step is about. It is the kind in JSON.
type StepKind string

// The kinds. There is at most one step of each.
const (
	HardMethod    StepKind = "hard-method"
	Duplication   StepKind = "duplication"
	StaleComments StepKind = "stale-comments"
	MissingDocs   StepKind = "missing-docs"
	CommentedCode StepKind = "commented-code"
	Layout        StepKind = "layout"
	Naming        StepKind = "naming"
)

// Step is one thing that is worth doing to some code.
type Step struct {
	Kind       StepKind
	Path       string // of the place to start at
	Line, Last int    // from 1

	Method *RatedMethod // the hard one, or the one that was copied; nil for a copied statement
	// Findings are those that the step removes, and the first is its example. For a copy they are the copies.
	Findings []*Finding
	// Others counts further methods that would make a step, or the lines of all other copies.
	Others int

	// worth is roughly the lines that a reader would be spared. One misleading comment counts as several.
	worth float64
}

// Advice is what to do next to a file or a project.
type Advice struct {
	Steps   []Step // the most worthwhile first; none for good code
	*Review        // with the findings that the steps rest on
}

const mostSteps = 3

// Advice is that of one text, given its profile and its findings. The steps' paths are empty.
func (p *Profile) Advice(result *analysis.Result, findings []analysis.Finding) *Advice {
	files := []ReviewedFile{reviewed(Member{Summary: result.Summary}, Measured{Result: result}, findings)}
	return (&Review{Project: p, Files: files, byRule: byRule(nil, files)}).Advice()
}

// Advice is that of the files together, or of the only one.
func (r *Review) Advice() *Advice {
	a := &Advice{Review: r}
	if r.Project.Skipped != nil {
		return a
	}
	copied := a.largestCopy()
	for _, step := range []*Step{a.hardMethod(copied), copied, a.staleComments(), a.missingDocs(), a.commentedCode(), a.layout(), a.naming()} {
		if step != nil {
			a.Steps = append(a.Steps, *step)
		}
	}
	slices.SortStableFunc(a.Steps, func(x, y Step) int { return cmp.Compare(y.worth, x.worth) })
	a.Steps = a.Steps[:min(len(a.Steps), mostSteps)]
	for i, step := range a.Steps {
		if step.Line == 0 {
			a.Steps[i] = *startingAtFirst(step.Kind, commonestFirst(step.Findings), step.worth)
		}
	}
	return a
}
