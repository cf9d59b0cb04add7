package page

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/profile/class"
	"github.com/traitlens/traitlens/server/internal/render"
)

// Class renders the report on a class of at least one submission. starter says whether starter code was left out.
func Class(s *class.Summary, starter bool) (string, error) {
	view := &classView{
		Summary: s, Starter: starter, Cohort: render.Cohort(s.Cohort), Lessons: lessons(s),
		SubmissionReasons: class.Ranked(s.SubmissionsLeftOut), FileReasons: class.Ranked(s.FilesLeftOut),
		Effects: newEffectsView(s), Purpose: "This page names no student, and holds no student's source or traits.",
	}
	if s.HasExcerpts() {
		view.Purpose = "This page names no student and shows no traits. An excerpt has no comment or string, and only names that are common in the class," +
			" but its author may still know it."
	}
	view.Purpose += " It is for planning lessons, not for grading."
	view.addShares()
	var unobserved []string
	for _, f := range style.Features {
		if inputs, peers := s.Distribution(f); inputs != nil {
			view.Topics = underTopic(view.Topics, f, newDistribution(f, inputs, peers))
		} else if !f.ProjectOnly {
			unobserved = append(unobserved, f.Title)
		}
	}
	view.Unobserved = strings.Join(unobserved, ", ")
	return execute("class", "The class's habits", view)
}

type classView struct {
	*class.Summary
	Starter                        bool
	Lessons                        []lesson
	Effects                        *effectsView
	Findings                       []shareRow
	Habits                         []topic[shareRow]
	Topics                         []topic[distribution]
	SubmissionReasons, FileReasons []class.Count
	Cohort, Unobserved, Purpose    string
}

// shareRow is a number of submissions, drawn as a share of all.
type shareRow struct {
	Label, Count, Width string
	About               template.HTML
	Faint               bool
}

func outOf(n int, s *class.Summary) string { return fmt.Sprintf("%d of %d", n, s.Submissions) }

func newShareRow(label string, n int, s *class.Summary) shareRow {
	return shareRow{Label: render.Capital(label), Count: outOf(n, s), Width: percent(float64(n) / float64(s.Submissions))}
}

func (view *classView) addShares() {
	for _, finding := range view.Summary.Findings() {
		row := newShareRow(strings.TrimSuffix(finding.Rule.About, "."), finding.Submissions, view.Summary)
		row.About = prose("`" + finding.Rule.ID + "` · " + render.Plural(finding.Places, "place") + " in all")
		view.Findings = append(view.Findings, row)
	}
	for _, habit := range view.Summary.Habits() {
		view.Habits = append(view.Habits, topic[shareRow]{Name: habitName(habit.Of), Rows: habitRows(habit, view.Summary)})
	}
}

// habitRows has every submission in one row.
func habitRows(habit class.Habit, s *class.Summary) (rows []shareRow) {
	for _, variant := range habit.Variants {
		rows = append(rows, newShareRow(variant.Kind, variant.N, s))
	}
	for _, rest := range []class.Count{{Kind: "mixes the ways", N: habit.Unsteady}, {Kind: "has too few places to tell", N: habit.Untold}} {
		if row := newShareRow(rest.Kind, rest.N, s); rest.N > 0 {
			row.Faint = true
			rows = append(rows, row)
		}
	}
	return rows
}

func habitName(habit *measure.Habit) string { return strings.ReplaceAll(habit.ID, "-", " ") }

// distribution is a feature over the class, drawn above the cohort's.
type distribution struct {
	ID, Title, About, Medians string
	Histogram                 *histogram
	Class                     string
}

func newDistribution(f *measure.Feature, inputs, peers cohort.Quantiles) distribution {
	d := distribution{ID: f.ID, Title: render.Capital(f.Title), About: strings.ReplaceAll(f.About, "`", ""), Medians: medians(f, inputs, peers)}
	if peers == nil {
		return d
	}
	if s := newStops(f, peers, inputs); s != nil {
		ours, theirs := s.exactShares(inputs), s.shares(peers)
		tallest := max(slices.Max(ours), slices.Max(theirs))
		d.Histogram, d.Class = newHistogram(f, s, bars(theirs, tallest, down)), bars(ours, tallest, up)
	}
	return d
}

func medians(f *measure.Feature, inputs, peers cohort.Quantiles) string {
	ours := inputs.At(0.5)
	if peers == nil {
		return "median " + render.Input(f, ours)
	}
	return "median " + render.Figure(f, ours) + " · cohort " + render.Figure(f, peers.At(0.5))
}
