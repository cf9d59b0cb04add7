package profile_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/samples"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
)

func said(r *profile.Review) (all []string) {
	all = append(all, fmt.Sprint(r.Project.CodeLines, r.Project.Values))
	for _, habit := range style.Catalogue.Habits {
		all = append(all, fmt.Sprint(r.Project.Votes(habit)))
	}
	for path, f := range r.Findings() {
		all = append(all, fmt.Sprint(path, f.Line, f.Message, f.First))
	}
	return all
}

// Each step puts another student's file in the place of one, or changes one of its words.
func TestAReviewAfterAnotherIsAFreshOne(t *testing.T) {
	others, err := samples.Folder(os.DirFS(testenv.Data(t, "classroom", "submissions")), ".")
	if err != nil {
		t.Fatal(err)
	}
	profiler, random, word := profile.New(model.Default(), false), rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`\b[A-Z]\w+|extends|public`)
	var files []profile.Measured
	var prepared []*profile.Prepared
	put := func(i int, text []byte) {
		files[i].Result = analysis.File(text, analysis.Options{})
		prepared[i] = profiler.Prepare(files[i])
	}
	for _, file := range others {
		if path.Dir(file.Name) == path.Dir(others[0].Name) {
			files, prepared = append(files, profile.Measured{Path: file.Name}), append(prepared, nil)
			put(len(files)-1, file.Text)
		}
	}
	var earlier *profile.Review
	for step := range 150 {
		i := random.IntN(len(files))
		text := files[i].Text.Bytes()
		if words := word.FindAllIndex(text, -1); step%3 == 0 || words == nil {
			put(i, others[random.IntN(len(others))].Text)
		} else {
			at, with := words[random.IntN(len(words))], words[random.IntN(len(words))]
			put(i, slices.Concat(text[:at[0]], text[with[0]:with[1]], text[at[1]:]))
		}
		review := profiler.Decide(earlier, prepared)
		if got, want := said(review), said(profiler.Review(files)); !slices.Equal(got, want) {
			t.Fatalf("step %d differs in %q", step, slices.DeleteFunc(got, func(s string) bool { return slices.Contains(want, s) }))
		}
		earlier = review
	}
}
