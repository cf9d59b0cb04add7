package page_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/traitlens/traitlens/internal/testenv"
)

// TestInBrowser shares one Chromium, which takes longer to start than the tests take to run.
func TestInBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 800),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	defer stop()
	browser, closeBrowser := chromedp.NewContext(allocator)
	defer closeBrowser()
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]func(*testing.T, context.Context){
		"sliders give the model's scores":         slidersGiveTheModelsScores,
		"sliders follow the mouse":                slidersFollowTheMouse,
		"the script draws what the server drew":   scriptAgreesWithServer,
		"the keyboard reaches everything":         keyboardWorks,
		"the panel talks with its host":           panelTalksWithHost,
		"an update keeps the reader's place":      updateKeepsPlace,
		"a report marks a feature's lines":        reportMarksLines,
		"a report shows restyles and copies":      reportShowsRestylesAndCopies,
		"other models have no sliders":            otherModelsHaveNoSliders,
		"source stays text":                       sourceStaysText,
		"a class report draws its charts":         classReportDraws,
		"pages fit narrow windows":                pagesFitNarrowWindows,
		"text stands out in every theme":          themesHaveContrast,
		"the policy stops what is not the page's": policyStopsIntruders,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

// tab is an open page. When its test ends, it must have made no request and logged no error.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu         sync.Mutex
	complaints []string
}

// fakeHost stands in for VS Code's side of a webview.
const fakeHost = `
	const posted = [];
	let kept;
	globalThis.acquireVsCodeApi = () => ({
		postMessage: (message) => posted.push(JSON.stringify(message)),
		getState: () => kept,
		setState: (state) => { kept = structuredClone(state); },
	});`

func open(t *testing.T, browser context.Context, html string, scripts ...string) *tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	ctx, closeTab := chromedp.NewContext(browser)
	b := &tab{t: t, ctx: ctx}
	err := chromedp.Listen(ctx, func(event any) {
		b.mu.Lock()
		defer b.mu.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			if event.Request.URL != address {
				b.complaints = append(b.complaints, "request for "+event.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			b.complaints = append(b.complaints, fmt.Sprint("exception: ", event.ExceptionDetails))
		case *log.EventEntryAdded:
			b.complaints = append(b.complaints, "logged: "+event.Entry.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	var cancel context.CancelFunc
	b.ctx, cancel = context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(func() {
		defer closeTab()
		defer cancel()
		for _, complaint := range b.takeComplaints() {
			t.Error(complaint)
		}
	})
	for _, script := range scripts {
		if _, err := chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script}); err != nil {
			t.Fatal(err)
		}
	}
	b.do(chromedp.Navigate(address))
	return b
}

func (b *tab) takeComplaints() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := slices.Clone(b.complaints)
	b.complaints = nil
	return taken
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// press sends keys to an element, or with no selector to the one that has the focus.
func (b *tab) press(selector, keys string) {
	b.t.Helper()
	if selector != "" {
		b.do(chromedp.Focus(chromedp.CSS(selector)))
	}
	b.do(chromedp.KeyEvent(keys))
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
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
