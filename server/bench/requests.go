//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"time"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/lspclient"
	"github.com/traitlens/traitlens/server/internal/typist"
)

// debounce is the server's wait before diagnostics, which is not its work.
const debounce = 300 * time.Millisecond

var bracesBelow = object{"habit": "brace-placement", "way": "next-line"}

type timedRequest struct {
	name string
	run  func() time.Duration
}

func (b *bench) requests() {
	files := b.typingFiles()
	var rows [][]string
	for column, file := range files {
		s := b.startTraitlens(b.path("empty"), object{"inlayHints": true})
		buffer := s.open(file)
		at := must(typist.Places(file.text, 1))[0]
		for i, request := range editorRequests(s, buffer, at) {
			var times timings
			for range b.rounds {
				// No answer can come from a cache of the last one.
				buffer.Edit(source.Replace(at, at, "\n"))
				times = append(times, request.run())
			}
			if column == 0 {
				rows = append(rows, []string{request.name})
			}
			cell := span(times.median())
			if column == 1 {
				cell = b.atMost(milliseconds(times.median()), 16, " ms")
			}
			rows[i] = append(rows[i], cell)
		}
		s.stop()
	}
	header("request, median", files[0].String(), files[1].String(), files[2].String())
	for _, cells := range rows {
		row(cells...)
	}
}

// editorRequests asks about places that lie before the edits at the given offset.
func editorRequests(s *server, buffer *lspclient.Buffer, at int) []timedRequest {
	first, _ := s.answer(buffer)
	var lenses []protocol.CodeLens
	check(protocol.Unmarshal(first.Body, &lenses))
	typeName, methodName := lenses[0].Range.Start, lenses[0].Range.Start
	for _, lens := range lenses {
		if lens.Range.Start.Line < buffer.Position(at).Line {
			methodName = lens.Range.Start
		}
	}
	brace := buffer.Position(bytes.LastIndexByte(buffer.Text.Bytes()[:at], '{'))
	screen := protocol.Range{Start: methodName, End: protocol.Position{Line: methodName.Line + 50}}
	timed := func(method string, params any) time.Duration {
		response, took := s.timed(method, params)
		if string(response.Body) == "null" {
			failf("%s answered null to %v", method, params)
		}
		return took
	}
	plain := func(name, method string, fields object) timedRequest {
		return timedRequest{name, func() time.Duration { return timed(method, buffer.Params(fields)) }}
	}
	actions := func(only ...string) object { return object{"range": screen, "context": object{"only": only}} }
	return []timedRequest{
		plain("lenses", "textDocument/codeLens", nil),
		plain("inlay hints for a screen", "textDocument/inlayHint", object{"range": screen}),
		plain("hover on a type", "textDocument/hover", object{"position": typeName}),
		plain("hover on a method", "textDocument/hover", object{"position": methodName}),
		plain("hover on a brace", "textDocument/hover", object{"position": brace}),
		plain("code actions", "textDocument/codeAction", actions()),
		plain("status", "traitlens/status", nil),
		plain("profile as Markdown", "traitlens/profile", object{"format": "markdown"}),
		plain("the panel", "traitlens/profile", object{"format": "html"}),
		plain("places of a feature", "traitlens/places", object{"feature": "brace-placement"}),
		plain("preview of a restyle", "traitlens/previewRestyle", bracesBelow),
		{"fix all, resolved", func() time.Duration {
			listed, took := s.timed("textDocument/codeAction", buffer.Params(actions("source.fixAll")))
			var found []json.RawMessage
			check(listed.Decode(&found))
			if len(found) == 0 {
				return took
			}
			return took + timed("codeAction/resolve", found[0])
		}},
		{"reparse and diagnostics, after the pause", func() time.Duration {
			start := time.Now()
			return s.diagnostics(buffer).Arrived.Sub(start) - debounce
		}},
	}
}

func (b *bench) workspace() {
	file := b.typingFiles()[0]
	places := must(typist.Places(file.text, b.rounds))
	header("workspace", "start to first lens", "keystroke, median", "99th percentile", "peak memory")
	show := func(name string, first time.Duration, times timings, peak string) {
		row(name, span(first), span(times.median()), span(times.percentile(99)), peak)
	}
	begin := func(folder string) (*server, *lspclient.Buffer, time.Duration) {
		s := b.startTraitlens(folder, nil)
		buffer := s.open(file)
		first, _ := s.answer(buffer)
		return s, buffer, first.Arrived.Sub(s.started)
	}

	s, buffer, first := begin(b.path("empty"))
	show("one file", first, b.typeInto(s, buffer, human, places...), megabytes(s.megabytes("VmHWM")))
	s.stop()

	folder := b.jdkFolder(5000)
	s, buffer, first = begin(folder)
	show("5,000 files of the JDK, while they are indexed", first, b.typeInto(s, buffer, human, places[0]), "")
	s.stop()

	s, buffer, first = begin(folder)
	defer s.stop()
	indexed := must(s.Await(func(m lspclient.Message) bool {
		return m.Method == "$/progress" && bytes.Contains(m.Body, []byte(`"kind":"end"`))
	}))
	times := b.typeInto(s, buffer, human, places...)
	show("the same, indexed in "+span(indexed.Arrived.Sub(s.started)), first, times, b.atMost(s.megabytes("VmHWM"), 200, " MB"))
}
