//go:build linux

package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/server/internal/typist"
)

func (b *bench) extremes() {
	files := b.typingFiles()
	header("work", "figure")
	b.longSession(files[1])
	b.preview(files[2])
	b.tokenLimit()
	b.chains()
}

func (b *bench) longSession(file input) {
	s := b.startTraitlens(b.path("empty"), nil)
	defer s.stop()
	buffer := s.open(file)
	s.answer(buffer)
	time.Sleep(time.Second) // the server spends more memory on its first half second
	places, edits := must(typist.Places(file.text, 10)), 0
	resident := map[int]float64{} // by the number of keys
	for _, until := range []int{100, 10_000, 50_000, 100_000} {
		for session := 0; edits < until; session++ {
			for _, key := range typist.Session(places[session%len(places)]) {
				buffer.Edit(key.Edit)
				s.answer(buffer)
				edits++
			}
			if session%20 == 0 {
				s.diagnostics(buffer) // the debounce ends
			}
		}
		resident[until] = s.megabytes("VmRSS")
		row(fmt.Sprintf("resident memory after %d keys in %s", until, file),
			b.atMost(resident[until], 30, " MB")+", of which "+megabytes(s.megabytes("RssFile"))+" are mapped from files")
	}
	row("the last of these over that after 10000 keys", b.atMost(resident[100_000]/resident[10_000], 1.1, "x"))
}

func (b *bench) preview(file input) {
	s := b.startTraitlens(b.path("empty"), nil)
	defer s.stop()
	buffer, at := s.open(file), must(typist.Places(file.text, 1))[0]
	var times timings
	for range 3 * b.rounds {
		buffer.Edit(source.Replace(at, at, "\n"))
		s.diagnostics(buffer)
		time.Sleep(time.Second) // to choose a restyle; the server gives the last one's memory back meanwhile
		_, took := s.timed("traitlens/previewRestyle", buffer.Params(bracesBelow))
		times = append(times, took)
	}
	row("a preview that moves every opening brace in "+file.String(), b.atMost(milliseconds(times.median()), 50, " ms"))
}

// method is a class whose one method holds a first line, so many lines in which # is the line's number, and a last line.
func method(first, line string, count int, last string) []byte {
	text := []byte("class A {\n    void f() {\n        " + first + "\n")
	for i := range count {
		text = append(text, "        "+strings.ReplaceAll(line, "#", fmt.Sprint(i))+"\n"...)
	}
	return append(text, "        "+last+"\n    }\n}\n"...)
}

func (b *bench) tokenLimit() {
	peak := 0.0
	for _, text := range [][]byte{
		method("", "a();", 124_000, ""),
		method("", "int s# = b + a * b;\n        if (s# > a) {\n            a += s#;\n        }", 22_000, ""),
		method("int[] a = {", "1,2,3,4,5,6,7,8,9,0,", 24_900, "};"),
	} {
		s := b.startTraitlens(b.path("empty"), nil)
		buffer := s.open(input{"A.java", text})
		if lenses, _ := s.answer(buffer); strings.Count(string(lenses.Body), `"title"`) < 2 {
			failf("a method at the token limit was not measured: %s", lenses.Body)
		}
		for i, key := range "b();" {
			at := buffer.Text.LineStart(2) + i
			buffer.Edit(source.Replace(at, at, string(key)))
			s.answer(buffer)
			time.Sleep(time.Duration(i) * debounce / 2) // so that some key meets a reparse
		}
		s.diagnostics(buffer)
		peak = max(peak, s.megabytes("VmHWM"))
		s.stop()
	}
	row("peak memory while typing in one method of 500,000 tokens, the worst of three kinds", b.atMost(peak, 250, " MB"))
}

func (b *bench) chains() {
	worst := 0.0
	for _, chain := range [][3]string{
		{"s = a", "    + b#", ";"},
		{"s = a", "    || b == #", ";"},
		{"a", "    .b(#)", ";"},
		{"if (a < 0) b();", "else if (a == #) b();", ""},
	} {
		restyle := func(links int) []string {
			path := b.saved(fmt.Sprint("Chain", links, ".java"), method(chain[0], chain[1], links, chain[2]))
			return b.command("restyle", "--set", "indentation=2", "--set", "brace-use=always", path)
		}
		used := b.sideBySide(restyle(3000), restyle(30_000))
		worst = max(worst, ratio(used[1].CPU, used[0].CPU))
	}
	row("a restyle of a chain of 30,000 operators, calls or `else if` over one of 3,000, the worst", b.atMost(worst, 12, "x"))
}
