package profile

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/style/clones"
	"github.com/traitlens/traitlens/analysis/style/comments"
	"github.com/traitlens/traitlens/analysis/style/javadoc"
	"github.com/traitlens/traitlens/analysis/style/methods"
	"github.com/traitlens/traitlens/analysis/style/names"
)

// Where a method becomes worth a step. Every project has a hardest method, so a low rank alone is not enough.
const (
	LongMethod    = 60 // lines: more than a screen
	tangledMethod = 15 // cognitive complexity: the default limit of PMD and SonarQube
	longIfHard    = 30 // lines
)

// largeMethods are the few that can make a step, however they rank.
var largeMethods = &measure.PerFile[[]methods.Placed]{Compute: func(file *measure.Digest) (large []methods.Placed) {
	for m := range methods.All(file) {
		if m.Lines > longIfHard || m.Cognitive > tangledMethod {
			large = append(large, m)
		}
	}
	return large
}}

// hardMethod passes over the copies that another step removes.
func (a *Advice) hardMethod(copied *Step) (step *Step) {
	count := 0
	large := func(file *measure.Digest) iter.Seq[methods.Placed] { return slices.Values(largeMethods.Of(file)) }
	for m := range a.Project.rated(a.Project.measuredFiles(), large) {
		if m.Lines <= LongMethod && m.Readability.Ranked() && !m.Hard() {
			continue
		}
		if copied != nil && slices.ContainsFunc(copied.Findings, func(f *Finding) bool { return f.Path == m.Path && f.Line == m.Line }) {
			continue
		}
		count++
		// Splitting it leaves some 20 lines, and a point of complexity costs a reader as much as a line.
		if worth := float64(max(m.Lines-20, 0) + m.Cognitive); step == nil || worth > step.worth {
			step = &Step{Kind: HardMethod, Path: m.Path, Line: m.Line, Last: m.Line + m.Lines - 1, Method: new(m), worth: worth}
		}
	}
	if step != nil {
		step.Others = count - 1
	}
	return step
}

// LinesOf adds up the lines that findings span.
func LinesOf(findings []*Finding) (lines int) {
	for _, f := range findings {
		lines += f.LastLine - f.Line + 1
	}
	return lines
}

// leastCopied is the fewest lines that a shared method must save.
const leastCopied = 10

// largestCopy starts at the code whose copies hold most lines.
func (a *Advice) largestCopy() *Step {
	originalOf := func(f *Finding) measure.Location {
		return measure.Location{Path: cmp.Or(f.First.Path, f.Path), Line: f.First.Line}
	}
	var original measure.Location
	most, lines := 0, make(map[measure.Location]int, len(a.Found(clones.Rule))/2)
	for _, f := range a.Found(clones.Rule) {
		first := originalOf(f)
		sum := lines[first] + f.LastLine - f.Line + 1
		if lines[first] = sum; sum > most {
			original, most = first, sum
		}
	}
	all := LinesOf(a.Found(clones.Rule))
	if most < leastCopied && all < 2*leastCopied {
		return nil
	}
	// Who has merged one copy knows how to merge the rest.
	copies := slices.DeleteFunc(slices.Clone(a.Found(clones.Rule)), func(f *Finding) bool { return originalOf(f) != original })
	step := startingAtFirst(Duplication, copies, float64(most)+float64(all-most)/3)
	step.Others = all - most
	files := a.Project.measuredFiles()
	files = files[slices.IndexFunc(files, func(f measure.ProjectFile) bool { return f.Path == step.Path }):]
	for m := range a.Project.rated(files[:1], methods.All) {
		if m.Line == step.Line && m.Line+m.Lines-1 == step.Last {
			step.Method = new(m)
			break
		}
	}
	return step
}

func startingAtFirst(kind StepKind, findings []*Finding, worth float64) *Step {
	return &Step{Kind: kind, Path: findings[0].Path, Line: findings[0].Line, Last: findings[0].LastLine, Findings: findings, worth: worth}
}

// ofFindings makes a step of small things, of which the first few teach the most. It gets its place once it is chosen.
// One finding in some hundreds of lines is no step.
func (a *Advice) ofFindings(kind StepKind, findings []*Finding, each float64) *Step {
	if float64(len(findings))*each <= float64(a.Project.CodeLines)/300 || len(findings) == 0 {
		return nil
	}
	return &Step{Kind: kind, Findings: findings, worth: diminishing(len(findings), each)}
}

// commonestFirst starts with the commonest rule, in the file that has most. The findings come by rule, and then by file.
func commonestFirst(findings []*Finding) []*Finding {
	var groups [][]*Finding // of one rule in one file
	inRule, start := map[*measure.Rule]int{}, 0
	for i, f := range findings {
		if next := i + 1; next == len(findings) || findings[next].Rule != f.Rule || findings[next].Path != f.Path {
			inRule[f.Rule] += next - start
			groups, start = append(groups, findings[start:next]), next
		}
	}
	slices.SortStableFunc(groups, func(x, y []*Finding) int { return cmp.Or(inRule[y[0].Rule]-inRule[x[0].Rule], len(y)-len(x)) })
	return slices.Concat(groups...)
}

func diminishing(places int, each float64) float64 { return 3 * each * math.Sqrt(float64(places)) }

func (a *Advice) staleComments() *Step {
	return a.ofFindings(StaleComments, slices.Concat(a.Found(javadoc.Copied), a.Found(javadoc.Mismatch)), 4)
}

// fewestPublic members make a project one that others call into.
const fewestPublic = 10

// missingDocs also speaks where there is no habit of documenting, and so no finding.
func (a *Advice) missingDocs() *Step {
	const each = 2
	v := a.Project.Values[javadoc.Documented.Index]
	if a.Project.Files() < 2 || v.Total < fewestPublic || v.Steady() {
		return a.ofFindings(MissingDocs, a.Found(javadoc.Missing), each)
	}
	var step *Step
	most, number := 0, -1
	for i := range a.Files {
		file := &a.Files[i]
		if number += measure.OneIf(file.Skipped == nil); file.Skipped != nil || slices.Contains(file.Disabled, javadoc.Missing.ID) {
			continue
		}
		if lines := javadoc.Undocumented(a.Project.Project.Aggregate(), number); len(lines) > most {
			step, most = &Step{Kind: MissingDocs, Path: file.Path, Line: lines[0], Last: lines[0], worth: diminishing(v.Total-v.Count, each)}, len(lines)
		}
	}
	return step
}

func (a *Advice) commentedCode() *Step {
	step := a.ofFindings(CommentedCode, a.Found(comments.Rule), 1)
	if step != nil {
		step.worth = diminishing(LinesOf(step.Findings), 1)
	}
	return step
}

// layout is the step of the findings that one fix-all removes.
func (a *Advice) layout() *Step {
	var lists [][]*Finding
	for _, rule := range style.Rules {
		if rule.Fix != "" {
			lists = append(lists, a.Found(rule))
		}
	}
	fixable := slices.DeleteFunc(slices.Concat(lists...), func(f *Finding) bool { return !f.Fixable() })
	return a.ofFindings(Layout, fixable, 1)
}

func (a *Advice) naming() *Step { return a.ofFindings(Naming, a.Found(names.Rule), 1.5) }
