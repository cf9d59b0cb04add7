package page_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/render"
)

func projectReport(t *testing.T) string {
	return report(t, testenv.Root("testdata", "lesson", "class"))
}

func reportOpensWithWhatToDo(t *testing.T, browser browser) {
	for _, html := range []string{projectReport(t), report(t, lessonFile("careful"))} {
		b := open(t, browser, html)
		for _, size := range [][2]int{{1366, 768}, {390, 844}, {2560, 1440}} {
			must(t, b.resize(size[0], size[1]))
			if !b.inSight("#steps") || b.inSight("#traits") {
				t.Errorf("at %v, the first screen has the steps: %t, and the traits: %t", size, b.inSight("#steps"), b.inSight("#traits"))
			}
		}
		b.expect(".habit")
		b.clickText("#habits summary", "Methods")
		b.expect(`[data-family="method-length-mean"] .name button`, "Mean method length")
	}
}

func figureLeadsToItsLines(t *testing.T, browser browser) {
	b := open(t, browser, projectReport(t))
	b.click(".waterfall [data-choose]")
	if chosen := `.habit [aria-pressed="true"]`; !b.inSight(chosen) || len(b.texts(chosen+":focus")) != 1 {
		t.Error("choosing a step does not lead to its habit")
	}
	b.unfold()
	b.click("#choose-commented-code")
	want := []string{`            // System.out.println("round " + round);`, `            // System.out.println(votesFor(best()));`}
	b.expect("#habit-commented-code .listing li > i", want...)
	if names := b.texts(".quotes p .jump"); len(names) == 0 || !strings.Contains(names[0], "Election.java:") {
		t.Errorf("the quotes are named %q", names)
	}
	b.click("#habit-commented-code .listing")
	b.expect(".file[open] summary b", "hurried/Election.java")
	b.expect(".counted > i", want...)
	b.click("#back")

	b.click("#choose-method-length-mean")
	b.click("#choose-method-length-max")
	b.click("#habit-method-length-max .see")
	b.expect("#habit-method-length-max .measured b", render.Plural(len(b.texts(".current")), "line"))
	if !b.inSight(".current:focus") {
		t.Error("the longest method is out of sight")
	}
}

func listOpensWhole(t *testing.T, browser browser) {
	b := open(t, browser, projectReport(t))
	b.unfold()
	b.click("#choose-classes")
	b.expect("#habit-classes .see", "See 4 places")
	b.press("#habit-classes .see", kb.Enter)
	if lines := b.texts(".counted"); len(lines) != 4 {
		t.Errorf("%q are marked, want a line in each of four files", lines)
	}
	for _, step := range []struct{ keys, title, file string }{
		{"", "1", "careful"}, {"n", "2", "hurried"}, {"pp", "4", "terse"}, {kb.Tab + kb.Enter + kb.Enter, "2", "hurried"},
	} {
		b.press("", step.keys)
		b.expect("#stepper b", "Types, "+step.title+" of 4: ")
		b.expect(".file:has(.current) summary b", step.file+"/Election.java")
		if !b.inSight(".current") || !b.inSight("#stepper") {
			t.Errorf("after %q, the place or the stepper is out of sight", step.keys)
		}
	}
	b.press("", kb.Escape)
	b.expect("#stepper, .counted")
	if !b.inSight("#habit-classes .see:focus") {
		t.Error("Escape does not lead back")
	}
}

func linkOpensAFoldedFile(t *testing.T, browser browser) {
	html := projectReport(t)
	b := openAt(t, browser, html, "#terse%2FElection.java:3-5")
	b.expect(".file[open] summary b", "terse/Election.java")
	if lines := b.texts(".current"); len(lines) != 3 || !b.inSight(`.current[value="3"]`) {
		t.Errorf("the address leads to %q, or they are out of sight", lines)
	}

	b = open(t, browser, html)
	b.click("#steps .jump")
	if !b.inSight(".current:focus") {
		t.Error("a step's place is out of sight")
	}
	evaluate[any](b, `new Promise((done) => { addEventListener("popstate", () => requestAnimationFrame(done)); history.back(); })`)
	if b.expect(".current"); !b.inSight("#steps .jump:focus") {
		t.Error("the browser's Back does not lead to the step")
	}
}

func reportShowsRestyles(t *testing.T, browser browser) {
	b := open(t, browser, report(t, lessonFile("hurried")))
	b.clickText("summary", "Put braces round")
	b.expect(".restyle[open] .added", "+            if (ballot[rank] == dish) {", "+            }")
	if bars := b.texts(".restyle[open] .trait .figure"); len(bars) != 5 {
		t.Errorf("the restyle shows the traits %q, want five", bars)
	}
	if notes := strings.Join(b.texts(".restyle[open] .note"), ""); !strings.Contains(notes, "Readability: ") {
		t.Errorf("the restyle says nothing of readability: %s", notes)
	}
	at := b.middleOf("summary", "Remove all comments")
	must(t, b.stroke(mouse, at))
	if under := evaluate[string](b, `document.elementFromPoint(%f, %f).closest("[open] > summary")?.textContent`, at.X, at.Y); !strings.HasPrefix(under, "Remove all comments") {
		t.Errorf("the restyle moved as it opened, and %q took its place", under)
	}
	b.click(".finding a")
	b.expect(".current", "        for (int i = 0; i < 4; i++) {")
}

func reportPrints(t *testing.T, browser browser) {
	pdftotext := exec.Command(testenv.Program(t, "pdftotext"), "-", "-")
	pdf, err := open(t, browser, projectReport(t)).print()
	must(t, err)
	pdftotext.Stdin = bytes.NewReader(pdf)
	out, err := pdftotext.Output()
	must(t, err)
	text := strings.Join(strings.Fields(string(out)), " ")
	// Folded topics are printed, and of a folded file the lines with findings.
	for _, want := range []string{"Next steps", "What moves openness", "Mean method length", `// System.out.println("round " + round);`} {
		if !strings.Contains(text, want) {
			t.Errorf("the print lacks %q", want)
		}
	}
	for _, unwanted := range []string{"import java", "Previous", "Further down"} {
		if strings.Contains(text, unwanted) {
			t.Errorf("the print has %q", unwanted)
		}
	}
}

func sourceStaysText(t *testing.T, browser browser) {
	text := strings.Replace(terse(t), "    static int n=", "    // </li></ol></script><script>document.title='ran'</script><img src=missing.png> &lt; {{.}}\n"+
		"\tString tag=\"</q><b id=intruder>\"; /* --> <!-- <style>*{display:none}</style> */\n    static int n=", 1)
	path := filepath.Join(t.TempDir(), "a&amp;b' 'é.java")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	b := open(t, browser, report(t, path))
	b.expect("h1", filepath.Base(path))
	lines := evaluate[[]string](b, `[...document.querySelectorAll(".file li")].map((line) =>
		[...line.childNodes].filter((node) => node.className !== "finding").map((node) => node.textContent).join(""))`)
	if got := strings.Join(lines, "\n") + "\n"; got != text {
		t.Errorf("the page shows\n%s\nwant\n%s", got, text)
	}
	if n := evaluate[int](b, `document.querySelectorAll("img, #intruder, main style, main script:not(#effects, #place-index)").length`); n != 0 {
		t.Errorf("the source made %d elements", n)
	}
}

func otherModelsHaveNoSliders(t *testing.T, browser browser) {
	for _, name := range []string{"tree.json", "n-grams.json"} {
		b := open(t, browser, report(t, "--model", testenv.Root("model", "testdata", "format-1", name), lessonFile("hurried")))
		b.click(`label[data-trait="agreeableness"]`)
		b.unfold()
		b.expect("input[type=range], #reset")
		b.expectStepsToAddUp()
	}
}

func classReportDraws(t *testing.T, browser browser) {
	b := open(t, browser, classReport(t))
	if lessons := b.texts("#lessons h3"); len(lessons) == 0 {
		t.Error("nothing is worth a lesson")
	}
	b.click(`.effect-charts input[value="size"]`)
	b.expect(".effect-charts figcaption b", "Size.")
	dots := evaluate[[]bool](b, `[...document.querySelectorAll("#effect-size circle")].map((dot) => {
		const at = dot.getBoundingClientRect(), chart = dot.ownerSVGElement.getBoundingClientRect();
		return at.width > 0 && at.right > chart.left && at.left < chart.right && at.bottom > chart.top && at.top < chart.bottom;
	})`)
	if len(dots) != 4 || slices.Contains(dots, false) {
		t.Errorf("dots within the chart: %v; want one for each of 4 submissions", dots)
	}
	b.unfold()
	drawn := evaluate[[]bool](b, `[...document.querySelectorAll(".distributions path")].map((path) => path.getBoundingClientRect().height > 0)`)
	if len(drawn) < 60 || slices.Contains(drawn, false) {
		t.Errorf("histograms that are drawn: %v; want the class's and the cohort's for at least 30 features", drawn)
	}
}

func pagesFitNarrowWindows(t *testing.T, browser browser) {
	for name, html := range map[string]string{
		"panel":  panel(t, render.Live{Title: strings.Repeat("Long", 20) + ".java", Profile: profileOf(t, terse(t)), Scope: render.FileOfProject}),
		"report": report(t, lessonFile("hurried")),
		"class":  classReport(t),
	} {
		b := open(t, browser, html)
		b.unfold()
		for _, width := range []int{260, 390, 520, 1024} {
			must(t, b.resize(width, 700))
			if cut := evaluate[[]string](b, `[...document.querySelectorAll(".step > *")].filter((e) => e.matches(":not(svg)") && e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent)`); len(cut) > 0 {
				t.Errorf("the %s cuts off %q in a window of %d", name, cut, width)
			}
			if over := evaluate[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); over > 0 {
				t.Errorf("the %s is %d pixels too wide for a window of %d", name, over, width)
			}
		}
	}
}

// policyStopsIntruders also shows that a tab notices what the other tests say never happens.
func policyStopsIntruders(t *testing.T, browser browser) {
	html := strings.Replace(classReport(t), "</main>", `</main><script>document.title = "ran"</script><img src="missing.png">`, 1)
	b := open(t, browser, html)
	if title := evaluate[string](b, "document.title"); title == "ran" {
		t.Error("a script that is not the page's ran")
	}
	complaints := strings.Join(b.takeComplaints(), "\n")
	for _, want := range []string{"script-src", "missing.png"} {
		if !strings.Contains(complaints, want) {
			t.Errorf("the browser's complaints do not name %s:\n%s", want, complaints)
		}
	}
}
