package page

import (
	"bytes"
	"cmp"
	"html/template"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// These keep the report on a large project quick to open.
const (
	mostSourceLines  = 20_000
	mostExcerptLines = 300
)

// sourceView is the files of a report, with their findings. Nil stands for an editor, which shows every line.
type sourceView struct {
	Listings []*listing
	Cut      int      // files that found no room, but for excerpts
	Skipped  []string // each with its reason

	byPath map[string]*listing
}

type listing struct {
	profile.StudiedFile
	Title, Gist string
	Open        bool
	Misread     bool // some bytes were no text in the encoding that was used
	Runs        []lineRun

	excerpt map[int]bool // the lines that are shown; nil if all are
}

// lineRun is the items of some lines, of which only the last has findings and is left open for them.
// A template would spend longer on each line than all its measuring takes.
type lineRun struct {
	Items    template.HTML
	Findings []findingView
}

type findingView struct {
	Rule, Message string
	First         *render.Place // a copy's first occurrence
}

// newSourceView gives room to the files with the most findings, and always to one. Call quote as needed, and then fill.
func newSourceView(files []profile.StudiedFile) *sourceView {
	view := &sourceView{byPath: map[string]*listing{}}
	for _, file := range files {
		if file.Skipped != nil {
			view.Skipped = append(view.Skipped, render.Printable(file.Path+": "+file.Skipped.Error()))
			continue
		}
		l := &listing{StudiedFile: file, Title: render.Printable(file.Path)}
		view.Listings, view.byPath[file.Path] = append(view.Listings, l), l
	}
	lines := 0
	for _, l := range slices.SortedStableFunc(slices.Values(view.Listings), func(a, b *listing) int { return cmp.Compare(len(b.Findings), len(a.Findings)) }) {
		if lines == 0 || lines+l.Text.Lines() <= mostSourceLines {
			lines += l.Text.Lines()
		} else {
			l.excerpt = map[int]bool{}
			view.Cut++
		}
	}
	return view
}

// files puts those that are shown whole first, as a list of places can be cut.
func (view *sourceView) files() []profile.Measured {
	var whole, cut []profile.Measured
	for _, l := range view.Listings {
		if l.excerpt == nil {
			whole = append(whole, l.Measured)
		} else {
			cut = append(cut, l.Measured)
		}
	}
	return append(whole, cut...)
}

// quote puts lines on the page, even if their file found no room.
func (view *sourceView) quote(lines profile.Lines) {
	if view == nil {
		return
	}
	if l := view.byPath[lines.Path]; l != nil && l.excerpt != nil {
		for line := lines.Line; line <= min(max(lines.Line, lines.Last), lines.Line+mostExcerptLines); line++ {
			l.excerpt[line] = true
		}
	}
}

// quotedPlaces is how many of a list stand beside its figure. The script knows it too.
const quotedPlaces = 3

// quoteFirst quotes the start of a list, so that every figure leads to code.
func (view *sourceView) quoteFirst(places []profile.Place) {
	for _, place := range places[:min(len(places), quotedPlaces)] {
		if view.quote(place.Lines); place.Original != nil {
			view.quote(*place.Original)
		}
	}
}

// shows reports whether a run's first line is on the page. One without a path lies in the page's one file.
func (view *sourceView) shows(lines profile.Lines) bool {
	if view == nil {
		return true
	}
	l := view.byPath[lines.Path]
	return lines.Path == "" || l != nil && (l.excerpt == nil || l.excerpt[lines.Line])
}

// link gives a line's place, or nil if it is not on the page.
func (view *sourceView) link(path string, line int) *render.Place {
	if !view.shows(profile.Lines{Path: path, Line: line}) {
		return nil
	}
	return &render.Place{Path: path, Line: line}
}

// fill writes out the listings.
func (view *sourceView) fill() {
	view.Listings = slices.DeleteFunc(view.Listings, func(l *listing) bool { return l.excerpt != nil && len(l.excerpt) == 0 })
	for _, l := range view.Listings {
		l.Open, l.Misread = len(view.Listings) == 1, bytes.ContainsRune(l.Text.Bytes(), unicode.ReplacementChar)
		l.Gist = render.Plural(len(l.Findings), "finding") + render.Separator + render.Plural(l.CodeLines, "code line")
		if l.excerpt != nil {
			l.Gist = "excerpts" + render.Separator + l.Gist
		}
		l.Runs = view.runsOf(l)
	}
}

func (view *sourceView) runsOf(l *listing) (runs []lineRun) {
	byLine := map[int][]findingView{}
	for _, finding := range l.Findings {
		shown := findingView{Rule: finding.Rule.ID, Message: render.Printable(finding.Message)}
		if first := finding.First; first != nil {
			shown.First = view.link(cmp.Or(first.Path, l.Path), first.Line)
		}
		byLine[finding.Line] = append(byLine[finding.Line], shown)
	}
	var items strings.Builder
	last := 0
	for number, code := range l.lines() {
		if items.Len() > 0 {
			items.WriteString("</li>")
		}
		class := ""
		if last > 0 && number > last+1 {
			class = ` class="after-gap"`
		}
		writeAll(&items, `<li value="`, strconv.Itoa(number), `"`, class, ">", string(code))
		if last = number; byLine[number] != nil {
			runs = append(runs, lineRun{template.HTML(items.String()), byLine[number]})
			items.Reset()
		}
	}
	if items.Len() > 0 {
		runs = append(runs, lineRun{Items: template.HTML(items.String())})
	}
	return runs
}

// lines gives those that are shown, by their numbers. It leaves an excerpt plain, as colours would cost a parse of the whole file.
func (l *listing) lines() iter.Seq2[int, template.HTML] {
	return func(yield func(int, template.HTML) bool) {
		if l.excerpt == nil {
			for i, code := range highlight(l.Text) {
				if !yield(i+1, code) {
					return
				}
			}
		}
		for _, number := range slices.Sorted(maps.Keys(l.excerpt)) {
			var html strings.Builder
			if writeCode(&html, string(l.Text.Slice(l.Text.Line(number-1))), ""); !yield(number, template.HTML(html.String())) {
				return
			}
		}
	}
}
