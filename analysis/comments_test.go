package analysis_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
)

func commentedLines(r *Result) int { return valueOf(r.Summary, "commented-code").Count }

func TestManyDoubtfulCommentsReadTheSameInABuffer(t *testing.T) {
	for _, c := range []struct {
		comment string
		want    int
	}{
		{"// see above;\n", 2},
		{"// see (above) first;\n\n", 2},
		{"// see (above) first;\n", 1}, // one stretch, whose budget is spent before its last line
	} {
		text := fmt.Appendf(nil, "class A {\nvoid f() {\n%s// y = 2;\n}\n\nvoid g() {\n// x = 1;\n}\n}\n", strings.Repeat(c.comment, 2100))
		d := Open(text, Options{})
		for _, method := range []string{"g() {", "f() {"} {
			at := bytes.Index(d.Text().Bytes(), []byte(method)) + len(method)
			d.Edit(source.Replace(at, at, " a();"))
			if diff := differenceFromFresh(d); diff != "" || commentedLines(d.Result()) != c.want {
				t.Errorf("%q: %d lines of code, want %d\n%s", c.comment, commentedLines(d.Result()), c.want, diff)
			}
		}
	}
}
