package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/clones"
	"github.com/traitlens/traitlens/analysis/style/comments"
	"github.com/traitlens/traitlens/analysis/style/indentation"
	"github.com/traitlens/traitlens/analysis/style/javadoc"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/server/internal/profile"
)

// Step is a next step in words. All of them are plain text, and can quote the user's names.
type Step struct {
	Kind               profile.StepKind
	Title              string // an order without a full stop: "Split act()"
	Place              Place
	Evidence, Why, How string
}

// Message is the whole step but its place.
func (s Step) Message() string { return s.Title + ". " + s.Evidence + " " + s.Why + " " + s.How }

// NextStepsTitle heads the advice.
const NextStepsTitle = "Next steps"

// Advice is the steps or, for code that has none, what is good about it.
type Advice struct {
	Steps  []Step
	Praise string
}

// NextSteps words advice. It gives nil without any, and for code that has no step and is too short to praise.
func NextSteps(a *profile.Advice) *Advice {
	switch {
	case a == nil || len(a.Steps) == 0 && !a.Project.EnoughCode():
		return nil
	case len(a.Steps) == 0:
		return &Advice{Praise: praise(a)}
	}
	steps := make([]Step, len(a.Steps))
	for i, step := range a.Steps {
		s := stepWords[step.Kind](a, step)
		s.Kind, s.Place = step.Kind, Place{step.Path, step.Line, step.Last}
		s.Title, s.Evidence, s.How = Printable(s.Title), Printable(s.Evidence), Printable(s.How)
		steps[i] = s
	}
	return &Advice{Steps: steps}
}

var stepWords = map[profile.StepKind]func(*profile.Advice, profile.Step) Step{
	profile.HardMethod: hardMethodStep, profile.Duplication: copyStep, profile.MissingDocs: missingDocsStep,
	profile.StaleComments: func(_ *profile.Advice, s profile.Step) Step {
		return ofFindings(s, "Correct "+Plural(len(s.Findings), "stale comment"),
			"Read each comment beside its code, and rewrite what is no longer true.")
	},
	profile.CommentedCode: func(_ *profile.Advice, s profile.Step) Step {
		step := ofFindings(s, "Delete "+Plural(profile.LinesOf(s.Findings), "line")+" of commented-out code",
			"Each place has a quick fix. If you may want the code back, commit it or keep a copy first.")
		step.Evidence = countByRule(s.Findings)
		return step
	},
	profile.Layout: func(_ *profile.Advice, s profile.Step) Step {
		return ofFindings(s, "Tidy the layout in "+Plural(len(s.Findings), "place"),
			"One command fixes them and leaves the program as it is: \"Fix all\" in the editor, or traitlens check --fix.")
	},
	profile.Naming: func(_ *profile.Advice, s profile.Step) Step {
		return ofFindings(s, "Bring "+Plural(len(s.Findings), "name")+" into line",
			"Use your editor's Rename, which also changes every use.")
	},
}

func hardMethodStep(_ *profile.Advice, s profile.Step) Step {
	m := s.Method
	step := Step{
		Title: "Split " + m.Name + "()", Why: methods.Length.Rationale.Why,
		Evidence: fmt.Sprintf("It has %s, nested %d deep.", Plural(m.Lines, "line"), m.Nesting),
		How:      "Take one part that does one job, move it into a method named after that job, and repeat. Editors call this Extract Method.",
	}
	switch {
	case m.Nesting < 2:
		step.Evidence = "It has " + Plural(m.Lines, "line") + "."
	case m.Lines <= profile.LongMethod && m.Nesting >= 4:
		step.Title, step.Why = "Flatten "+m.Name+"()", methods.Nesting.Rationale.Why
		step.How = "Return or continue early where there is nothing to do, and move the innermost block into a method of its own."
	}
	if m.Hard() {
		step.Evidence += " It is " + Ease(m.Readability) + reasonsOf(*m, 2) + "."
	}
	if s.Others > 0 {
		step.Evidence += " After it: " + Plural(s.Others, "more long or tangled method") + "."
	}
	return step
}

func copyStep(a *profile.Advice, s profile.Step) Step {
	what, first := "this statement", s.Findings[0].First
	if s.Method != nil {
		what = s.Method.Name + "()"
	}
	others := "its twin"
	if len(s.Findings) > 1 {
		others = "the " + Number(len(s.Findings)) + " others like it"
	}
	step := Step{
		Title: "Merge " + what + " with " + others, Why: clones.Rule.Rationale.Why,
		Evidence: fmt.Sprintf("It repeats the code at %s but for names, values and conditions. The repeats take %s.",
			Place{Path: cmp.Or(first.Path, s.Path), Line: first.Line}, Plural(profile.LinesOf(s.Findings), "line")),
		How: "Write it once as a method, pass what differs as parameters, and call that from each place.",
	}
	if slices.ContainsFunc(s.Findings, func(f *profile.Finding) bool { return f.First.Path != "" }) {
		step.How = "Write it once, in a superclass or a helper that the classes share, and pass what differs as parameters or getters."
	}
	if share := a.Project.Values[clones.Duplication.Index]; s.Others > 0 && share.Value >= 0.05 {
		step.Evidence += fmt.Sprintf(" In all, %s%% of the code is copied.", Fixed(100*share.Value, 0))
	}
	return step
}

func missingDocsStep(a *profile.Advice, s profile.Step) Step {
	v := a.Project.Values[javadoc.Documented.Index]
	step := Step{
		Title: "Document the public types and methods", Why: javadoc.Missing.Rationale.Why,
		Evidence: fmt.Sprintf("%d of %d have a doc comment, and this file lacks the most.", v.Count, v.Total),
		How:      "Above each, write /** and one sentence on what it does for its caller. Then add @param and @return.",
	}
	if s.Findings != nil {
		step = ofFindings(s, "Add "+Plural(len(s.Findings), "missing doc comment"), step.How)
	}
	return step
}

func ofFindings(s profile.Step, title, how string) Step {
	first := s.Findings[0]
	step := Step{Title: title, Evidence: first.Message, Why: first.Rule.Rationale.Why, How: how}
	if len(s.Findings) > 1 {
		step.Evidence = countByRule(s.Findings) + " The first: " + first.Message
	}
	return step
}

// countByRule names the rules under which the findings are listed, and counts their files.
func countByRule(findings []*profile.Finding) string {
	var order []*measure.Rule
	counts, files := make([]int, len(style.Catalogue.Rules)), map[string]bool{}
	for i, f := range findings {
		if counts[f.Rule.Index]++; counts[f.Rule.Index] == 1 {
			order = append(order, f.Rule)
		}
		if i == 0 || f.Path != findings[i-1].Path {
			files[f.Path] = true
		}
	}
	var rules []string
	for _, rule := range order {
		rules = append(rules, Number(counts[rule.Index])+" "+rule.ID)
	}
	if len(files) > 1 {
		return "Findings in " + Plural(len(files), "file") + ": " + strings.Join(rules, ", ") + "."
	}
	return "Findings: " + strings.Join(rules, ", ") + "."
}

func praise(a *profile.Advice) string {
	p, sentences := a.Project, []string{"Nothing here is pressing."}
	longest, deepest := 0, 0
	for m := range p.Methods() {
		longest, deepest = max(longest, m.Lines), max(deepest, m.Nesting)
	}
	if longest > 0 && longest <= 40 && deepest <= 4 {
		sentences = append(sentences, "The methods are short: the longest has "+Plural(longest, "line")+".")
	}
	if v := p.Values[javadoc.Documented.Index]; v.Steady() {
		sentences = append(sentences, fmt.Sprintf("%d of %d public types and methods have a doc comment.", v.Count, v.Total))
	}
	if p.Values[clones.Duplication.Index].Count == 0 && a.Found(clones.Rule) == nil {
		sentences = append(sentences, "No method or statement is a copy of another.")
	}
	if v := p.Values[indentation.Habit.Feature.Index]; v.Total > 0 && v.Value >= 0.98 {
		sentences = append(sentences, fmt.Sprintf("The indentation is steady in %s of %s.", Number(v.Count), Plural(v.Total, "line")))
	}
	if p.Values[comments.Rule.Feature.Index].Count == 0 {
		sentences = append(sentences, "No code is commented out.")
	}
	return strings.Join(sentences, " ")
}
