package lsp

import (
	"iter"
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
// No two share a line, as VS Code would join them and cut them off.
type lens struct {
	on protocol.Range
	*wording
	subject    subject
	methodLine uint32
}

// wording is a lens's text, with the fields of its command that hold it.
type wording struct {
	render.Lens
	fields []byte
}

func newWording(l render.Lens) *wording {
	fields := appendString(append(make([]byte, 0, len(l.Title)+len(l.Tooltip)+32), `"title":`...), l.Title)
	if l.Tooltip != "" {
		fields = appendString(append(fields, `,"tooltip":`...), l.Tooltip)
	}
	return &wording{l, fields}
}

func appendString(out []byte, text string) []byte {
	out, _ = protocol.AppendMarshal(out, protocol.String(text)) // a string always can be
	return out
}

// subject is what a lens is about.
type subject int

const (
	aboutFile subject = iota
	aboutProject
	aboutMethod
)

// lensEncoder words and encodes lenses.
type lensEncoder struct {
	project      *profile.Profile
	projectTitle *wording

	out []byte
}

// lenses yields the profile's, which stands on the first type, the methods', unless they are nil, and the project's.
func (e *lensEncoder) lenses(m workspace.Measurement, positions *mapper, methods *methodLenses) iter.Seq[lens] {
	return func(yield func(lens) bool) {
		head := positions.rangeOf(profilePlace(m.Result))
		first := render.ProfileLens(m.Profiler.File(m.Result))
		if leavesOutStarter(m) {
			first = first.WithoutStarter()
		}
		if !yield(lens{on: head, wording: newWording(first)}) {
			return
		}
		taken := head.Start.Line
		if methods != nil {
			for l := range methods.all(m, positions, taken) {
				if taken = l.on.Start.Line; !yield(l) {
					return
				}
			}
		}
		spare := spareLines(positions.text, head.Start.Line, taken)
		for i, l := range e.projectLenses(m) {
			if i == len(spare) {
				return
			}
			if l.on = lineStart(spare[i]); !yield(l) {
				return
			}
		}
	}
}

// projectLenses gives the lenses that belong to no declaration, the most urgent first.
func (e *lensEncoder) projectLenses(m workspace.Measurement) (lenses []lens) {
	if mistakes := m.Config.Mistakes; mistakes != nil {
		lenses = append(lenses, lens{wording: newWording(render.MistakeLens(placeOf(mistakes[0]), mistakes[0].Key, mistakes[0].Problem))})
	}
	if m.Project != nil {
		if m.Project != e.project {
			e.project, e.projectTitle = m.Project, newWording(render.ProjectLens(m.Project))
		}
		lenses = append(lenses, lens{wording: e.projectTitle, subject: aboutProject})
	}
	return lenses
}

// spareLines gives the text's first line and its last, where they lie outside the lines with lenses.
func spareLines(text *source.Text, firstTaken, lastTaken uint32) []uint32 {
	spare := make([]uint32, 0, 2)
	if firstTaken > 0 {
		spare = append(spare, 0)
	}
	last := text.Lines() - 1
	if last > 0 && text.LineStart(last) == len(text.Bytes()) { // Neovim has no line after the final line end
		last--
	}
	if uint32(last) > lastTaken {
		spare = append(spare, uint32(last))
	}
	return spare
}

func lineStart(line uint32) protocol.Range {
	start := protocol.Position{Line: line}
	return protocol.Range{Start: start, End: start}
}

// profilePlace is the first type's name or, in a compact source file or a snippet, the start of the text.
func profilePlace(result *analysis.Result) source.Span {
	if len(result.Declarations) > 0 && result.Declarations[0].IsType {
		return result.Declarations[0].NameSpan
	}
	return source.Span{}
}

func (s *server) codeLens(d *document, _ documentParams) (any, error) {
	if !s.settings.Load().lenses {
		return encoded("[]"), nil
	}
	var lenses encoded // it is sent before the next message is read
	d.buffer.Borrow(func(m workspace.Measurement) { lenses = s.requestedLenses.encode(d, m, &d.requested) })
	d.lenses.Store(xxhash.Sum64(lenses))
	return lenses, nil
}

// encode writes []protocol.CodeLens by hand, into a buffer that the next call reuses. A long file has thousands
// on every key, and building each as a value would cost more than all of the analysis.
func (e *lensEncoder) encode(d *document, m workspace.Measurement, methods *methodLenses) encoded {
	s := d.server
	positions := s.client.mapper(m.Result.Text, d.loneCR.Load())
	command := describeCommand
	if s.client.plugin {
		command = showProfileCommand
	}
	call := appendString([]byte(`,"command":"`+command+`","arguments":[`), d.uri)
	out := append(e.out[:0], '[')
	for l := range e.lenses(m, positions, s.settings.Load().ofMethods(methods)) {
		out = appendPosition(append(out, `{"range":{"start":`...), l.on.Start)
		out = appendPosition(append(out, `,"end":`...), l.on.End)
		out = append(append(append(out, `},"command":{`...), l.fields...), call...)
		switch l.subject {
		case aboutMethod:
			out = strconv.AppendUint(append(out, ','), uint64(l.methodLine), 10)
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
