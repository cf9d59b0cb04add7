package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/history"
	"github.com/traitlens/traitlens/server/internal/render"
)

// Report renders the panel's page with the restyles, the findings, the source and any history.
func Report(study *profile.Study, past *history.History) (string, error) {
	view := &reportView{profileView: newProfileView(study.Title, study.Profile), sourceView: newSourceView(study.Files), Unchanged: render.Unchanged}
	view.History = newHistoryView(past)
	view.Advice = render.NextSteps(study.Advice)
	for _, topic := range view.Topics {
		for _, habit := range topic.Rows {
			habit.Places = view.places(style.Catalogue.Feature(habit.ID))
		}
	}
	for _, restyle := range study.Restyles {
		if restyle.Changed == 0 && restyle.Refused == nil {
			view.Idle = append(view.Idle, restyle.Style.Title)
		} else {
			view.Restyles = append(view.Restyles, newRestyleView(restyle, len(study.Files) > 1))
		}
	}
	return execute("report", view.Title, view)
}

type reportView struct {
	*profileView
	*sourceView
	History   *historyView
	Advice    *render.Advice
	Restyles  []restyleView
	Idle      []string // the restyles that find nothing to do
	Unchanged string
}

type restyleView struct {
	*changeView
	Title, Setting, Gist string
	Refusal              string
	Bars                 []changedBar
	Ticks                []tick
	Diff                 []diffLine
	Cut                  bool
}

type changedBar struct {
	traitBar
	Move, Change string
}

func newRestyleView(r profile.Restyle, manyFiles bool) restyleView {
	view := restyleView{changeView: newChangeView(r.Comparison), Title: r.Style.Title, Setting: r.Style.Habit + "=" + r.Style.Variant}
	if r.Refused != nil {
		view.Refusal = render.LeftAlone(r.Refused[0])
		if manyFiles {
			view.Refusal = render.Plural(len(r.Refused), "file") + " left as written. " + view.Refusal
		}
	}
	if r.Changed == 0 {
		return view
	}
	view.Gist = "no feature moves"
	if view.Features != nil {
		own := max(slices.IndexFunc(view.Features, func(f changedFeature) bool { return f.ID == r.Style.Habit }), 0)
		view.Gist = view.Features[own].Title + " " + view.Features[own].Change
	}
	if manyFiles {
		view.Gist += " · " + render.Plural(r.Changed, "file")
	}
	if r.Traits != nil {
		s := traitScale(r.After.TraitModel())
		view.Ticks = ticks(s)
		for _, change := range r.Traits {
			bar := changedBar{newTraitBar(change.After, s), render.TraitMove(change), render.TraitChange(change)}
			bar.FromX = s.at(change.Before.Score)
			view.Bars = append(view.Bars, bar)
		}
	}
	view.Diff, view.Cut = diff(r.Diffs)
	return view
}

type diffLine struct{ Kind, Text string }

const mostDiffColumns = 400

func diff(files []profile.FileDiff) (lines []diffLine, cut bool) {
	for _, file := range files {
		for line := range strings.Lines(file.Hunks) {
			if len(lines) == profile.MostDiffLines {
				return lines, true
			}
			// A tab is drawn, or a change from spaces to tabs would look like none.
			text := render.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "→   "))
			if short := fmt.Sprintf("%.*s", mostDiffColumns, text); short != text {
				text = short + "…"
			}
			switch line[0] {
			case '@':
				lines = append(lines, diffLine{"place", text + " " + render.Printable(file.Path)})
			case '+':
				lines = append(lines, diffLine{"added", text})
			case '-':
				lines = append(lines, diffLine{"removed", text})
			case ' ':
				lines = append(lines, diffLine{"", text})
			}
		}
	}
	return lines, false
}

// ruleCount is how often a rule fired.
type ruleCount struct {
	*measure.Rule
	Count int
}

func countRules(files []profile.StudiedFile) (counts []ruleCount) {
	byRule := map[*measure.Rule]int{}
	for _, file := range files {
		for _, finding := range file.Findings {
			byRule[finding.Rule]++
		}
	}
	for _, rule := range style.Rules {
		if byRule[rule] > 0 {
			counts = append(counts, ruleCount{rule, byRule[rule]})
		}
	}
	slices.SortStableFunc(counts, func(a, b ruleCount) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}
