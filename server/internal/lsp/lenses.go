package lsp

import (
	"iter"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/render"
)

// lens is one line of text on a declaration, shown as a code lens or as an inlay hint.
type lens struct {
	on      source.Span
	title   protocol.LSPAny // encoded
	subject subject
}

// subject is what a lens is about.
type subject int

const (
	aboutFile subject = iota
	aboutProject
	aboutMethod
)

// lenses yields the profile's, which stand on the first type, and then the methods'.
func (s *server) lenses(d *document, result *analysis.Result) iter.Seq[lens] {
	return func(yield func(lens) bool) {
		p, head := s.profiler(d).File(result), profilePlace(result)
		heading := []lens{{head, encode(protocol.String(render.ProfileLens(p))), aboutFile}}
		if movers := render.MoversLens(p); movers != "" {
			heading = append(heading, lens{head, encode(protocol.String(movers)), aboutFile})
		}
		if s.projectProfile(d) != nil {
			heading = append(heading, lens{head, d.project.title, aboutProject})
		}
		for _, l := range heading {
			if !yield(l) {
				return
			}
		}
		if !s.settings.methodLenses {
			return
		}
		d.titles.prepare(s.model(), len(result.Declarations))
		for i := range result.Declarations {
			method := &result.Declarations[i]
			if !method.IsType && !method.Accessor && !yield(lens{method.NameSpan, d.titles.of(method), aboutMethod}) {
				return
			}
		}
	}
}

// profilePlace is the first type's name or, in a compact source file or a snippet, the start of the text.
func profilePlace(result *analysis.Result) source.Span {
	if len(result.Declarations) > 0 && result.Declarations[0].IsType {
		return result.Declarations[0].NameSpan
	}
	return source.Span{}
}

// methodTitles keeps encoded titles by all that they are made from, so a keystroke words only the method it changed.
type methodTitles struct {
	model   *model.Model
	encoded map[methodFigures]protocol.LSPAny
}

type methodFigures struct {
	lines, nesting, complexity int
	copyOf                     string
}

func (t *methodTitles) prepare(m *model.Model, methods int) {
	if t.model != m || len(t.encoded) > 2*methods+100 {
		t.model, t.encoded = m, map[methodFigures]protocol.LSPAny{}
	}
}

func (t *methodTitles) of(method *analysis.Declaration) protocol.LSPAny {
	figures := methodFigures{method.Lines, method.Nesting, method.Complexity, method.CopyOf}
	title, known := t.encoded[figures]
	if !known {
		title = encode(protocol.String(render.MethodLens(t.model, *method)))
		t.encoded[figures] = title
	}
	return title
}

func (s *server) codeLens(d *document, _ documentParams) (any, error) {
	if !s.settings.lenses {
		return encoded("[]"), nil
	}
	s.lensBuffer = s.appendLenses(s.lensBuffer[:0], d)
	d.shown = xxhash.Sum64(s.lensBuffer)
	return encoded(s.lensBuffer), nil
}

// appendLenses writes []protocol.CodeLens by hand. A long file has thousands on every key,
// and building each as a value would cost more than all of the analysis.
func (s *server) appendLenses(out []byte, d *document) []byte {
	result := s.measure(d)
	positions := s.client.mapper(result.Text, d.loneCR)
	command := describeCommand
	if s.client.plugin {
		command = showProfileCommand
	}
	call := `,"command":"` + command + `","arguments":[` + string(encode(protocol.String(d.uri)))
	out = append(out, '[')
	for l := range s.lenses(d, result) {
		r := positions.rangeOf(l.on)
		out = appendPosition(append(out, `{"range":{"start":`...), r.Start)
		out = appendPosition(append(out, `,"end":`...), r.End)
		out = append(append(append(out, `},"command":{"title":`...), l.title...), call...)
		switch l.subject {
		case aboutMethod:
			out = strconv.AppendUint(append(out, ','), uint64(r.Start.Line), 10)
		case aboutProject:
			out = append(out, `,"`+projectArgument+`"`...)
		}
		out = append(out, `]}},`...)
	}
	out[len(out)-1] = ']' // there is always the profile's lens
	return out
}

func appendPosition(out []byte, p protocol.Position) []byte {
	out = strconv.AppendUint(append(out, `{"line":`...), uint64(p.Line), 10)
	out = strconv.AppendUint(append(out, `,"character":`...), uint64(p.Character), 10)
	return append(out, '}')
}

type rangeParams struct {
	documentParams
	Range protocol.Range `json:"range"`
}

type inlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       protocol.LSPAny   `json:"label"`
	PaddingLeft bool              `json:"paddingLeft"`
}

// joinEncoded makes one JSON string of two.
func joinEncoded(a, b protocol.LSPAny) protocol.LSPAny {
	return slices.Concat(a[:len(a)-1], []byte(" | "), b[1:])
}

// inlayHints gives the text of a line's lenses at its end, as one hint: Helix runs several together.
func (s *server) inlayHints(d *document, params rangeParams) (any, error) {
	hints := []inlayHint{}
	if !s.settings.inlayHints {
		return hints, nil
	}
	result := s.measure(d)
	positions := s.client.mapper(result.Text, d.loneCR)
	for l := range s.lenses(d, result) {
		line := positions.text.LineOf(l.on.Start)
		if line < int(params.Range.Start.Line) || line > int(params.Range.End.Line) {
			continue
		}
		if last := len(hints) - 1; last >= 0 && int(hints[last].Position.Line) == line {
			hints[last].Label = joinEncoded(hints[last].Label, l.title)
		} else {
			hints = append(hints, inlayHint{positions.position(positions.text.Line(line).End), l.title, true})
		}
	}
	return hints, nil
}
