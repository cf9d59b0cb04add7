package page_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// TestInBrowser shares one of each browser, which takes longer to start than the tests take to run.
func TestInBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts browsers")
	}
	type tests = map[string]func(*testing.T, browser)
	everywhere := tests{
		"sliders give the model's scores":       slidersGiveTheModelsScores,
		"sliders follow a sideways drag alone":  slidersFollowASidewaysDrag,
		"the script draws what the server drew": scriptAgreesWithServer,
		"the keyboard reaches everything":       keyboardWorks,
		"the panel talks with its host":         panelTalksWithHost,
		"the panel steps through a project":     panelStepsThroughAProject,
		"an update keeps the reader's place":    updateKeepsPlace,
		"a report opens with what to do":        reportOpensWithWhatToDo,
		"a figure leads to its lines":           figureLeadsToItsLines,
		"a list of places opens whole":          listOpensWhole,
		"a link opens a folded file":            linkOpensAFoldedFile,
		"a report shows restyles":               reportShowsRestyles,
		"a report prints":                       reportPrints,
		"other models have no sliders":          otherModelsHaveNoSliders,
		"source stays text":                     sourceStaysText,
		"a class report draws its charts":       classReportDraws,
		"pages fit narrow windows":              pagesFitNarrowWindows,
	}
	run := func(t *testing.T, b browser, all tests) {
		for name, test := range all {
			t.Run(name, func(t *testing.T) { test(t, b) })
		}
	}
	t.Run("firefox", func(t *testing.T) { run(t, startFirefox(t), everywhere) })
	t.Run("chromium", func(t *testing.T) {
		chromium := startChromium(t)
		run(t, chromium, everywhere)
		// WebDriver BiDi can neither set the system's colours nor tell of what a policy stopped.
		run(t, chromium, tests{"text stands out in every theme": themesHaveContrast, "the policy stops what is not the page's": policyStopsIntruders})
	})
}

// browser opens an empty tab for a test, and tells it of each request and each error.
type browser func(t *testing.T, requested, complain func(string)) driver

// driver is what a browser can do in a tab.
type driver interface {
	navigate(address, preload string) error
	evaluate(expression string) (string, error)
	resize(width, height int) error
	keys(keys string) error
	// stroke presses at the first point, and lets go at the last.
	stroke(with pointer, path ...point) error
	print() (pdf []byte, err error)
}

type pointer string

const (
	mouse  pointer = "mouse"
	finger pointer = "touch"
)

type point struct{ X, Y float64 }

// tab is an open page. When its test ends, it must have made no request and logged no error.
type tab struct {
	driver
	t *testing.T

	mu         sync.Mutex
	complaints []string
}

// fakeHost stands in for VS Code's side of a webview.
const fakeHost = `
	globalThis.posted = [];
	globalThis.acquireVsCodeApi = () => ({
		postMessage: (message) => posted.push(JSON.stringify(message)),
		getState: () => globalThis.kept,
		setState: (state) => { globalThis.kept = structuredClone(state); },
	});`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, in browser, html string, scripts ...string) *tab {
	t.Helper()
	return openAt(t, in, html, "", scripts...)
}

func openAt(t *testing.T, in browser, html, fragment string, scripts ...string) *tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	must(t, os.WriteFile(path, []byte(html), 0o600))
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	b := &tab{t: t}
	b.driver = in(t, func(requested string) {
		if !strings.HasPrefix(requested, address) {
			b.complain("request for " + requested)
		}
	}, b.complain)
	t.Cleanup(func() {
		for _, complaint := range b.takeComplaints() {
			t.Error(complaint)
		}
	})
	must(t, b.resize(1366, 768))
	must(t, b.navigate(address+fragment, strings.Join(scripts, "")))
	return b
}

func (b *tab) complain(complaint string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.complaints = append(b.complaints, complaint)
}

func (b *tab) takeComplaints() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := slices.Clone(b.complaints)
	b.complaints = nil
	return taken
}

// middleOf scrolls to the first element that matches, can be seen and starts with a text.
func (b *tab) middleOf(selector, text string) point {
	b.t.Helper()
	return evaluate[point](b, `(() => {
		const found = [...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.startsWith(%q));
		found.scrollIntoView({block: "center"});
		const box = found.getClientRects()[0];
		return {x: box.x + box.width / 2, y: box.y + box.height / 2};
	})()`, selector, text)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.clickText(selector, "")
}

func (b *tab) clickText(selector, text string) {
	b.t.Helper()
	must(b.t, b.stroke(mouse, b.middleOf(selector, text)))
}

// unfold opens every topic.
func (b *tab) unfold() {
	b.t.Helper()
	evaluate[any](b, `document.querySelectorAll("#habits details").forEach((fold) => fold.open = true)`)
}

// press sends keys to an element, or with no selector to the one that has the focus.
func (b *tab) press(selector, keys string) {
	b.t.Helper()
	if selector != "" {
		evaluate[any](b, "document.querySelector(%q).focus()", selector)
	}
	must(b.t, b.keys(keys))
}

func evaluate[T any](b *tab, format string, args ...any) (value T) {
	b.t.Helper()
	text, err := b.evaluate("(async () => JSON.stringify(await (" + fmt.Sprintf(format, args...) + ") ?? null))()")
	must(b.t, err)
	must(b.t, json.Unmarshal([]byte(text), &value))
	return value
}

func (b *tab) inSight(selector string) bool {
	b.t.Helper()
	return evaluate[bool](b, `(({top}) => top >= 0 && top < innerHeight)(document.querySelector(%q).getBoundingClientRect())`, selector)
}

// texts gives the text of each element that matches and can be seen.
func (b *tab) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent)`, selector)
}

func (b *tab) expect(selector string, want ...string) {
	b.t.Helper()
	if got := b.texts(selector); !slices.Equal(got, want) {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}
