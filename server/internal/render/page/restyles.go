package page

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

type restyleView struct {
	*changeView
	Title, Setting, Gist string
	Refusal              string
	Bars                 []changedBar
	Ticks                []tick
	Diff                 []hunk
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

type hunk struct {
	Start string
	Place *render.Place // where it starts, if that is on the page
	Lines template.HTML
}

const mostDiffColumns = 400

var diffClasses = map[byte]string{'+': "added", '-': "removed", ' ': ""}

func diff(files []profile.FileDiff, source *sourceView) (hunks []hunk, cut bool) {
	var lines strings.Builder
	room := profile.MostDiffLines
	for _, file := range files {
		for line := range strings.Lines(file.Hunks) {
			if room == 0 {
				return hunks, true
			}
			if line[0] == '@' {
				start := render.Place{Path: file.Path}
				_, _ = fmt.Sscanf(line, "@@ -%d", &start.Line) // every hunk starts so
				hunks, lines, room = append(hunks, hunk{Start: start.String(), Place: source.link(start.Path, start.Line)}), strings.Builder{}, room-1
			} else if class, isCode := diffClasses[line[0]]; isCode {
				writeAll(&lines, `<div class="`, class, `">`, template.HTMLEscapeString(diffText(line)), "</div>")
				hunks[len(hunks)-1].Lines, room = template.HTML(lines.String()), room-1
			}
		}
	}
	return hunks, false
}

// diffText draws a tab, or a change from spaces to tabs would look like none.
func diffText(line string) string {
	text := render.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "→   "))
	if utf8.RuneCountInString(text) > mostDiffColumns {
		return fmt.Sprintf("%.*s…", mostDiffColumns, text)
	}
	return text
}
