package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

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

func newRestyleView(r profile.Restyle, source *sourceView) restyleView {
	manyFiles := len(source.byPath) > 1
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
	view.Diff, view.Cut = diff(r.Diffs, source)
	return view
}

type diffLine struct {
	Kind, Text string
	Place      *render.Place // where a hunk starts, if that is on the page
}

const mostDiffColumns = 400

func diff(files []profile.FileDiff, source *sourceView) (lines []diffLine, cut bool) {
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
				start := render.Place{Path: file.Path}
				_, _ = fmt.Sscanf(line, "@@ -%d", &start.Line) // every hunk starts so
				lines = append(lines, diffLine{"place", start.String(), source.link(start.Path, start.Line)})
			case '+':
				lines = append(lines, diffLine{Kind: "added", Text: text})
			case '-':
				lines = append(lines, diffLine{Kind: "removed", Text: text})
			case ' ':
				lines = append(lines, diffLine{Text: text})
			}
		}
	}
	return lines, false
}
