package cli

import (
	"encoding/json"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/analysis/measure"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/model/cohort"
	"github.com/traitlens/traitlens/server/internal/render"
)

// row is a submission as analyze --class gives it.
type row struct {
	Submission string
	Skipped    *string
	Files      int
	CodeLines  int `json:"code_lines"`
	Features   map[string]*struct{ Value, Percentile *float64 }
	Findings   map[string]int
	Habits     map[string]struct {
		Way    string
		Total  int
		Steady bool
	}
	Readability struct{ Score float64 }
	Effects     map[string]struct{ Value, Points float64 } `json:"readability_effects"`
}

// classFacts holds a class's page against the rows that count.
type classFacts struct {
	*testing.T
	rows       []row
	page, text string
}

func (c classFacts) count(has func(row) bool) (n int) {
	for _, r := range c.rows {
		n += measure.OneIf(has(r))
	}
	return n
}

func (c classFacts) outOf(has func(row) bool) string {
	return fmt.Sprintf("%d of %d", c.count(has), len(c.rows))
}

func (c classFacts) sum(of func(row) int) (n int) {
	for _, r := range c.rows {
		n += of(r)
	}
	return n
}

func factsOf(t *testing.T, args ...string) classFacts {
	t.Helper()
	var analyzed struct{ Submissions []row }
	if err := json.Unmarshal([]byte(invoke("", append([]string{"analyze", "--class", "--format", "json"}, args...)...).stdout), &analyzed); err != nil {
		t.Fatal(err)
	}
	all := len(analyzed.Submissions)
	c := classFacts{T: t, rows: slices.DeleteFunc(analyzed.Submissions, func(r row) bool { return r.Skipped != nil })}
	c.page = invoke("", append([]string{"report", "--class", "--out", "-"}, args...)...).stdout
	c.text = wordsOf(c.page)
	expectPhrases(t, c.text, "Left out: "+render.Plural(all-len(c.rows), "submission"), fmt.Sprintf("%d submissions · %s · %s ·", len(c.rows),
		render.Plural(c.sum(func(r row) int { return r.Files }), "file"), render.Plural(c.sum(func(r row) int { return r.CodeLines }), "code line")))
	return c
}

func (c classFacts) expectFindings() {
	for _, rule := range style.Rules {
		places, listed := c.sum(func(r row) int { return r.Findings[rule.ID] }), " "+rule.ID+" · "
		if places > 0 {
			expectPhrases(c.T, c.text, c.outOf(func(r row) bool { return r.Findings[rule.ID] > 0 })+listed+render.Plural(places, "place")+" in all")
		} else if strings.Contains(c.text, listed) {
			c.Errorf("the page lists %s", rule.ID)
		}
	}
}

// ways gives the rows of a habit as the page should have them.
func (c classFacts) ways(habit *measure.Habit) map[string]int {
	ways := map[string]int{}
	for _, r := range c.rows {
		switch h := r.Habits[habit.ID]; {
		case h.Steady:
			ways[render.Capital(habit.Variants[slices.IndexFunc(habit.Variants, func(v measure.Variant) bool { return v.Name == h.Way })].Words)]++
		case h.Total >= 4:
			ways["Mixes the ways"]++
		default:
			ways["Has too few places to tell"]++
		}
	}
	return ways
}

func (c classFacts) expectHabits() {
	for _, habit := range style.Catalogue.Habits {
		list := regexp.MustCompile(`(?s)<h3 class="topic">` + strings.ReplaceAll(habit.ID, "-", " ") + `</h3>.*?</ul>`).FindString(c.page)
		ways := c.ways(habit)
		if list == "" && ways["Has too few places to tell"] == len(c.rows) {
			continue
		}
		for way, n := range ways {
			expectPhrases(c.T, wordsOf(list), fmt.Sprintf("%s %d of %d", wordsOf(strings.ReplaceAll(way, "`", " ")), n, len(c.rows)))
		}
		if strings.Count(list, "<li>") != len(ways) {
			c.Errorf("%s has other rows than %v", habit.ID, ways)
		}
	}
}

func (c classFacts) median(f *measure.Feature) float64 {
	var inputs cohort.Quantiles
	for _, r := range c.rows {
		if v := r.Features[f.ID]; v != nil && v.Value != nil {
			input, _ := f.Input(measure.Value{Value: *v.Value, Known: true}, r.CodeLines)
			inputs = append(inputs, input)
		}
	}
	slices.Sort(inputs)
	return inputs.At(0.5)
}

func (c classFacts) expectMedians() {
	shown := regexp.MustCompile(`id="spread-([^"]+)".*?class="note">median ([^<]*)`).FindAllStringSubmatch(c.page, -1)
	if len(shown) < 30 {
		c.Errorf("only %d medians", len(shown))
	}
	for _, m := range shown {
		f := style.Catalogue.Feature(m[1])
		want := render.Input(f, c.median(f))
		if peers, _ := cohort.Students().Peers(f.ID, 2, c.sum(func(r row) int { return r.CodeLines })/len(c.rows)); peers != nil {
			want = render.Figure(f, c.median(f)) + " · cohort " + render.Figure(f, peers.At(0.5))
		}
		if got := html.UnescapeString(m[2]); got != want {
			c.Errorf("the median of %s is %s, want %s", f.ID, got, want)
		}
	}
}

// expectLessons checks each lesson's figures, and notes its kind.
func (c classFacts) expectLessons(kinds map[string]bool) {
	for _, lesson := range regexp.MustCompile(`(?s)class="card lesson">(.*?)traitlens explain ([\w-]+).*?class="sample before".*?class="sample after"`).FindAllStringSubmatch(c.page, -1) {
		text, id := wordsOf(lesson[1]), lesson[2]
		kind := regexp.MustCompile(`^\d+ of \d+ (have|mix|keep|stand) `).FindStringSubmatch(text)[1]
		kinds[kind] = true
		switch kind {
		case "have":
			expectPhrases(c.T, "^"+text, "^"+c.outOf(func(r row) bool { return r.Findings[id] > 0 }),
				"has "+render.Plural(c.sum(func(r row) int { return r.Findings[id] }), "such place"))
		case "mix":
			expectPhrases(c.T, "^"+text, "^"+c.outOf(func(r row) bool { return !r.Habits[id].Steady && r.Habits[id].Total >= 4 }))
		case "keep":
			most := 0
			for _, one := range c.rows {
				most = max(most, c.count(func(r row) bool { return r.Habits[id].Steady && r.Habits[id].Way == one.Habits[id].Way }))
			}
			expectPhrases(c.T, "^"+text, fmt.Sprintf("^%d of %d", c.count(func(r row) bool { return r.Habits[id].Steady })-most, len(c.rows)))
		case "stand":
			f, high := style.Catalogue.Feature(id), strings.Contains(text, "highest 15%")
			expectPhrases(c.T, "^"+text, "median is "+render.Input(f, c.median(f)), "^"+c.outOf(func(r row) bool {
				v := r.Features[id]
				return v != nil && v.Percentile != nil && (high && *v.Percentile > 85 || !high && *v.Percentile < 15)
			}))
		}
	}
}

func (c classFacts) expectEffects() {
	for _, r := range c.rows {
		score := model.DefaultReadability().Baseline
		for _, effect := range r.Effects {
			score += effect.Points
		}
		if math.Abs(score-r.Readability.Score) > 1e-9 {
			c.Errorf("the effects in %s add up to %v, and its score is %v", r.Submission, score, r.Readability.Score)
		}
	}
	for _, term := range model.DefaultReadability().Terms {
		var got, want []string
		chart := regexp.MustCompile(`(?s)id="effect-` + term.Input + `".*?</figure>`).FindString(c.page)
		for _, dot := range regexp.MustCompile(`<title>(.*?)</title>`).FindAllStringSubmatch(chart, -1) {
			got = append(got, html.UnescapeString(dot[1]))
		}
		least, most := math.Inf(1), math.Inf(-1)
		for _, r := range c.rows {
			effect := r.Effects[term.Input]
			want = append(want, render.Short(effect.Value, 3)+" → "+render.FinePoints(effect.Points))
			least, most = min(least, effect.Points), max(most, effect.Points)
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			c.Errorf("the dots of %s (-want +got):\n%s", term.Input, diff)
		}
		expectPhrases(c.T, wordsOf(chart), "from "+render.FinePoints(least)+" to "+render.FinePoints(most))
	}
}

func (c classFacts) expectAll(kinds map[string]bool) {
	c.expectFindings()
	c.expectHabits()
	c.expectMedians()
	c.expectLessons(kinds)
	c.expectEffects()
}

// dividedClass mixes its ways of bracing, spaces operators in two ways, and has many comments.
func dividedClass() tree {
	class := tree{"idle/A.java": "class A {}\n"}
	for i := range 9 {
		step := "            // One step nearer to the end.\n            // It has to be taken.\n            " + []string{"size = size - 1;", "size = size - 1;", "size=size-1;"}[i%3] + "\n"
		code := strings.Repeat("        if (more) {\n"+step+"        }\n", 3+i/2) + strings.Repeat("        if (more)\n"+step, 3)
		for _, name := range []string{"A", "B"} {
			class[fmt.Sprintf("s%d/%s.java", i, name)] = "class " + name + " {\n    void run(int size) {\n" + code + "    }\n}\n"
		}
	}
	return class
}

func TestEachNumberOnTheClassPageIsAnalyzes(t *testing.T) {
	kinds := map[string]bool{}
	factsOf(t, folderOf(t, signedClass(t, 12))).expectAll(kinds)
	factsOf(t, folderOf(t, joined(dividedClass(), tree{".traitlens.toml": "disable = [\"brace-use\"]\n"}))).expectAll(kinds)
	if len(kinds) != 4 {
		t.Errorf("only these kinds of lesson were checked: %v", kinds)
	}
}

func TestEachNumberOnARealClassPageIsAnalyzes(t *testing.T) {
	classroom := testenv.Data(t, "classroom")
	factsOf(t, "--starter", classroom+"/starter", classroom+"/submissions").expectAll(map[string]bool{})
}

func TestTheClassesHabitsAreThoseOfAnalyzeOnEachSubmission(t *testing.T) {
	dir := folderOf(t, dividedClass())
	c, printed := factsOf(t, dir), ""
	for _, r := range c.rows {
		printed += strings.Join(strings.Fields(succeeds(t, "analyze", dir+"/"+r.Submission)), " ")
	}
	for _, habit := range style.Catalogue.Habits {
		for _, variant := range habit.Variants {
			words := render.Capital(variant.Words)
			if got, want := c.ways(habit)[words], strings.Count(printed, words+" ("); got != want {
				t.Errorf("%s: %d submissions, and analyze says so of %d", words, got, want)
			}
		}
	}
}

func TestAStudentsSettingsChangeNothingOnTheClassPage(t *testing.T) {
	class := signedClass(t, 4)
	want, _ := pageText(t, "--class", folderOf(t, class))
	class["Abara/.traitlens.toml"] = "starter = \"abara\"\nagainst = \"pr-soco\"\ndisable = [\"brace-use\"]\n[style]\nindentation = \"tab\"\n"
	if got, _ := pageText(t, "--class", folderOf(t, class)); got != want || strings.Contains(got, "starter code is left out") {
		t.Errorf("the page differs (-want +got):\n%s", cmp.Diff(want, got))
	}
}
