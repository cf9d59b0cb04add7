package page

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// mostSourceLines keeps the report on a large project quick to open.
const mostSourceLines = 20_000

// sourceView is the files of a report, with their findings.
type sourceView struct {
	Listings []*listing
	Rules    []ruleCount
	Unlisted int      // files that found no room
	Skipped  []string // each with its reason
}

type listing struct {
	profile.StudiedFile
	Title, Gist string
	Open        bool
	Lines       []sourceLine
	Flagged     []*sourceLine // those with findings
}

type sourceLine struct {
	Number   int
	Anchor   string // set where something links to it
	Code     template.HTML
	Findings []findingView
}

type findingView struct {
	Rule, Message string
	Anchor        string // of a copy's first occurrence
}

func newSourceView(files []profile.StudiedFile) *sourceView {
	view := &sourceView{Rules: countRules(files)}
	for _, file := range files {
		if file.Skipped != nil {
			view.Skipped = append(view.Skipped, render.Printable(file.Path+": "+file.Skipped.Error()))
		} else {
			view.Listings = append(view.Listings, &listing{StudiedFile: file, Title: render.Printable(file.Path)})
		}
	}
	view.fit()
	for _, l := range view.Listings {
		l.Open = len(view.Listings) == 1
		l.Gist = render.Plural(len(l.Findings), "finding") + " · " + render.Plural(l.CodeLines, "code line")
		for i, code := range highlight(l.Text) {
			l.Lines = append(l.Lines, sourceLine{Number: i + 1, Code: code})
		}
	}
	view.placeFindings()
	return view
}

// fit keeps the files with the most findings, as far as there is room. There is always room for one.
func (view *sourceView) fit() {
	byFindings := slices.Clone(view.Listings)
	slices.SortStableFunc(byFindings, func(a, b *listing) int { return cmp.Compare(len(b.Findings), len(a.Findings)) })
	kept, lines := map[*listing]bool{}, 0
	for _, l := range byFindings {
		if lines == 0 || lines+l.Text.Lines() <= mostSourceLines {
			kept[l], lines = true, lines+l.Text.Lines()
		}
	}
	view.Unlisted = len(view.Listings) - len(kept)
	view.Listings = slices.DeleteFunc(view.Listings, func(l *listing) bool { return !kept[l] })
}

func (view *sourceView) placeFindings() {
	for i, l := range view.Listings {
		for _, finding := range l.Findings {
			shown := findingView{Rule: finding.Rule.ID, Message: render.Printable(finding.Message)}
			if first := finding.First; first != nil {
				file := i
				if first.Path != "" {
					file = slices.IndexFunc(view.Listings, func(other *listing) bool { return other.Path == first.Path })
				}
				if file >= 0 {
					shown.Anchor = view.anchored(file, first.Line).Anchor
				}
			}
			line := view.anchored(i, finding.Line)
			if line.Findings == nil {
				l.Flagged = append(l.Flagged, line)
			}
			line.Findings = append(line.Findings, shown)
		}
	}
}

// anchored gives a line, ready to be linked to.
func (view *sourceView) anchored(file, number int) *sourceLine {
	line := &view.Listings[file].Lines[number-1]
	line.Anchor = fmt.Sprintf("line-%d-%d", file, number)
	return line
}

// places is the listed code that a feature counted.
type places struct {
	Count int
	Runs  string // JSON: a file's index, a first and a last line, for each run of lines
}

func (view *sourceView) places(f *measure.Feature) *places {
	count, runs := 0, []string{}
	for file, l := range view.Listings {
		spans := l.Places(f)
		count += len(spans)
		for i := 0; i < len(spans); {
			first := l.Text.LineOf(spans[i].Start)
			last := first
			for ; i < len(spans) && l.Text.LineOf(spans[i].Start) <= last+1; i++ {
				last = max(last, l.Text.LineOf(max(spans[i].End-1, spans[i].Start)))
			}
			runs = append(runs, fmt.Sprintf("[%d,%d,%d]", file, first+1, last+1))
		}
	}
	if count == 0 {
		return nil
	}
	return &places{count, "[" + strings.Join(runs, ",") + "]"}
}
