package analysis_test

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"testing"

	. "github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/source"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/analysis/styletest"
)

func restyleAs(text []byte, settings string) ([]byte, error) {
	restyles, err := styletest.ParseRestyles(settings)
	if err != nil {
		return nil, err
	}
	return Restyle(text, restyles...)
}

func fixOneByOne(text []byte) ([]byte, error) {
	d := Open(bytes.Clone(text), Options{})
	err := styletest.FixOneByOne(d, FindingOptions{})
	return d.Text().Bytes(), err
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
			if f.HasFix() && !f.Rule.Deletes {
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

// A restyle is measured with the observations of the segments that it leaves alone, and those measurements are the preview's.
func TestARestyleMeasuresLikeItsText(t *testing.T) {
	for _, s := range ownSamples(t) {
		d := Open(append([]byte("// gone\n"), s.text...), Options{}) // so that some segment was measured by itself
		d.Edit(source.Replace(0, len("// gone\n"), ""))
		snapshot := d.Result().Snapshot()
		restyler := snapshot.Restyler(Options{})
		for _, restyle := range style.Restyles {
			if r, err := restyler.In(restyle); err == nil && r.Skipped == nil {
				if got, want := fmt.Sprint(shown(r)), fmt.Sprint(shown(Program(r.Text.Bytes()))); got != want {
					t.Errorf("%s in %v measures\n%s\nand afresh\n%s", s.name, restyle, got, want)
				}
			}
		}
		restyler.Close()
	}
}

// A report sums each restyle's files this way, so it fails for a probe that should be Summed and is not.
func TestSummariesForSummingGiveTheProjectsValues(t *testing.T) {
	var whole, lean []ProjectFile
	for i, s := range slices.Repeat(ownSamples(t), 2) {
		if r := File(s.text, Options{}); r.Skipped == nil {
			path := fmt.Sprintf("%04d", i)
			whole, lean = append(whole, ProjectFile{path, r.Summary}), append(lean, ProjectFile{path, r.ForSumming()})
		}
	}
	if got, want := NewProject(lean).Values, NewProject(whole).Values; !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

// An editor can ask for two previews of one snapshot, which the race detector then watches.
func TestRestylersShareASnapshot(t *testing.T) {
	for _, s := range ownSamples(t) {
		snapshot := Open(bytes.Clone(s.text), Options{}).Result().Snapshot()
		before := fmt.Sprint(shown(snapshot))
		var previews sync.WaitGroup
		for _, restyle := range style.Restyles {
			previews.Go(func() {
				restyler := snapshot.Restyler(Options{})
				defer restyler.Close()
				_, _ = restyler.In(restyle)
			})
		}
		if previews.Wait(); !bytes.Equal(snapshot.Text.Bytes(), s.text) || fmt.Sprint(shown(snapshot)) != before {
			t.Errorf("restyling changed the snapshot of %s", s.name)
		}
	}
}
