// Package browsertest drives a real, headless Chromium or Firefox from tests.
//
// Methods wait for what they need and fail the test when it does not come, so
// call them from the test's goroutine. Selectors are CSS. An uncaught exception
// or a Content Security Policy violation in any tab fails the test at its end.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/redink/internal/testkit/pool"
)

const patience = 30 * time.Second

// Keep in step with scripts/install.sh.
var chromiums = []string{
	"chromium", "chromium-browser", "google-chrome",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
}

// Browser is a fresh profile of Chromium. Its tabs share cookies and storage.
type Browser struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	problems []string
}

// chromium is a running process.
type chromium struct {
	ctx  context.Context
	stop func()
}

// A process is lent to one test at a time, since all of its profiles share the clipboard.
var processes = pool.Pool[chromium]{
	Reset: func(c chromium) bool { return c.ctx.Err() == nil },
	Stop:  func(c chromium) { c.stop() },
}

// New opens a fresh profile in the Chromium named by $CHROMIUM or found on the PATH, until the test ends.
// It can reach only loopback addresses. Under go test -short it skips the test.
func New(t testing.TB) *Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	process := processes.Lend(t, func() chromium { return startChromium(t) })
	ctx, closeProfile := chromedp.NewContext(process.ctx, chromedp.WithNewBrowserContext())
	b := &Browser{t: t, ctx: ctx}
	t.Cleanup(func() {
		closeProfile()
		for _, problem := range b.TakeProblems() {
			t.Errorf("browser: %s", problem)
		}
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("open a profile: %v", err)
	}
	return b
}

func startChromium(t testing.TB) chromium {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findBrowser(t, "CHROMIUM", chromiums)),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1"),
		chromedp.Flag("accept-lang", "en-US"),
		chromedp.WSURLReadTimeout(2*patience),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	process := chromium{ctx: ctx, stop: func() {
		// A graceful exit lets its folder be removed with nothing still writing to it.
		closing, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		_ = chromedp.Cancel(closing)
		stop()
		stopAllocator()
	}}
	if err := chromedp.Do(ctx); err != nil {
		process.stop()
		t.Fatalf("start Chromium: %v", err)
	}
	return process
}

func findBrowser(t testing.TB, variable string, names []string) string {
	t.Helper()
	if name := os.Getenv(variable); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("found no %s: install it, or set %s to its path", names[0], variable)
	return ""
}

// NewTab opens a blank tab of 1280 by 800 pixels in the light colour scheme.
func (b *Browser) NewTab() *Tab {
	b.t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx)
	tab := &Tab{t: b.t, ctx: ctx, driver: chromiumDriver{}, close: closeTab, patience: patience}
	tab.check("open a tab", chromedp.Do(ctx))
	tab.check("listen to a tab", chromedp.Listen(ctx, func(event any) { b.observe(tab, event) }))
	// Every tab behaves as the one in front, so tests can switch between them freely.
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.SetViewport(1280, 800)
	tab.SetDark(false)
	b.t.Cleanup(tab.Close)
	return tab
}

// TakeProblems returns and forgets the exceptions and violations seen so far, for a test that expects one.
func (b *Browser) TakeProblems() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	problems := b.problems
	b.problems = nil
	return problems
}

func (b *Browser) report(problem string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.problems = append(b.problems, problem)
}

// observe runs in the tab's message loop, so it must not wait for the tab.
func (b *Browser) observe(tab *Tab, event any) {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		b.report((&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
	case *log.EventEntryAdded:
		if entry := event.Entry; entry.Level == "error" && strings.Contains(entry.Text, "Content Security Policy") {
			b.report(entry.Text + " (" + entry.URL + ")")
		}
	case *page.EventJavascriptDialogOpening:
		tab.dialogs.Add(1)
		go func() {
			_, _ = chromedp.Call(tab.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}()
	}
}
