package analysis_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/syntax"
)

func TestTextOverALimitIsRefusedAndRecovers(t *testing.T) {
	valid := read(t, "testdata/cases/Gradebook.java")
	for _, c := range []struct {
		text  string
		limit error
	}{
		{strings.Repeat("(", 100_000) + strings.Repeat(")", 100_000), syntax.ErrTooDeep},
		{strings.Repeat("{", 100_000), syntax.ErrTooDeep},
		{strings.Repeat("\x00\x01x", 200), syntax.ErrBinary},
		{strings.Repeat("a", 12<<20), syntax.ErrTooLarge},
		{strings.Repeat("a+", 1<<20), syntax.ErrTooManyTokens},
		{strings.Repeat("/**/", 600_000), syntax.ErrTooManyTokens},
		{strings.Repeat("\n", 300_000), syntax.ErrTooManyLines},
		{strings.Repeat("a<", 8000), syntax.ErrTooManyAngles},
		{strings.Repeat("a<a.", 8000), syntax.ErrTooManyAngles},
		{strings.Repeat(`"`, 200_001), syntax.ErrTooSlow},
	} {
		want := Skip{OverLimit, c.limit.Error()}
		d := Open(bytes.Clone(valid), Options{})
		at := bytes.Index(valid, []byte("seen++"))
		d.Edit(source.Replace(at, at, c.text))
		for _, r := range []*Result{d.Result(), File([]byte(c.text), Options{})} {
			if r.Skipped == nil || *r.Skipped != want {
				t.Errorf("%.10s… is skipped as %v, want %v", c.text, r.Skipped, &want)
			}
		}
		d.Edit(source.Replace(at, at+len(c.text), ""))
		endDebounce(d)
		if diff := differenceFromFresh(d); diff != "" {
			t.Errorf("after %.10s… was deleted:\n%s", c.text, diff)
		}
	}
}

func TestCostlyCommentsAreProse(t *testing.T) {
	for _, comment := range []string{
		"// " + strings.Repeat("a<", 8000) + ";",
		"/* " + strings.Repeat("a<a<a<\n", 3000) + "; */",
		"// " + strings.Repeat("/* a ", 20_000) + ";",
		"/* " + strings.Repeat("(", 100_000) + "; */",
	} {
		r := File([]byte("class A { }\n"+comment), Options{})
		if r.Skipped != nil || valueOf(r.Summary, "comment-lines").Count == 0 {
			t.Errorf("%.12s… is skipped as %v, or is code", comment, r.Skipped)
		}
	}
}

func TestBinaryDataIsSkipped(t *testing.T) {
	data := make([]byte, 50_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for _, text := range [][]byte{data, []byte(strings.Repeat("/* a ", 20_000))} {
		if File(text, Options{}).Skipped == nil {
			t.Errorf("%.10q… is measured", text)
		}
	}
}
