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
		Purpose: "This page names no student, and holds no student's source or traits. It is for planning lessons, not for grading.",
	}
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

func (view *classView) addShares() {
	count := func(label string, n int) shareRow {
		return shareRow{Label: render.Capital(label), Count: outOf(n, view.Summary), Width: percent(float64(n) / float64(view.Submissions))}
	}
	for _, finding := range view.Summary.Findings() {
		row := count(strings.TrimSuffix(finding.Rule.About, "."), finding.Submissions)
		row.About = prose("`" + finding.Rule.ID + "` · " + render.Plural(finding.Places, "place") + " in all")
		view.Findings = append(view.Findings, row)
	}
	for _, habit := range view.Summary.Habits() {
		group := topic[shareRow]{Name: habitName(habit.Of)}
		for _, variant := range habit.Variants {
			group.Rows = append(group.Rows, count(variant.Kind, variant.N))
		}
		if habit.Unsteady > 0 {
			row := count("shows no steady habit", habit.Unsteady)
			row.Faint = true
			group.Rows = append(group.Rows, row)
		}
		view.Habits = append(view.Habits, group)
	}
}

func habitName(habit *measure.Habit) string { return strings.ReplaceAll(habit.ID, "-", " ") }

type lesson struct {
	Count, Title string
	Why          template.HTML
	Feature      string
}

func lessons(s *class.Summary) (all []lesson) {
	picked := s.Lessons()
	for _, finding := range picked.Findings {
		why := finding.Rule.About + " The class has " + render.Plural(finding.Places, "such place") + "."
		all = append(all, lesson{outOf(finding.Submissions, s), "have " + finding.Rule.ID + " findings", prose(why), finding.Rule.Feature.ID})
	}
	for _, split := range picked.Splits {
		title, why := "have no steady habit of ", "Have each choose a way and keep to it."
		if split.Dissenters() > split.Unsteady {
			title, why = "differ from the rest in ", "The usual submission "+split.Variants[0].Kind+". Have the room weigh the ways."
		}
		all = append(all, lesson{outOf(split.Dissenters(), s), title + habitName(split.Of), prose(why), split.Of.Feature.ID})
	}
	for _, shared := range picked.Sides {
		f := shared.Feature
		inputs, _ := s.Distribution(f)
		why := "The median is " + render.Input(f, quantiles(inputs).At(0.5)) + ". Ask whether that comes from the task, the course or the students."
		all = append(all, lesson{outOf(shared.Submissions, s), "stand out from the cohort: " + render.Side(f, shared.High), prose(why), f.ID})
	}
	return all
}

// distribution is a feature over the class, drawn above the cohort's.
type distribution struct {
	Title, About, Medians string
	Histogram             *histogram
	Class                 string
}

func newDistribution(f *measure.Feature, inputs []float64, peers cohort.Quantiles) distribution {
	d := distribution{Title: render.Capital(f.Title), About: strings.ReplaceAll(f.About, "`", ""), Medians: medians(f, inputs, peers)}
	if peers == nil {
		return d
	}
	if s := newStops(f, peers, quantiles(inputs)); s != nil {
		ours, theirs := s.exactShares(inputs), s.shares(peers)
		tallest := max(slices.Max(ours), slices.Max(theirs))
		d.Histogram, d.Class = newHistogram(f, s, bars(theirs, tallest, down)), bars(ours, tallest, up)
	}
	return d
}

// quantiles reads sorted values as quantiles, of which there are at least two.
func quantiles(sorted []float64) cohort.Quantiles {
	if len(sorted) == 1 {
		return cohort.Quantiles{sorted[0], sorted[0]}
	}
	return sorted
}

func medians(f *measure.Feature, inputs []float64, peers cohort.Quantiles) string {
	ours := quantiles(inputs).At(0.5)
	if peers == nil {
		return "median " + render.Input(f, ours)
	}
	return "median " + render.Figure(f, ours) + " · cohort " + render.Figure(f, peers.At(0.5))
}
