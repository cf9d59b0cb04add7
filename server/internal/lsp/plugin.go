package lsp

import (
	"fmt"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/render/markdown"
)

// This file has the commands and requests of docs/protocol.md.

const (
	showProfileCommand = "traitlens.showProfile"
	restyleCommand     = "traitlens.restyle"
	describeCommand    = "traitlens.describe"
	applyCommand       = "traitlens.apply"
	projectArgument    = "project"
)

type commandParams struct {
	Command   string `json:"command"`
	Arguments []any  `json:"arguments"`
}

func (s *server) executeCommand(params commandParams) (any, error) {
	arguments := append(params.Arguments, nil, nil)
	switch params.Command {
	case describeCommand:
		return s.describe(arguments)
	case applyCommand:
		return s.applyAction(encode(arguments[0]))
	}
	return nil, invalidParams(fmt.Errorf("no command %q", params.Command))
}

// describe answers a click on a lens in a client that has no panel.
func (s *server) describe(arguments []any) (any, error) {
	uri, _ := arguments[0].(string)
	d := s.documents[uri]
	if d == nil {
		return nil, invalidParams(errNotOpen)
	}
	v := d.currentView()
	message := render.Describe(v.Profile())
	if line, ok := arguments[1].(float64); ok {
		if method, found := v.method(int(line), ""); found {
			message = render.DescribeMethod(v.Profiler, v.rate(method))
		}
	} else if arguments[1] == projectArgument && v.Project != nil {
		message = render.Describe(v.Project)
	}
	go s.show(protocol.MessageTypeInfo, message)
	return nil, nil
}

type placesParams struct {
	documentParams
	Feature string `json:"feature"`
	Project bool   `json:"project"`
}

func (v *view) places(params placesParams) (any, error) {
	f := style.Catalogue.Feature(params.Feature)
	if f == nil {
		return nil, invalidParams(fmt.Errorf("no feature %q", params.Feature))
	}
	var project *analysis.Project
	if params.Project && v.Project != nil {
		project = v.Project.Project
	}
	ranges, positions := []protocol.Range{}, v.mapper()
	for _, place := range v.Result.PlacesIn(nil, f, project, v.FindingOptions.Path) {
		ranges = append(ranges, positions.rangeOf(place.Span))
	}
	return ranges, nil
}

func (v *view) restyles(documentParams) (any, error) {
	restyles := make([]map[string]string, len(style.Restyles))
	for i, restyle := range style.Restyles {
		restyles[i] = map[string]string{"habit": restyle.Habit, "way": restyle.Variant, "title": restyle.Title}
	}
	return restyles, nil
}

type previewParams struct {
	documentParams
	Habit   string `json:"habit"`
	Variant string `json:"way"`
}

type preview struct {
	title, markdown, diff, text string
	edit                        *protocol.WorkspaceEdit
}

// encode takes all its room at once, as a preview holds its file three times.
func (p preview) encode() (encoded, error) {
	out := make([]byte, 0, len(p.markdown)+(len(p.diff)+2*len(p.text))*9/8)
	out = appendString(append(out, `{"title":`...), p.title)
	out = appendString(append(out, `,"markdown":`...), p.markdown)
	out = appendString(append(out, `,"diff":`...), p.diff)
	out = appendString(append(out, `,"text":`...), p.text)
	out, err := protocol.AppendMarshal(append(out, `,"edit":`...), p.edit)
	return append(out, '}'), err
}

func (v *view) previewRestyle(params previewParams) (any, error) {
	restyle, err := analysis.ParseRestyle(params.Habit + "=" + params.Variant)
	if err != nil {
		return nil, invalidParams(err)
	}
	text := v.Result.Text.Bytes()
	leftAlone := func(why error) (any, error) {
		return preview{title: restyle.Title, markdown: markdown.LeftAlone(why), text: string(text)}.encode()
	}
	if v.Result.Skipped != nil {
		return leftAlone(v.Result.Skipped)
	}
	restyled, err := v.Profiler.Preview(v.Result, v.Options, restyle)
	if err != nil {
		return leftAlone(err)
	}
	answer := preview{title: restyle.Title, markdown: markdown.Preview(restyled), text: string(restyled.Text)}
	if restyled.Changed() {
		answer.diff = restyled.Diff(v.name)
		if v.editable {
			answer.edit = v.workspaceEdit(source.Difference(text, restyled.Text))
		}
	}
	return answer.encode()
}
