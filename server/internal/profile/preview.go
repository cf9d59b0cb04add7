package profile

import (
	"bytes"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/measure"
)

// Preview is a restyle, and what a real analysis of the restyled text finds.
type Preview struct {
	*Comparison
	Styles []*measure.Restyle
	Text   []byte

	original []byte
}

// Preview restyles a file or a snapshot that was measured with options. The error says why the text was left alone.
func (p Profiler) Preview(before *analysis.Result, options analysis.Options, styles ...*measure.Restyle) (*Preview, error) {
	restyler := before.Restyler(options)
	defer restyler.Close()
	after, err := restyler.In(styles...)
	if err != nil {
		return nil, err
	}
	return &Preview{Compare(p.File(before), p.File(after)), styles, after.Text.Bytes(), before.Text.Bytes()}, nil
}

// Changed reports whether the restyle found anything to do.
func (p *Preview) Changed() bool { return !bytes.Equal(p.original, p.Text) }

// Diff gives the change as a unified diff of the file with that name.
func (p *Preview) Diff(name string) string { return Diff(name, p.original, p.Text) }

// Diff is ExactDiff for people to read: a lone CR counts as a line end, and is shown as LF.
func Diff(name string, before, after []byte) string {
	before, after = withoutLoneCRs(before), withoutLoneCRs(after)
	if paired, ok := pairedDiff(name, before, after); ok {
		return paired
	}
	return ExactDiff(name, before, after)
}

func withoutLoneCRs(text []byte) []byte {
	if bytes.Count(text, []byte("\r")) == bytes.Count(text, []byte("\r\n")) {
		return text
	}
	return []byte(strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(string(text)))
}

// ExactDiff gives the unified diff with which patch turns before into after, byte for byte. It anchors on unique
// lines, which stays quick and tight where a restyle changes thousands of places.
func ExactDiff(name string, before, after []byte) string {
	_, unified, _ := bytes.Cut(diff.Diff(name, before, name, after), []byte("\n")) // the first line names a command
	return string(unified)
}
