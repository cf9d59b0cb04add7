//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/lspclient"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
	"github.com/traitlens/traitlens/server/internal/typist"
)

// thought is how long the typist stops after a finished statement: long enough for the work of a pause to start.
const thought = 305 * time.Millisecond

// typed is what a server answered to one key.
type typed struct {
	typist.Key
	answer lspclient.Message
}

// typeInto types one session at each place, and times every key.
// The answers are checked afterwards, so that checking takes no core from the server.
func (b *bench) typeInto(s *server, buffer *lspclient.Buffer, places ...int) (times timings) {
	for _, at := range places {
		var session []typed
		for _, key := range typist.Session(at) {
			buffer.Edit(key.Edit)
			answer, took := s.answer(buffer)
			times, session = append(times, took), append(session, typed{key, answer})
			if key.Parses {
				time.Sleep(thought)
			} else {
				time.Sleep(b.gap)
			}
		}
		if s.process.Path == b.traitlens {
			checkFresh(buffer, session)
		}
	}
	return times
}

// checkFresh holds each answer to an analysis from scratch of the text as it then stood.
// Where that text does not parse, every method must still have its lens, on its name where the edits moved it.
func checkFresh(buffer *lspclient.Buffer, session []typed) {
	replay := *buffer
	replay.Text = source.New(slices.Clone(buffer.Text.Bytes()))
	var methods []analysis.Declaration
	for i, key := range session {
		replay.Text.Edit(key.Edit)
		if key.Parses {
			methods = analysis.Program(slices.Clone(replay.Text.Bytes())).Declarations
		}
		var lenses []protocol.CodeLens
		check(protocol.Unmarshal(key.answer.Body, &lenses))
		titles := map[protocol.Range]string{}
		for _, lens := range lenses {
			titles[lens.Range] = lens.Command.Title
		}
		for j := range methods {
			method := &methods[j]
			if !key.Parses {
				method.NameSpan = key.Follow(method.NameSpan)
			}
			if method.IsType || method.Accessor {
				continue
			}
			want := render.MethodLens(profile.New(model.Default(), false), *method)
			if got := titles[replay.Range(method.NameSpan)]; got == "" || key.Parses && got != want {
				failf("a stale answer to key %d: %s has the lens %q, and afresh %q", i, method.Name, got, want)
			}
		}
	}
}

func (b *bench) keystrokes() {
	header("file", "keys", "traitlens, median", "ast-grep, median", "faster by", "traitlens, 99th percentile", "over its median")
	for i, file := range slices.Insert(b.typingFiles(), 1, b.judgeProgram()) {
		ours, theirs := b.startTraitlens(b.path("empty"), nil), b.startAstGrep()
		ourBuffer, theirBuffer := ours.open(file), theirs.open(file)
		ours.answer(ourBuffer)
		theirs.answer(theirBuffer)
		time.Sleep(time.Second)
		var ourTimes, theirTimes timings
		for _, at := range must(typist.Places(file.text, b.rounds)) {
			ourTimes = append(ourTimes, b.typeInto(ours, ourBuffer, at)...)
			theirTimes = append(theirTimes, b.typeInto(theirs, theirBuffer, at)...)
		}
		ours.stop()
		theirs.stop()
		median, tail := ourTimes.median(), ourTimes.percentile(99)
		row(file.String(), fmt.Sprint(len(ourTimes)), span(median), span(theirTimes.median()),
			b.atLeast(ratio(theirTimes.median(), median), []float64{3, 3, 10, 20}[i], "x"),
			span(tail), b.atMost(ratio(tail, median), 4, "x"))
	}
}

func (b *bench) startUp() {
	header("file", "traitlens, median", "ast-grep, median", "faster by")
	for _, file := range b.typingFiles()[:2] {
		first := func(s *server) time.Duration {
			defer s.stop()
			answer, _ := s.answer(s.open(file))
			return answer.Arrived.Sub(s.started)
		}
		var ours, theirs timings
		for range 5 * b.rounds {
			ours = append(ours, first(b.startTraitlens(b.path("empty"), nil)))
			theirs = append(theirs, first(b.startAstGrep()))
		}
		row(file.String(), span(ours.median()), span(theirs.median()), b.atLeast(ratio(theirs.median(), ours.median()), 1, "x"))
	}
}

func (b *bench) memory() {
	file := b.typingFiles()[1]
	s := b.startTraitlens(b.path("empty"), nil)
	defer s.stop()
	buffer := s.open(file)
	s.answer(buffer)
	s.diagnostics(buffer)
	header("edits to "+file.String(), "resident", "of which its own, not mapped from files")
	row("0", b.atMost(s.megabytes("VmRSS"), 30, " MB"), megabytes(s.megabytes("RssAnon")))
	places, edits := must(typist.Places(file.text, 10)), 0
	var sizes []float64
	for _, until := range []int{10_000, 50_000, 100_000} {
		for session := 0; edits < until; session++ {
			for _, key := range typist.Session(places[session%len(places)]) {
				buffer.Edit(key.Edit)
				s.answer(buffer)
				edits++
			}
			if session%20 == 0 {
				s.diagnostics(buffer) // a pause
			}
		}
		sizes = append(sizes, s.megabytes("VmRSS"))
		row(fmt.Sprint(until), b.atMost(sizes[len(sizes)-1], 30, " MB"), megabytes(s.megabytes("RssAnon")))
	}
	row("the last over the first 10000", b.atMost(sizes[2]/sizes[0], 1.1, "x"), "")
}

func (b *bench) jdtls() {
	file := b.typingFiles()[0]
	header("server, on "+file.String(), "start to first lens", "keystroke to lenses, median", "peak memory")
	measure := func(name string, s *server) {
		defer s.stop()
		write(s.folder+"/"+file.name, file.text)
		buffer := s.open(file)
		first, _ := s.answer(buffer)
		for len(first.Body) <= len("null") {
			if time.Since(s.started) > s.Patience {
				failf("%s gave no lenses", name)
			}
			time.Sleep(100 * time.Millisecond)
			first, _ = s.answer(buffer)
		}
		times := b.typeInto(s, buffer, must(typist.Places(file.text, 2))...)
		row(name, span(first.Arrived.Sub(s.started)), span(times.median()), megabytes(s.megabytes("VmHWM")))
	}
	measure("traitlens", b.startTraitlens(b.path("lone"), nil))
	measure("jdtls", b.startJdtls())
}
