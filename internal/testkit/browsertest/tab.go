package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

const pollInterval = 20 * time.Millisecond

// Tab is one page. It polls from outside, because a page's timers stop when JavaScript is off.
type Tab struct {
	t        testing.TB
	ctx      context.Context
	driver   driver
	close    context.CancelFunc
	patience time.Duration
	dialogs  atomic.Int64
}

// Context is the tab's chromedp context, for raw protocol calls.
func (tab *Tab) Context() context.Context { return tab.ctx }

// Close closes the tab before the test ends.
func (tab *Tab) Close() { tab.close() }

// Dialogs counts the beforeunload, alert and confirm dialogs so far. Each was accepted.
func (tab *Tab) Dialogs() int { return int(tab.dialogs.Load()) }

// Go opens url and waits for it to load.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	tab.do("open "+url, func(ctx context.Context) error { return tab.driver.navigate(ctx, url) })
	tab.poll("open "+url, `return document.readyState === "complete" || "it is still loading"`)
}

// Reload loads the page again and waits for it.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Load(func() { tab.Eval(`location.reload()`, nil) })
}

// Load runs trigger and waits until a new page has loaded.
func (tab *Tab) Load(trigger func()) {
	tab.t.Helper()
	tab.Eval(`document.browsertestLeft = true`, nil)
	trigger()
	tab.poll("load a new page", `
		if (document.browsertestLeft) return "the old page is still there";
		return document.readyState === "complete" || "it is still loading"`)
}

// URL is the page's address.
func (tab *Tab) URL() string {
	tab.t.Helper()
	return read[string](tab, "read the address", `return {value: location.href}`)
}

// Text waits for an element and returns its text as rendered, trimmed.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return read[string](tab, "read "+selector, find(selector)+`return {value: (e.innerText ?? e.textContent).trim()}`)
}

// Value waits for a form field and returns its value.
func (tab *Tab) Value(selector string) string {
	tab.t.Helper()
	return read[string](tab, "read "+selector, find(selector)+`return "value" in e ? {value: e.value} : "it is no field"`)
}

// Count is how many elements match now, visible or not.
func (tab *Tab) Count(selector string) int {
	tab.t.Helper()
	return read[int](tab, "count "+selector, `return {value: `+all(selector)+`.length}`)
}

// WaitFor waits until a matching element is visible.
func (tab *Tab) WaitFor(selector string) {
	tab.t.Helper()
	tab.poll("wait for "+selector, findVisible(selector)+`return true`)
}

// WaitGone waits until no matching element is visible.
func (tab *Tab) WaitGone(selector string) {
	tab.t.Helper()
	tab.poll("wait for "+selector+" to go", `return !`+all(selector)+`.some(`+isVisible+`) || "it is still visible"`)
}

// WaitText waits until a visible matching element contains text.
func (tab *Tab) WaitText(selector, text string) {
	tab.t.Helper()
	tab.poll(fmt.Sprintf("wait for %q in %s", text, selector), findVisible(selector)+`
		const texts = matches.filter(`+isVisible+`).map((m) => m.innerText ?? m.textContent);
		return texts.some((t) => t.includes(`+quote(text)+`)) || "it reads " + JSON.stringify(texts).slice(0, 600)`)
}

// WaitUntil waits until a JavaScript expression, or its promise, is truthy. One that throws is tried again.
func (tab *Tab) WaitUntil(expression string) {
	tab.t.Helper()
	tab.poll("wait until "+expression, `
		try {
			const result = await (`+expression+"\n"+`);
			return !!result || "it is " + JSON.stringify(result);
		} catch (error) { return String(error) }`)
}

// Eval runs JavaScript once, awaits its result and decodes that into out, which may be nil.
func (tab *Tab) Eval(script string, out any) {
	tab.t.Helper()
	tab.do("evaluate "+script, func(ctx context.Context) error {
		result, err := tab.driver.evaluate(ctx, script, out != nil)
		if err != nil || out == nil {
			return err
		}
		return json.Unmarshal(result, out)
	})
}

const isVisible = `(m) => m.checkVisibility({visibilityProperty: true})`

func all(selector string) string { return `[...document.querySelectorAll(` + quote(selector) + `)]` }

// find opens a polled script by setting e to the first match, preferring a visible one.
func find(selector string) string {
	return `const matches = ` + all(selector) + `, visible = matches.find(` + isVisible + `), e = visible ?? matches[0];
		if (!e) return "nothing matches";`
}

func findVisible(selector string) string {
	return find(selector) + `if (!visible) return "it is hidden";`
}

func quote(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

// poll runs a function body until it returns something other than a string, which says why not yet.
func (tab *Tab) poll(action, body string) json.RawMessage {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, tab.patience)
	defer cancel()
	reason := "the page does not answer"
	for ; ctx.Err() == nil; time.Sleep(pollInterval) {
		result, err := tab.driver.evaluate(ctx, "(async () => {"+body+"})()", true)
		if errors.Is(err, errThrown) {
			tab.check(action, err)
		}
		// Other errors come from a page that is being replaced.
		if err == nil && json.Unmarshal(result, &reason) != nil {
			return result
		}
	}
	tab.t.Fatalf("%s: gave up after %s: %s\n%s", action, tab.patience, reason, tab.describe())
	return nil
}

func (tab *Tab) describe() string {
	ctx, cancel := context.WithTimeout(tab.ctx, 5*time.Second)
	defer cancel()
	text, _ := tab.driver.evaluate(ctx,
		`location.href + " shows: " + document.body.innerText.slice(0, 800).toWellFormed().replace(/\s+/g, " ")`, true)
	return string(text)
}

// read polls a body that returns {value}.
func read[T any](tab *Tab, action, body string) T {
	tab.t.Helper()
	var result struct{ Value T }
	tab.check(action, json.Unmarshal(tab.poll(action, body), &result))
	return result.Value
}

func (tab *Tab) do(action string, step func(ctx context.Context) error) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	tab.check(action, step(ctx))
}

func run[T any](tab *Tab, action string, step chromedp.Action[T]) (result T) {
	tab.t.Helper()
	tab.do(action, func(ctx context.Context) (err error) {
		result, err = chromedp.Run(ctx, step)
		return err
	})
	return result
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return run(tab, command.Method, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

func (tab *Tab) check(action string, err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatalf("%s: %v", action, err)
	}
}
