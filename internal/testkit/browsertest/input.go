package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Modifiers for Press.
const (
	Alt   = kb.ModifierAlt
	Ctrl  = kb.ModifierCtrl
	Meta  = kb.ModifierMeta
	Shift = kb.ModifierShift
)

// Click waits until an element is visible, enabled, at rest and uncovered, then clicks it with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.clickAt(tab.aim(selector), 1)
}

// DoubleClick clicks one spot twice, as a mouse does. Any steps given run between the two clicks.
func (tab *Tab) DoubleClick(selector string, between ...func()) {
	tab.t.Helper()
	spot := tab.aim(selector)
	tab.clickAt(spot, 1)
	for _, step := range between {
		step()
	}
	tab.clickAt(spot, 2)
}

type point struct{ X, Y float64 }

func (tab *Tab) clickAt(spot point, count int) {
	tab.t.Helper()
	tab.do("click", func(ctx context.Context) error { return tab.driver.click(ctx, spot, count) })
}

// Drag takes an element to a place within another, which is given as shares of that one's width and height.
func (tab *Tab) Drag(selector, onto string, across, down float64) {
	tab.t.Helper()
	from := tab.aim(selector)
	to := read[point](tab, "drag onto "+onto, findVisible(onto)+fmt.Sprintf(`const r = e.getBoundingClientRect();
		return {value: {x: r.left + r.width * %f, y: r.top + r.height * %f}}`, across, down))
	path := []point{from, {(from.X + to.X) / 2, (from.Y + to.Y) / 2}, to}
	tab.do("drag "+selector, func(ctx context.Context) error { return tab.driver.drag(ctx, path) })
}

func (tab *Tab) aim(selector string) point {
	tab.t.Helper()
	return read[point](tab, "click "+selector, findVisible(selector)+`
		if (e.matches(":disabled")) return "it is disabled";
		const centre = () => {
			const r = e.getClientRects()[0] ?? e.getBoundingClientRect();
			return {
				x: (Math.max(r.left, 0) + Math.min(r.right, innerWidth)) / 2,
				y: (Math.max(r.top, 0) + Math.min(r.bottom, innerHeight)) / 2,
			};
		};
		const {x, y} = centre(), hit = document.elementFromPoint(x, y);
		if (!e.contains(hit) && hit?.closest("label")?.control !== e) {
			e.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
			return hit ? "it is covered by " + hit.cloneNode().outerHTML : "it is off the screen";
		}
		const moving = document.getAnimations().some((a) => a.playState === "running" &&
			a.timeline === document.timeline && a.effect.target?.contains(e) && a.effect.getComputedTiming().endTime < Infinity);
		const before = e.browsertestPlace;
		e.browsertestPlace = x + "," + y;
		if (moving || before !== e.browsertestPlace) return "it is moving";
		delete e.browsertestPlace;
		return {value: {x, y}}`)
}

// ClickAndLoad clicks and waits until a new page has loaded.
func (tab *Tab) ClickAndLoad(selector string) {
	tab.t.Helper()
	tab.Load(func() {
		tab.t.Helper()
		tab.Click(selector)
	})
}

// Type focuses a field or an editable element and types at the end of what it holds.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	tab.poll("focus "+selector, findVisible(selector)+`
		e.focus();
		if (!document.activeElement?.contains(e)) return "it does not take the focus";
		return true`)
	tab.Press("End", Ctrl)
	tab.Keys(text)
}

// Keys types on the focused element: ASCII as key presses ("\n" is Enter), and the rest as an input method would.
func (tab *Tab) Keys(text string) {
	tab.t.Helper()
	for _, r := range text {
		tab.press(r, kb.ModifierNone)
	}
}

// Press presses one key on the focused element: a character, or a name such as "Enter", "Escape" or "ArrowDown".
func (tab *Tab) Press(key string, modifiers ...kb.Modifier) {
	tab.t.Helper()
	var held kb.Modifier
	for _, modifier := range modifiers {
		held |= modifier
	}
	if r, size := utf8.DecodeRuneInString(key); size > 0 && size == len(key) {
		tab.press(r, held)
		return
	}
	for r, known := range kb.Keys {
		if known.Key == key {
			tab.press(r, held)
			return
		}
	}
	tab.t.Fatalf("there is no key called %q", key)
}

func (tab *Tab) press(key rune, held kb.Modifier) {
	tab.t.Helper()
	tab.do("press "+string(key), func(ctx context.Context) error { return tab.driver.press(ctx, key, held) })
}

// SetValue replaces a field's value at once, and fires its input and change events.
func (tab *Tab) SetValue(selector, value string) {
	tab.t.Helper()
	tab.poll("set "+selector, find(selector)+`
		if (!("value" in e)) return "it is no field";
		e.value = `+quote(value)+`;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return true`)
}

// Upload chooses a file in a file input, which may be hidden.
func (tab *Tab) Upload(selector, path string) {
	tab.t.Helper()
	path, err := filepath.Abs(path)
	tab.check("upload", err)
	_, err = os.Stat(path)
	tab.check("upload", err)
	tab.poll("upload to "+selector, find(selector)+`return true`)
	field := run(tab, "upload to "+selector, chromedp.Evaluate[*runtime.RemoteObject](all(selector)+`[0]`))
	call(tab, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: field.ObjectID})
}
