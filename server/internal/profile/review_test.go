package profile_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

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
	for f := range r.Findings() {
		all = append(all, fmt.Sprint(f.Path, f.Line, f.Message, f.First))
	}
	for _, step := range r.Advice().Steps {
		all = append(all, fmt.Sprint(step.Kind, step.Path, step.Line, len(step.Findings), step.Others))
	}
	return all
}

// Each step changes a few files of a student's project: it puts another student's in the place of one, changes a word,
// deletes a line, leaves one out or brings it back. Some steps leave out nearly all.
func TestAReviewAfterAnotherIsAFreshOne(t *testing.T) {
	others, err := samples.Folder(os.DirFS(testenv.Data(t, "classroom", "submissions")), ".")
	if err != nil {
		t.Fatal(err)
	}
	profiler, random := profile.New(model.Default(), false), rand.New(rand.NewPCG(1, 2))
	word, line := regexp.MustCompile(`\b[A-Z]\w+|extends|public`), regexp.MustCompile(`(?m)^ *(\* |//|@Override).*\n`)
	type file struct {
		profile.Measured
		prepared *profile.Prepared
		leftOut  bool
	}
	put := func(f *file, text []byte) {
		f.Result = analysis.File(text, analysis.Options{})
		f.prepared = profiler.Prepare(f.Measured)
	}
	edit := func(f *file) {
		text := f.Text.Bytes()
		switch words, lines, kind := word.FindAllIndex(text, -1), line.FindAllIndex(text, -1), random.IntN(5); {
		case kind == 0 || f.leftOut:
			f.leftOut = !f.leftOut
		case kind == 1 || words == nil || lines == nil:
			put(f, others[random.IntN(len(others))].Text)
		case kind == 2:
			at := lines[random.IntN(len(lines))]
			put(f, slices.Concat(text[:at[0]], text[at[1]:]))
		default:
			at, with := words[random.IntN(len(words))], words[random.IntN(len(words))]
			put(f, slices.Concat(text[:at[0]], text[with[0]:with[1]], text[at[1]:]))
		}
	}
	var earlier *profile.Review
	for range 12 {
		var files []*file
		student := path.Dir(others[random.IntN(len(others))].Name)
		for _, sample := range others {
			if path.Dir(sample.Name) == student {
				files = append(files, &file{Measured: profile.Measured{Path: path.Base(sample.Name)}})
				put(files[len(files)-1], sample.Text)
			}
		}
		for step := range 40 {
			for range 1 + random.IntN(2) {
				edit(files[random.IntN(len(files))])
			}
			var measured []profile.Measured
			var prepared []*profile.Prepared
			lone := random.IntN(4 * len(files))
			for i, f := range files {
				if i == lone || lone >= len(files) && !f.leftOut {
					measured, prepared = append(measured, f.Measured), append(prepared, f.prepared)
				}
			}
			earlier = profiler.Decide(earlier, prepared)
			if got, want := said(earlier), said(profiler.Review(measured)); !slices.Equal(got, want) {
				t.Fatalf("%s, step %d: %s", student, step, cmp.Diff(want, got))
			}
		}
	}
}

// In each case only B.java changes, and with it the findings of A.java.
func TestAFindingFollowsTheOtherFileThatItRestsOn(t *testing.T) {
	const (
		pasted     = "// The age at which a fox can breed.\n"
		wolf       = "class Wolf extends Animal {\n" + pasted + "int age; }"
		fox        = "class Fox {\n" + pasted + "int age; }"
		hare       = "class Hare {}"
		documented = "/** One. */ public class Wolf extends Animal { /** One. */ public void a() {} /** One. */ public void b() {} public void act() {} }"
	)
	profiler := profile.New(model.Default(), false)
	measured := func(path, java string) profile.Measured {
		return profile.Measured{Path: path, Result: analysis.File([]byte(java), analysis.Options{})}
	}
	for name, c := range map[string]struct{ a, before, after, c string }{
		"a comment":           {wolf, "class Fox { int age; }", fox, hare},
		"a name like it":      {wolf, "class Den {}", "class Foxy {}", hare},
		"a supertype's":       {wolf, "class Animal {}", "class Animal extends Fox {}", fox},
		"an inherited method": {documented, "class Animal {}", "class Animal { void act() {} }", hare},
	} {
		// With away, A.java misses the version in which B.java changes.
		for _, away := range []bool{false, true} {
			files := []profile.Measured{measured("A.java", c.a), measured("B.java", c.before), measured("C.java", c.c)}
			prepared := []*profile.Prepared{profiler.Prepare(files[0]), profiler.Prepare(files[1]), profiler.Prepare(files[2])}
			review := profiler.Decide(nil, prepared)
			before := len(review.Files[0].Findings)
			files[1] = measured("B.java", c.after)
			if prepared[1] = profiler.Prepare(files[1]); away {
				review = profiler.Decide(review, prepared[1:])
			}
			review = profiler.Decide(review, prepared)
			if diff := cmp.Diff(said(profiler.Review(files)), said(review)); diff != "" || len(review.Files[0].Findings) == before {
				t.Errorf("%s, away %t: %d findings before, and then %q %s", name, away, before, said(review), diff)
			}
		}
	}
}
