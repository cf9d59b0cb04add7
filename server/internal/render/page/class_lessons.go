package page

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/render"
)

// lesson is one thing to teach: how many it concerns, why, and code to show.
type lesson struct {
	ID, Count, Title, Facts string
	Shares                  []shareRow
	Verdict, Why, NoExcerpt string
	Ours, Theirs            []sample
}

type sample struct {
	Kind, Caption string
	Lines         []sampleLine
}

type sampleLine struct {
	Code   template.HTML
	Marked bool
}

func lessons(s *class.Summary) (all []lesson) {
	picked := s.Lessons()
	for _, finding := range picked.Findings {
		rule := finding.Rule
		l := lesson{ID: rule.ID, Count: outOf(finding.Submissions, s), Title: "have " + rule.ID + " findings"}
		l.Facts = rule.About + " The class has " + render.Plural(finding.Places, "such place") + "."
		all = append(all, l.taught(rule.Rationale, s, class.Subject{Rule: rule}))
	}
	for _, split := range picked.Splits {
		if i := slices.IndexFunc(all, func(l lesson) bool { return l.ID == split.Of.ID }); i >= 0 {
			all[i].Facts, all[i].Shares = all[i].Facts+" Its habits differ too:", habitRows(split, s)
		} else {
			all = append(all, splitLesson(split, s).taught(split.Rule().Rationale, s, class.Subject{Rule: split.Rule()}))
		}
	}
	for _, shared := range picked.Sides {
		f, end := shared.Feature, "lowest"
		if shared.High {
			end = "highest"
		}
		inputs, _ := s.Distribution(f)
		l := lesson{ID: f.ID, Count: outOf(shared.Submissions, s), Title: "stand apart from the cohort: " + render.Side(f, shared.High)}
		l.Facts = fmt.Sprintf("In %s they rank with the cohort's %s %d%%. The class's median is %s. Ask whether that comes from the task, the course or the students.",
			f.Title, end, class.OuterPercent, render.Input(f, inputs.At(0.5)))
		all = append(all, l.taught(f.Rationale, s, class.Subject{Feature: f}))
	}
	return all
}

// splitLesson leads with the larger of two groups: those who mix the variants, and those who keep to a rarer one.
func splitLesson(split class.Habit, s *class.Summary) lesson {
	l := lesson{ID: split.Of.ID, Shares: habitRows(split, s)}
	if others := split.Dissenters() - split.Unsteady; others > split.Unsteady {
		l.Count, l.Title = outOf(others, s), "keep to a rarer way of "+habitName(split.Of)
		l.Facts = "Have the room weigh the ways, and agree on one."
	} else {
		l.Count, l.Title = outOf(split.Unsteady, s), "mix the ways of "+habitName(split.Of)
		l.Facts = "Have each choose a way and keep to it."
	}
	return l
}

// taught adds the reason, our example, and any excerpts on the subject.
func (l lesson) taught(r *measure.Rationale, s *class.Summary, subject class.Subject) lesson {
	verdict, before, after := render.RationaleHeadings(r)
	l.Verdict, l.Why = verdict, r.Why
	l.Ours = []sample{newSample("before", before, r.Before, linesNotIn(r.Before, r.After)), newSample("after", after, r.After, linesNotIn(r.After, r.Before))}
	for _, excerpt := range s.Excerpts(subject) {
		caption := "From a submission"
		if against := excerpt.Against; against.OfCourse {
			caption += ", where the course's style " + against.Words
		} else if against.Words != "" {
			caption += ", where the habit " + against.Words
		}
		l.Theirs = append(l.Theirs, newSample("excerpt", caption, excerpt.Text, excerpt.Marked))
	}
	if s.HasExcerpts() && subject.InComments() {
		l.NoExcerpt = "It has no excerpts, as the page shows no student's comments."
	}
	return l
}

func newSample(kind, caption, code string, marked []bool) sample {
	s := sample{Kind: kind, Caption: caption}
	for i, line := range highlight(source.New([]byte(code))) {
		s.Lines = append(s.Lines, sampleLine{line, marked[i]})
	}
	return s
}

// linesNotIn marks the lines of a text that the other lacks, unless that is most of them.
func linesNotIn(text, other string) []bool {
	lines, others := strings.Split(text, "\n"), strings.Split(other, "\n")
	marked, count := make([]bool, len(lines)), 0
	for i, line := range lines {
		marked[i] = !slices.Contains(others, line)
		count += measure.OneIf(marked[i])
	}
	if 2*count > len(lines) {
		clear(marked)
	}
	return marked
}
