package page_test

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/traitlens/traitlens/internal/testenv"
)

// startChromium drives it over the DevTools protocol.
func startChromium(t *testing.T) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	chromium, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(chromium); err != nil {
		t.Fatal(err)
	}
	return func(t *testing.T, requested, complain func(string)) driver {
		ctx, closeTab := chromedp.NewContext(chromium)
		t.Cleanup(closeTab)
		must(t, chromedp.Listen(ctx, func(event any) {
			switch event := event.(type) {
			case *network.EventRequestWillBeSent:
				requested(event.Request.URL)
			case *runtime.EventExceptionThrown:
				complain(fmt.Sprint("exception: ", event.ExceptionDetails))
			case *log.EventEntryAdded:
				complain("logged: " + event.Entry.Text)
			}
		}))
		ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
		t.Cleanup(cancel)
		return chromiumTab{ctx}
	}
}

type chromiumTab struct{ ctx context.Context }

func (c chromiumTab) navigate(address, preload string) error {
	if _, err := chromedp.Call(c.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: preload}); err != nil {
		return err
	}
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}

func (c chromiumTab) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) resize(width, height int) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateTouch))
}

func (c chromiumTab) keys(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromiumTab) stroke(with pointer, path ...point) error {
	first, last := path[0], path[len(path)-1]
	if with == mouse && first == last {
		return chromedp.Do(c.ctx, chromedp.MouseClickXY(first.X, first.Y))
	} else if with == mouse {
		return chromedp.Do(c.ctx, chromedp.DragAndDropXY(first.X, first.Y, last.X, last.Y))
	}
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) error {
		_, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		return err
	}
	kind := input.DispatchTouchEventTypeTouchStart
	for _, p := range path {
		if err := touch(kind, &input.TouchPoint{X: p.X, Y: p.Y}); err != nil {
			return err
		}
		kind = input.DispatchTouchEventTypeTouchMove
	}
	return touch(input.DispatchTouchEventTypeTouchEnd)
}

func (c chromiumTab) print() ([]byte, error) { return chromedp.Run(c.ctx, chromedp.PrintToPDF()) }

func (c chromiumTab) preferScheme(scheme string) error {
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
	_, err := chromedp.Call(c.ctx, emulation.SetEmulatedMedia, media)
	return err
}
