package history

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/internal/testrepo"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/project"
)

func findingsIn(review *profile.Review) (findings []string) {
	for _, file := range review.Files {
		for _, f := range file.Findings {
			findings = append(findings, fmt.Sprint(file.Path, ":", f.Line, " ", f.Message))
		}
	}
	return findings
}

// A file's findings depend on the files round it, which come and go here while it stays the same.
func TestEveryRuleDecidesAnewAtEachPoint(t *testing.T) {
	r, profiler := testrepo.New(t), profile.New(model.Default(), false)
	var want, got [][]string
	for _, dir := range []string{testenv.Data(t, "classroom", "submissions", "273"), testenv.Data(t, "classroom", "starter")} {
		paths, _ := filepath.Glob(filepath.Join(dir, "*.java"))
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			r.Commit("next", filepath.Base(path), fmt.Sprintf("%s\n// %d\n", text, len(want)))
			files, _ := project.Finder{}.Find(t.Context(), r.Dir)
			review, err := profile.Batch{Profiler: profiler, Files: files}.Review(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			want = append(want, findingsIn(review))
		}
	}
	_, err := Of(t.Context(), project.Finder{}, r.Dir, profiler, Options{Visit: func(_ Point, review *profile.Review) {
		got = append(got, findingsIn(review))
	}})
	if diff := cmp.Diff(want, got); err != nil || diff != "" || len(want[len(want)-1]) < 20 {
		t.Errorf("%v\n%s", err, diff)
	}
}
