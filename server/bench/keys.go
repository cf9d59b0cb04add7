//go:build linux

package main

import (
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

// pace is how long the typist waits after an answer: within a statement, and after a finished one.
type pace struct{ gap, thought time.Duration }

// human thinks just long enough for the next key to meet the reparse after the debounce.
var human = pace{20 * time.Millisecond, debounce + 5*time.Millisecond}

// typed is what a server answered to one key.
type typed struct {
	typist.Key
	answer lspclient.Message
}

// typeInto types one session at each place, and times every key.
// The answers are checked afterwards, so that checking takes no core from the server.
func (b *bench) typeInto(s *server, buffer *lspclient.Buffer, waits pace, places ...int) (times timings) {
	for _, at := range places {
		var session []typed
		for _, key := range typist.Session(at) {
			buffer.Edit(key.Edit)
			answer, took := s.answer(buffer)
			times, session = append(times, took), append(session, typed{key, answer})
			if key.Parses {
				time.Sleep(waits.thought)
			} else {
				time.Sleep(waits.gap)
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

// againstAstGrep has what an editor's user waits for.
func (b *bench) againstAstGrep() {
	files := b.typingFiles()
	student, large := files[0], files[1]
	header("work", "file", "traitlens", "ast-grep", "faster by", "our 99th percentile, in medians")
	b.keystrokes(student, 4, 6)
	b.keystrokes(b.judgeProgram(), 4, 6)
	b.keystrokes(large, 30, 70)
	b.keystrokes(files[2], 30, 70)
	b.startUp(student, 1)
	b.startUp(large, 1.3)
}

// keystrokes takes the speed-ups to reach with pauses between the keys, and without.
func (b *bench) keystrokes(file input, paused, unpaused float64) {
	ours, theirs := b.startTraitlens(b.path("empty"), nil), b.startAstGrep()
	defer ours.stop()
	defer theirs.stop()
	ourBuffer, theirBuffer := ours.open(file), theirs.open(file)
	ours.answer(ourBuffer)
	theirs.answer(theirBuffer)
	time.Sleep(time.Second)
	for _, run := range []struct {
		name string
		pace
		target, tail float64
	}{{"a key", human, paused, 4}, {"a key, with no pause", pace{}, unpaused, 0}} {
		var ourTimes, theirTimes timings
		for _, at := range must(typist.Places(file.text, b.rounds)) {
			ourTimes = append(ourTimes, b.typeInto(ours, ourBuffer, run.pace, at)...)
			theirTimes = append(theirTimes, b.typeInto(theirs, theirBuffer, run.pace, at)...)
		}
		median := ourTimes.median()
		row(run.name, file.String(), span(median), span(theirTimes.median()),
			b.atLeast(ratio(theirTimes.median(), median), run.target, "x"), b.atMost(ratio(ourTimes.percentile(99), median), run.tail, "x"))
	}
}

func (b *bench) startUp(file input, target float64) {
	first := func(s *server) time.Duration {
		defer s.stop()
		answer, _ := s.answer(s.open(file))
		return answer.Arrived.Sub(s.started)
	}
	var ours, theirs timings
	for range 15 * b.rounds {
		ours = append(ours, first(b.startTraitlens(b.path("empty"), nil)))
		theirs = append(theirs, first(b.startAstGrep()))
	}
	row("start to first lens", file.String(), span(ours.median()), span(theirs.median()),
		b.atLeast(ratio(theirs.median(), ours.median()), target, "x"), "")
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
		times := b.typeInto(s, buffer, human, must(typist.Places(file.text, 2))...)
		row(name, span(first.Arrived.Sub(s.started)), span(times.median()), megabytes(s.megabytes("VmHWM")))
	}
	measure("traitlens", b.startTraitlens(b.path("lone"), nil))
	measure("jdtls", b.startJdtls())
}
