package lsp

import (
	"iter"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"
	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/workspace"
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

// lensEncoder words and encodes lenses. It keeps their titles, so a keystroke words only what it changed.
type lensEncoder struct {
	profiler profile.Profiler
	methods  map[methodFigures]protocol.LSPAny // by all that a title is made from

	project      *profile.Profile
	projectTitle protocol.LSPAny

	out []byte
}

type methodFigures struct {
	lines, nesting, complexity int
	copyOf                     string
}

// spareTitles is how many are kept beyond those that one document needs.
const spareTitles = 4096

// lenses yields the profile's, which stand on the first type, and then the methods'.
func (e *lensEncoder) lenses(m workspace.Measurement, withMethods bool) iter.Seq[lens] {
	return func(yield func(lens) bool) {
		p, head := m.Profiler.File(m.Result), profilePlace(m.Result)
		heading := []lens{{head, encode(protocol.String(render.ProfileLens(p))), aboutFile}}
		if movers := render.MoversLens(p); movers != "" {
			heading = append(heading, lens{head, encode(protocol.String(movers)), aboutFile})
		}
		if m.Project != nil {
			if m.Project != e.project {
				e.project, e.projectTitle = m.Project, encode(protocol.String(render.ProjectLens(m.Project)))
			}
			heading = append(heading, lens{head, e.projectTitle, aboutProject})
		}
		for _, l := range heading {
			if !yield(l) {
				return
			}
		}
		if !withMethods {
			return
		}
		if !e.profiler.SameCohortAndModels(m.Profiler) || len(e.methods) > len(m.Result.Declarations)+spareTitles {
			e.profiler, e.methods = m.Profiler, map[methodFigures]protocol.LSPAny{}
		}
		for i := range m.Result.Declarations {
			method := &m.Result.Declarations[i]
			if !method.IsType && !method.Accessor && !yield(lens{method.NameSpan, e.methodTitle(method), aboutMethod}) {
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

func (e *lensEncoder) methodTitle(method *analysis.Declaration) protocol.LSPAny {
	figures := methodFigures{method.Lines, method.Nesting, method.Complexity, method.CopyOf}
	title, known := e.methods[figures]
	if !known {
		title = encode(protocol.String(render.MethodLens(e.profiler, *method)))
		e.methods[figures] = title
	}
	return title
}

func (s *server) codeLens(d *document, _ documentParams) (any, error) {
	if !s.settings.Load().lenses {
		return encoded("[]"), nil
	}
	var lenses encoded // it is sent before the next message is read
	d.buffer.Borrow(func(m workspace.Measurement) { lenses = s.requestedLenses.encode(d, m) })
	d.lenses.Store(xxhash.Sum64(lenses))
	return lenses, nil
}

// encode writes []protocol.CodeLens by hand, into a buffer that the next call reuses. A long file has thousands
// on every key, and building each as a value would cost more than all of the analysis.
func (e *lensEncoder) encode(d *document, m workspace.Measurement) encoded {
	s := d.server
	positions := s.client.mapper(m.Result.Text, d.loneCR.Load())
	command := describeCommand
	if s.client.plugin {
		command = showProfileCommand
	}
	call := `,"command":"` + command + `","arguments":[` + string(encode(protocol.String(d.uri)))
	out := append(e.out[:0], '[')
	for l := range e.lenses(m, s.settings.Load().methodLenses) {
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
	e.out = out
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
	hints, settings := []inlayHint{}, s.settings.Load()
	if !settings.inlayHints {
		return hints, nil
	}
	d.buffer.Borrow(func(m workspace.Measurement) {
		positions := s.client.mapper(m.Result.Text, d.loneCR.Load())
		for l := range s.requestedLenses.lenses(m, settings.methodLenses) {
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
	})
	return hints, nil
}
