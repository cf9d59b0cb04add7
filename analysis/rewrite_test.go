package analysis

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/traitlens/traitlens/analysis/feature"
	"github.com/traitlens/traitlens/analysis/source"
)

func restyleAs(text []byte, settings string) ([]byte, error) {
	var styles []feature.Style
	for setting := range strings.FieldsSeq(settings) {
		style, err := ParseStyle(setting)
		if err != nil {
			return nil, err
		}
		styles = append(styles, style)
	}
	return Restyle(text, styles...)
}

// fixOneByOne takes quick fixes as a student would, in an open buffer, until none is left.
func fixOneByOne(text []byte) ([]byte, error) {
	d := Open(bytes.Clone(text), Options{})
	defer d.Close()
	for range 2000 {
		findings := d.Result().Findings(FindingOptions{})
		i := slices.IndexFunc(findings, func(f Finding) bool { return f.Rule.Fix != "" })
		if i < 0 {
			return d.Text().Bytes(), nil
		}
		edits := d.Result().Fix(findings[i])
		if len(edits) == 0 {
			return nil, errors.New("no edit for: " + findings[i].Message)
		}
		for _, edit := range slices.Backward(edits) {
			d.Edit(edit)
		}
		pause(d)
	}
	return nil, errors.New("the fixes never end")
}

func TestFixedFindingsAreGone(t *testing.T) {
	skipIfShort(t)
	corpus, _ := corpusPrograms(t)
	for i, s := range slices.Concat(dataSet(t, "classroom"), corpus) {
		r := Program(s.text)
		if r.Broken || i%3 != 0 && !*everyProgram {
			continue
		}
		fixed := Program(r.FixAll(FindingOptions{}))
		for _, f := range fixed.Findings(FindingOptions{}) {
			if f.Rule.Fix != "" && !f.Rule.Deletes {
				t.Errorf("%s:%d: %s", s.name, fixed.Text.LineOf(f.Span.Start)+1, f.Message)
				break
			}
		}
		for _, id := range []string{"comment-length-mean", "commented-code"} {
			if valueOf(r.Summary, id).Count != valueOf(fixed.Summary, id).Count {
				t.Errorf("%s: the fixes changed %s", s.name, id)
			}
		}
	}
}

// The tree that checks a restyle is reparsed from its edits, and its measurements are the preview's.
func TestARestyleMeasuresLikeItsText(t *testing.T) {
	for _, s := range ownSamples(t) {
		d := Open(append([]byte("// gone\n"), s.text...), Options{}) // so that its old tree is of another text
		d.Edit(source.Replace(0, len("// gone\n"), ""))
		snapshot := d.Result().Snapshot()
		d.Close()
		restyler := snapshot.Restyler(Options{})
		for _, style := range feature.Styles {
			if r, err := restyler.In(style); err == nil && r.Skipped == nil {
				if got, want := fmt.Sprint(shown(r)), fmt.Sprint(shown(Program(r.Text.Bytes()))); got != want {
					t.Errorf("%s in %v measures\n%s\nand afresh\n%s", s.name, style, got, want)
				}
			}
		}
		restyler.Close()
	}
}
