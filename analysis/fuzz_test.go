package analysis_test

import (
	"bytes"
	"errors"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
)

func seeds(f *testing.F) (texts [][]byte) {
	for _, s := range ownSamples(f) {
		if len(s.text) < 1500 {
			texts = append(texts, s.text)
		}
	}
	return append(texts, bytes.Split(read(f, "testdata/traps/Traps.java"), []byte("\n\n"))...)
}

// An edit that is taken back leaves no trace, and nothing on the way fails.
func FuzzEdit(f *testing.F) {
	for i, text := range seeds(f) {
		f.Add(text, uint16(7*i), uint8(i), typed[i%len(typed)])
	}
	f.Fuzz(func(t *testing.T, text []byte, at uint16, deleted uint8, inserted string) {
		start := int(at) % (len(text) + 1)
		end := min(len(text), start+int(deleted))
		d := Open(bytes.Clone(text), Options{})
		for _, edit := range []source.Edit{source.Replace(start, end, inserted), source.Replace(start, start+len(inserted), string(text[start:end]))} {
			d.Edit(edit)
			r := d.Result()
			shown(r)
			for _, finding := range r.Findings(FindingOptions{}) {
				source.Apply(r.Text.Bytes(), r.Fix(finding)...)
			}
		}
		endDebounce(d)
		if diff := differenceFromFresh(d); diff != "" && !Program(text).Broken {
			t.Fatal(diff)
		}
	})
}

// Whatever a comment holds, each of its lines is prose or code, and deleting the code leaves the program.
func FuzzComment(f *testing.F) {
	for _, text := range seeds(f) {
		f.Add(text, len(text)%2 == 0)
	}
	f.Fuzz(func(t *testing.T, text []byte, block bool) {
		text = bytes.ReplaceAll(text, []byte("\r"), nil)
		text = bytes.ReplaceAll(text, []byte(`\u`), []byte(`\ u`)) // an escape could end the comment
		comment := "//" + string(bytes.ReplaceAll(text, []byte("\n"), []byte("\n//")))
		if block {
			comment = "/* " + string(bytes.ReplaceAll(text, []byte("*/"), []byte("* /"))) + " */"
		}
		r := Program([]byte("class A {\n" + comment + "\n}\n"))
		written := 0
		for line := range bytes.Lines([]byte(comment)) {
			if len(bytes.Trim(line, " \t\f\n")) > 0 {
				written++
			}
		}
		if got := valueOf(r.Summary, "comment-lines").Count + valueOf(r.Summary, "commented-code").Count; r.Broken || got != written {
			t.Fatalf("%d of %d lines are counted; broken: %v", got, written, r.Broken)
		}
		for _, finding := range r.Findings(FindingOptions{}) {
			if fixed := Program(source.Apply(r.Text.Bytes(), r.Fix(finding)...)); fixed.Broken || fixed.CodeLines != 2 {
				t.Fatalf("the fix gives\n%s", fixed.Text.Bytes())
			}
		}
	})
}

// A restyle of code that parses settles, passes its own check, and has nothing left to do.
func FuzzRestyle(f *testing.F) {
	for _, text := range seeds(f) {
		for restyle := range style.Restyles {
			f.Add(text, uint8(restyle))
		}
	}
	f.Fuzz(func(t *testing.T, text []byte, choice uint8) {
		restyle := style.Restyles[int(choice)%len(style.Restyles)]
		Program(text).FixAll(FindingOptions{})
		once, err := Restyle(text, restyle)
		if errors.Is(err, ErrUnsafe) || errors.Is(err, ErrTooNested) {
			t.Fatalf("%v: %v", restyle, err)
		}
		if twice, _ := Restyle(once, restyle); !bytes.Equal(once, twice) {
			t.Fatalf("%v gives\n%s\nand then\n%s", restyle, once, twice)
		}
	})
}
