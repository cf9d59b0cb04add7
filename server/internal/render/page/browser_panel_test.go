package page_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/traitlens/traitlens/analysis"
	"github.com/traitlens/traitlens/analysis/style"
	"github.com/traitlens/traitlens/model"
	"github.com/traitlens/traitlens/server/internal/profile"
	"github.com/traitlens/traitlens/server/internal/render"
)

// drawing is every figure and every place in the bars and the waterfalls under a root.
const drawing = `(root) => [...root.querySelectorAll(".estimates :is([data-shows], .step > :not(svg), svg > *)")].map((e) =>
	[e.textContent, ...["x", "x1", "cx", "width"].map((name) => String(parseFloat(e.getAttribute(name))))])`

func (b *tab) drawing() [][]string { return evaluate[[][]string](b, "(%s)(document)", drawing) }

// sameDrawing allows for the server's rounding of places.
var sameDrawing = cmp.Comparer(func(a, b []string) bool {
	return a[0] == b[0] && slices.EqualFunc(a[1:], b[1:], func(x, y string) bool {
		first, _ := strconv.ParseFloat(x, 64)
		second, _ := strconv.ParseFloat(y, 64)
		return x == y || math.Abs(first-second) < 0.011
	})
})

func number(t *testing.T, text string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func slidersGiveTheModelsScores(t *testing.T, browser browser) {
	p := profileOf(t, terse(t))
	b := open(t, browser, report(t, lessonFile("terse")))
	before := b.drawing()
	b.unfold()
	b.expect("#reset")

	// The ends of these sliders are round shares, which their labels give exactly.
	inputs := p.Inputs()
	for id, key := range map[string]string{"brace-use": kb.End, "operator-spacing": kb.End, "whitespace-ratio": kb.End, "indentation": kb.Home} {
		b.press("#slider-"+id, key)
		label := evaluate[string](b, `document.activeElement.getAttribute("aria-valuetext")`)
		inputs[id] = number(t, strings.TrimSuffix(label, "%")) / 100
	}
	want := p.TraitModel().Against(p.Cohort).Explain(model.Sample{Programs: []model.Program{{CodeLines: p.CodeLines, Inputs: inputs}}})
	largestMove := 0.0
	for trait, e := range want {
		largestMove = max(largestMove, math.Abs(e.Score-p.Traits[trait].Score))
		b.click(`label[data-trait="` + e.Target + `"]`)
		b.expect("label:has(:checked) .figure", " what if "+render.Difference(e))
		b.expect(`.waterfall [data-shows="total"]`, render.FinePoints(e.Score-e.Average))
		for _, c := range e.Contributions {
			if c.Feature == "brace-use" || c.Feature == "indentation" {
				b.expect(`[data-step="`+c.Feature+`"] .points`, render.FinePoints(c.Points))
				b.expect("#habit-"+c.Feature+" .effect", render.FinePoints(c.Points))
			}
		}
		if steps := b.texts(".step.moved"); len(steps) != 4 {
			t.Errorf("%s: the waterfall marks %q, want a step for each of four sliders", e.Target, steps)
		}
		b.expectStepsToAddUp()
	}
	if largestMove < 0.1 {
		t.Errorf("these sliders move no score by more than %.2f, so the test shows nothing", largestMove)
	}

	b.click("#reset")
	if diff := cmp.Diff(before, b.drawing()); diff != "" {
		t.Errorf("after a reset (-before +after):\n%s", diff)
	}
	b.expect("#reset, .moved")
}

// expectStepsToAddUp holds the waterfall's figures to their sum, as they are shown.
func (b *tab) expectStepsToAddUp() {
	b.t.Helper()
	totals, steps := b.texts(".step.total > :last-child"), b.texts(".step .points")
	sum := number(b.t, totals[0])
	for _, points := range steps {
		sum += number(b.t, points)
	}
	if len(steps) < 2 || math.Abs(sum-number(b.t, totals[1])) > 1e-9 {
		b.t.Errorf("the steps %q do not lead from %s to %s", steps, totals[0], totals[1])
	}
}

func slidersFollowASidewaysDrag(t *testing.T, browser browser) {
	const dot, chart = "#habit-brace-use .own", "#habit-brace-use .spread"
	b := open(t, browser, panel(t, render.Live{Profile: profileOf(t, terse(t))}))
	must(t, b.resize(390, 768))
	before := b.drawing()
	for _, with := range []pointer{mouse, finger} {
		must(t, b.stroke(with, b.middleOf(dot, "")))
		must(t, b.stroke(with, b.middleOf(chart, "")))
		b.expect(".habit.moved")

		from := b.middleOf(dot, "")
		must(t, b.stroke(with, from, point{from.X + 30, from.Y}, point{from.X + 60, from.Y}, point{from.X + 100, from.Y}))
		if moved := b.middleOf(dot, "").X - from.X; math.Abs(moved-100) > 15 || cmp.Equal(before, b.drawing()) {
			t.Errorf("the %s moved 100 pixels and the dot %.0f, or else the bars did not follow", with, moved)
		}
		b.press("#slider-brace-use", kb.Escape)
	}
	from := b.middleOf(chart, "")
	must(t, b.stroke(finger, from, point{from.X + 6, from.Y - 20}, point{from.X + 20, from.Y - 70}, point{from.X + 30, from.Y - 150}))
	b.expect(".habit.moved, #reset")
}

func scriptAgreesWithServer(t *testing.T, browser browser) {
	html := panel(t, render.Live{Profile: profileOf(t, terse(t))})
	b := open(t, browser, html)
	fromServer := evaluate[[][]string](b, `(%s)(new DOMParser().parseFromString(%s, "text/html"))`, drawing, quoted(t, html))
	if diff := cmp.Diff(fromServer, b.drawing(), sameDrawing); diff != "" || len(fromServer) == 0 {
		t.Errorf("(-server +script):\n%s", diff)
	}
}

func keyboardWorks(t *testing.T, browser browser) {
	b := open(t, browser, panel(t, render.Live{Profile: profileOf(t, terse(t))}))
	focused := func() string { return evaluate[string](b, "document.activeElement.id") }
	b.press("nav a:last-child", kb.Tab)
	if !evaluate[bool](b, `document.activeElement.matches("#readability .jump")`) {
		t.Error("Tab from the header does not reach the hardest method")
	}
	b.press("#readability summary", kb.Tab+kb.ArrowDown)
	b.expect(".waterfall h2", "What moves conscientiousness")
	b.press("", kb.Tab+kb.Enter)
	if about := b.texts(".about"); len(about) != 1 {
		t.Errorf("Enter on a step explains %d features, want 1", len(about))
	}
	b.press("", kb.Escape)
	b.expect(".about")

	b.press("#choose-brace-use", kb.Tab+kb.ArrowRight)
	b.expect(".habit.moved .name button", "Brace use")
	b.press("", kb.ArrowLeft)
	b.expect(".habit.moved, #reset")
	b.press("", kb.End)
	b.press("", kb.Tab+kb.Enter)
	b.expect(".habit.moved, .reset")
	if got := focused(); got != "slider-brace-use" {
		t.Errorf("after a reset the focus is on %q, want the slider", got)
	}
}

func panelTalksWithHost(t *testing.T, browser browser) {
	html := panel(t, render.Live{Title: "Election.java", Profile: profileOf(t, terse(t)), Scope: render.FileOfProject})
	b := open(t, browser, html, fakeHost)
	b.click("#choose-brace-use")
	b.click("#choose-brace-use")
	b.click("#scope-project")
	want := []string{`{"type":"ready"}`, `{"type":"highlight","feature":"brace-use"}`, `{"type":"highlight","feature":null}`, `{"type":"scope","project":true}`}
	if got := evaluate[[]string](b, "posted"); !slices.Equal(got, want) {
		t.Errorf("posted %q, want %q", got, want)
	}

	b.click(`label[data-trait="agreeableness"]`)
	b.press("#slider-brace-use", kb.End)
	// VS Code loads a hidden panel afresh when it comes back.
	b = open(t, browser, html, fakeHost+"globalThis.kept = "+evaluate[string](b, "JSON.stringify(kept)"))
	b.expect(".waterfall h2", "What moves agreeableness what if ")
	b.expect(".habit.moved .supposed", "0% → 100%")
}

func panelStepsThroughAProject(t *testing.T, browser browser) {
	var files []profile.Measured
	for _, path := range []string{"a/Election.java", "b/Election.java"} {
		files = append(files, profile.Measured{Path: path, Result: analysis.File([]byte(terse(t)), analysis.Options{})})
	}
	p := profile.New(model.Default(), false).Review(files).Project
	copies := p.Places(files, 2)[style.Catalogue.Feature("duplication").Index].First
	html := panel(t, render.Live{Profile: p, Files: files, Scope: render.WholeProject})
	b := open(t, browser, html, fakeHost)
	expectJump := func(to profile.Lines) {
		t.Helper()
		if got, want := evaluate[string](b, "posted.at(-1)"), fmt.Sprintf(`{"type":"jump","path":%q,"line":%d,"last":%d}`, to.Path, to.Line, to.Last); got != want {
			t.Errorf("posted %s, want %s", got, want)
		}
	}
	b.click("#choose-duplication")
	b.click("#habit-duplication .see")
	expectJump(copies[0].Lines)
	// Opening another file brings an update.
	evaluate[bool](b, `dispatchEvent(new MessageEvent("message", {data: {type: "update", html: %s}}))`, quoted(t, html))
	b.click("#next")
	expectJump(copies[1].Lines)
	b.click("#stepper .jump:last-child")
	expectJump(*copies[1].Original)
}

func updateKeepsPlace(t *testing.T, browser browser) {
	opened := profileOf(t, terse(t))
	edited := profileOf(t, strings.Replace(terse(t), "while(x[b[i]]) i++;", "while(x[b[i]]) { i++; }", 1))
	b := open(t, browser, panel(t, render.Live{Profile: opened}), fakeHost)
	update := func(live render.Live) {
		evaluate[bool](b, `dispatchEvent(new MessageEvent("message", {data: {type: "update", html: %s}}))`, quoted(t, panel(t, live)))
	}
	const top = `document.activeElement.id + " at " + Math.round(document.activeElement.getBoundingClientRect().top / 4)`
	b.click(`label[data-trait="extroversion"]`)
	b.press("#slider-nesting-max", kb.End)
	before := evaluate[string](b, top)

	update(render.Live{Revision: 1, Profile: edited, Moved: profile.Compare(opened, edited)})
	b.expect("#moved li:has(#moved-brace-use)", "brace use 0% → 17%")
	b.expect(".waterfall h2", "What moves extroversion")
	if after := evaluate[string](b, top); after != before {
		t.Errorf("the focus was %s, and is %s", before, after)
	}

	// A what-if is labelled, and lasts only as long as the text that it was asked of.
	for _, next := range []render.Live{{Revision: 2, Profile: edited}, {ID: "a2", Revision: 2, Profile: edited}} {
		b.expect(".habit.moved, .supposing:not(:empty)")
		b.press("#slider-nesting-max", kb.End)
		b.expect("#traits h2", "What the model guesses what if ")
		if labels := b.texts(".figure .supposing, .habit.moved .supposing"); len(labels) != 6 || slices.Contains(labels, "") {
			t.Errorf("the traits and the habit are labelled %q", labels)
		}
		update(next)
	}
	b.expect(".habit.moved, .supposing:not(:empty)")
	update(render.Live{Title: "Other.java", Profile: profileOf(t, "class Other {}")})
	b.expect(".trait")
	update(render.Live{Title: "Other.java", Profile: edited})
	b.expect(".waterfall h2", "What moves extroversion")
}

func quoted(t *testing.T, text string) []byte {
	t.Helper()
	literal, err := json.Marshal(text)
	if err != nil {
		t.Fatal(err)
	}
	return literal
}

// faintestText is the least contrast between the page's paper and any text that shows, as WCAG measures it.
const faintestText = `(() => {
	const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
	const luminance = (colour) => {
		canvas.fillStyle = colour;
		canvas.fillRect(0, 0, 1, 1);
		const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const paper = luminance(getComputedStyle(document.body).backgroundColor);
	const inks = new Set([...document.querySelectorAll("main *")].filter((e) => e.checkVisibility({opacityProperty: true})).map((e) => getComputedStyle(e).color));
	return [paper, Math.min(...[...inks].map(luminance).map((ink) => Math.max(ink / paper, paper / ink)))];
})()`

func themesHaveContrast(t *testing.T, browser browser) {
	b := open(t, browser, report(t, lessonFile("hurried")))
	b.unfold()
	for _, theme := range []struct {
		system, class, paper, ink string
		dark                      bool
	}{
		{system: "light"},
		{system: "dark", dark: true},
		{"light", "vscode-dark", "#1f1f1f", "#cccccc", true},
		{"dark", "vscode-light", "#ffffff", "#3b3b3b", false},
		{"light", "vscode-high-contrast", "#000000", "#ffffff", true},
		{"dark", "vscode-high-contrast-light vscode-high-contrast", "#ffffff", "#292929", false},
	} {
		must(t, b.driver.(chromiumTab).preferScheme(theme.system))
		got := evaluate[[]float64](b, `
			document.body.className = %q,
			document.documentElement.style.setProperty("--vscode-editor-background", %q),
			document.documentElement.style.setProperty("--vscode-editor-foreground", %q),
			%s`, theme.class, theme.paper, theme.ink, faintestText)
		if dark := got[0] < 0.5; dark != theme.dark || got[1] < 4.5 {
			t.Errorf("%+v: dark is %t, and the least contrast %.1f; want at least 4.5", theme, dark, got[1])
		}
	}
}
