package lsp

import (
	"fmt"
	"path/filepath"

	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/profile/changes"
	"github.com/traitlens/traitlens/server/internal/project"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/markdown"
	"github.com/traitlens/traitlens/server/internal/render/page"
	"github.com/traitlens/traitlens/server/internal/workspace"
)

// This file assembles the profile that an editor shows in its panel, its window and its status bar.

type detailParams struct {
	documentParams
	Format  string `json:"format"`
	Line    *int   `json:"line"`
	Name    string `json:"name"`
	Project bool   `json:"project"`
}

type detail struct {
	Title   string      `json:"title"`
	Content string      `json:"content"`
	Method  *methodName `json:"method,omitzero"`
}

type methodName struct {
	Line int    `json:"line"`
	Name string `json:"name"`
}

// detail falls back on the file's profile where there is no such method or no project.
func (v *view) detail(params detailParams) (any, error) {
	live := v.live(params.Project)
	if live.Scope == render.WholeProject {
		live.History = v.History()
	} else if params.Format != "html" {
		live.SinceCommit = v.sinceCommit()
	}
	answer := detail{Title: render.Printable(live.Title)}
	if params.Line != nil {
		if method, found := v.method(*params.Line, params.Name); found {
			rated := v.rate(method)
			live.Method, answer.Method = &rated, &methodName{rated.Line - 1, method.Name}
		}
	}
	var err error
	switch {
	case params.Format == "html":
		answer.Content, err = page.Panel(live)
	case params.Format != "markdown" && params.Format != "":
		err = invalidParams(fmt.Errorf("no format %q; use markdown or html", params.Format))
	case live.Method != nil:
		answer.Title, answer.Content = render.Printable(live.Method.Name)+"()", markdown.MethodDetail(v.Profiler, *live.Method)
	default:
		answer.Content = markdown.Profile(live)
	}
	return answer, err
}

func (v *view) live(wholeProject bool) render.Live {
	live := render.Live{Revision: v.Revision, Notes: v.notes(), OpenName: v.name}
	live.Open = profile.Measured{Path: v.FindingOptions.Path, Result: v.Result}
	if wholeProject && v.Project != nil {
		live.Title, live.ID, live.Profile, live.Scope = filepath.Base(v.Root), v.Root, v.Project, render.WholeProject
		reread := v.RereadProject()
		if live.Files, live.Advice = reread.Files, reread.Advice; live.Advice != nil && v.settings.findings {
			live.Findings = render.FindingsOf(live.Advice.Files)
		}
		return live
	}
	if wholeProject && !v.Gone {
		live.Notes = append(live.Notes, render.Remark{Text: render.NoProject})
	}
	live.Title, live.ID, live.Profile, live.Moved, live.Advice = v.name, v.uri, v.Profile(), v.Moved(), v.Advice()
	live.Files = []profile.Measured{{Result: v.Result}}
	if v.Project != nil {
		live.Scope = render.FileOfProject
	}
	if v.showsFindings() {
		live.Findings = []render.Remark{}
		lines := v.mapper().text
		for _, finding := range v.Findings() {
			place := render.Place{Line: lines.LineOf(finding.Span.Start) + 1}
			live.Findings = append(live.Findings, render.Remark{Text: render.Printable(finding.Message), Place: place})
		}
	}
	return live
}

// notes gives what a reader must know to take the figures rightly.
func (v *view) notes() (notes []render.Remark) {
	for _, mistake := range v.Config.Mistakes {
		notes = append(notes, render.Remark{Text: render.Mistake(mistake.Key, mistake.Problem), Place: placeOf(mistake)})
	}
	if v.Result.Broken {
		line := v.mapper().text.LineOf(v.Result.Text.LineStart(v.Result.UnreadLine()-1)) + 1
		notes = append(notes, render.Remark{Text: render.Unread, Place: render.Place{Line: line}})
	}
	if v.Gone {
		notes = append(notes, render.Remark{Text: render.NotOnDisk})
	}
	if leavesOutStarter(v.Measurement) {
		notes = append(notes, render.Remark{Text: render.StarterLeftOut})
	}
	return notes
}

func placeOf(mistake *project.ConfigError) render.Place {
	return render.Place{Path: mistake.Path, Line: mistake.Line}
}

func leavesOutStarter(m workspace.Measurement) bool {
	return m.Config.Starter != nil && m.Result.Skipped == nil
}

// sinceCommit is nil where findings are not shown, as it is mostly about them.
func (v *view) sinceCommit() *changes.Changes {
	if !v.showsFindings() {
		return nil
	}
	return v.SinceCommit()
}

func (v *view) profileHover(committed *changes.Changes) string {
	return markdown.WithNotes(v.notes(), markdown.WithSteps(v.Advice(), markdown.ProfileHover(v.Profile(), v.Moved(), committed)))
}

func (v *view) status(documentParams) (any, error) {
	return map[string]string{"text": render.StatusBar(v.Profile(), len(v.findings()), len(v.Config.Mistakes)), "tooltip": v.profileHover(nil)}, nil
}
