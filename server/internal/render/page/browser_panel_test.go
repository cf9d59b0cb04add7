package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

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

func slidersGiveTheModelsScores(t *testing.T, browser context.Context) {
	p := profileOf(t, terse(t))
	b := open(t, browser, report(t, lessonFile("terse")))
	before := b.drawing()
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
		b.expect(`.waterfall [data-shows="score"]`, fmt.Sprintf("%.1f", e.Score))
		for _, c := range e.Contributions {
			if c.Feature == "brace-use" || c.Feature == "indentation" {
				b.expect(`[data-step="`+c.Feature+`"] .points`, render.FinePoints(c.Points))
				b.expect("#habit-"+c.Feature+" .effect", render.FinePoints(c.Points))
			}
		}
		if steps := b.texts(".step.moved"); len(steps) != 4 {
			t.Errorf("%s: the waterfall marks %q, want a step for each of four sliders", e.Target, steps)
		}
		sum, steps := e.Baseline, b.texts(".step .points")
		for _, points := range steps {
			sum += number(t, points)
		}
		if math.Abs(sum-e.Score) > 0.0051*float64(len(steps)) {
			t.Errorf("%s: the steps %q lead to %.2f, want %.2f", e.Target, steps, sum, e.Score)
		}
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

func slidersFollowTheMouse(t *testing.T, browser context.Context) {
	b := open(t, browser, panel(t, render.Live{Profile: profileOf(t, terse(t))}))
	dot := func() []float64 {
		return evaluate[[]float64](b, `(() => {
			const dot = document.querySelector("#habit-brace-use .own");
			dot.scrollIntoView({block: "center"});
			const box = dot.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2];
		})()`)
	}
	from, before := dot(), b.drawing()
	b.do(chromedp.DragAndDropXY(from[0], from[1], from[0]+100, from[1]))
	if moved := dot()[0] - from[0]; math.Abs(moved-100) > 15 {
		t.Errorf("the mouse moved 100 pixels, and the dot %.0f", moved)
	}
	if cmp.Equal(before, b.drawing()) {
		t.Error("the bars and the waterfall did not follow")
	}
	b.expect("#reset", "Reset")
}

func scriptAgreesWithServer(t *testing.T, browser context.Context) {
	html := panel(t, render.Live{Profile: profileOf(t, terse(t))})
	b := open(t, browser, html)
	fromServer := evaluate[[][]string](b, `(%s)(new DOMParser().parseFromString(%s, "text/html"))`, drawing, quoted(t, html))
	if diff := cmp.Diff(fromServer, b.drawing(), sameDrawing); diff != "" || len(fromServer) == 0 {
		t.Errorf("(-server +script):\n%s", diff)
	}
}

func keyboardWorks(t *testing.T, browser context.Context) {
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
	b.press("#reset", kb.Enter)
	if got := focused(); got != "slider-brace-use" {
		t.Errorf("after a reset the focus is on %q, want the slider", got)
	}
}

func panelTalksWithHost(t *testing.T, browser context.Context) {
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
	b = open(t, browser, html, fakeHost+"kept = "+evaluate[string](b, "JSON.stringify(kept)"))
	b.expect(".waterfall h2", "What moves agreeableness what if ")
	b.expect(".habit.moved .supposed", "0% → 100%")
}

func updateKeepsPlace(t *testing.T, browser context.Context) {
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

func themesHaveContrast(t *testing.T, browser context.Context) {
	b := open(t, browser, report(t, lessonFile("hurried")))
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
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme.system}}}
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
			t.Fatal(err)
		}
		got := evaluate[[]float64](b, `
			document.body.className = %q;
			document.documentElement.style.setProperty("--vscode-editor-background", %q);
			document.documentElement.style.setProperty("--vscode-editor-foreground", %q);
			%s`, theme.class, theme.paper, theme.ink, faintestText)
		if dark := got[0] < 0.5; dark != theme.dark || got[1] < 4.5 {
			t.Errorf("%+v: dark is %t, and the least contrast %.1f; want at least 4.5", theme, dark, got[1])
		}
	}
}
