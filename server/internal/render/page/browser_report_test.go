package page_test

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/traitlens/traitlens/internal/testenv"
	"github.com/traitlens/traitlens/server/internal/render"
)

const inSight = `(({top}) => top > 0 && top < innerHeight)(document.querySelector(%q).getBoundingClientRect())`

func reportMarksLines(t *testing.T, browser context.Context) {
	b := open(t, browser, report(t, testenv.Root("testdata", "lesson", "class")))
	b.click(".waterfall [data-choose]")
	if !evaluate[bool](b, inSight, `.habit [aria-pressed="true"]`) {
		t.Error("choosing a step does not bring its habit into sight")
	}
	b.click("#choose-commented-code")
	want := []string{`            // System.out.println("round " + round);`, `            // System.out.println(votesFor(best()));`}
	b.expect("#habit-commented-code .listing li > i", want...)
	b.expect(".counted")
	b.click("#habit-commented-code .reveal")
	b.expect(".file[open] summary b", "hurried/Election.java")
	b.expect(".counted > i", want...)
	if !evaluate[bool](b, inSight, ".counted") {
		t.Error("the first marked line is out of sight")
	}
}

func reportShowsRestylesAndCopies(t *testing.T, browser context.Context) {
	b := open(t, browser, report(t, lessonFile("hurried")))
	choose := func(title string) {
		b.do(chromedp.Click(`//summary[starts-with(b, "` + title + `")]`))
	}
	choose("Put braces round")
	b.expect(".restyle[open] .added", "+            if (ballot[rank] == dish) {", "+            }")
	if bars := b.texts(".restyle[open] .trait .figure"); len(bars) != 5 {
		t.Errorf("the restyle shows the traits %q, want five", bars)
	}
	choose("Remove all comments")
	b.expect(".restyle[open] .removed:nth-child(1 of .removed)", "-/** Chooses lunch by instant runoff: drop the least popular dish until one has most of the votes. */")

	b.click(".finding a")
	b.expect(":target", "        for (int i = 0; i < 4; i++) {")
	if pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF()); err != nil || len(pdf) == 0 {
		t.Errorf("printing gave %d bytes and %v", len(pdf), err)
	}
}

func sourceStaysText(t *testing.T, browser context.Context) {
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
	if n := evaluate[int](b, `document.querySelectorAll("img, #intruder, main style, main script:not(#effects)").length`); n != 0 {
		t.Errorf("the source made %d elements", n)
	}
}

func otherModelsHaveNoSliders(t *testing.T, browser context.Context) {
	for _, name := range []string{"tree.json", "n-grams.json"} {
		b := open(t, browser, report(t, "--model", testenv.Root("model", "testdata", "format-1", name), lessonFile("hurried")))
		b.click(`label[data-trait="agreeableness"]`)
		b.expect("input[type=range], #reset")
		totals, steps := b.texts(".step.total > :last-child"), b.texts(".step .points")
		sum := number(t, totals[0])
		for _, points := range steps {
			sum += number(t, points)
		}
		if len(steps) < 2 || math.Abs(sum-number(t, totals[1])) > 0.1+0.005*float64(len(steps)) {
			t.Errorf("%s: the steps %q do not lead from %s to %s", name, steps, totals[0], totals[1])
		}
	}
}

func classReportDraws(t *testing.T, browser context.Context) {
	b := open(t, browser, classReport(t))
	if lessons := b.texts("#lessons h3"); len(lessons) == 0 {
		t.Error("nothing is worth a lesson")
	}
	drawn := evaluate[[]bool](b, `[...document.querySelectorAll(".distributions path")].map((path) => path.getBoundingClientRect().height > 0)`)
	if len(drawn) < 60 || slices.Contains(drawn, false) {
		t.Errorf("histograms that are drawn: %v; want the class's and the cohort's for at least 30 features", drawn)
	}
}

func pagesFitNarrowWindows(t *testing.T, browser context.Context) {
	for name, html := range map[string]string{
		"panel":  panel(t, render.Live{Title: strings.Repeat("Long", 20) + ".java", Profile: profileOf(t, terse(t)), Scope: render.FileOfProject}),
		"report": report(t, lessonFile("hurried")),
		"class":  classReport(t),
	} {
		b := open(t, browser, html)
		for _, width := range []int64{260, 520, 1024} {
			b.do(chromedp.EmulateViewport(width, 700))
			if over := evaluate[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); over > 0 {
				t.Errorf("the %s is %d pixels too wide for a window of %d", name, over, width)
			}
		}
	}
}

// policyStopsIntruders also shows that a tab notices what the other tests say never happens.
func policyStopsIntruders(t *testing.T, browser context.Context) {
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
