package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var errThrown = errors.New("the script threw")

// driver is what a tab needs of either browser. A tab's other methods work only in Chromium.
type driver interface {
	navigate(ctx context.Context, url string) error
	// evaluate awaits the script's result. It is not read unless it is wanted, since not every value is JSON.
	evaluate(ctx context.Context, script string, isWanted bool) (json.RawMessage, error)
	click(ctx context.Context, spot point, count int) error
	// drag moves the mouse along a path, with its button held.
	drag(ctx context.Context, path []point) error
	press(ctx context.Context, key rune, held kb.Modifier) error
}

type chromiumDriver struct{}

func (chromiumDriver) navigate(ctx context.Context, url string) error {
	result, err := chromedp.Call(ctx, page.Navigate, page.NavigateParams{URL: url})
	if err == nil && result.ErrorText != "" {
		return errors.New(result.ErrorText)
	}
	return err
}

func (chromiumDriver) evaluate(ctx context.Context, script string, isWanted bool) (result json.RawMessage, err error) {
	if isWanted {
		result, err = chromedp.Run(ctx, chromedp.Evaluate[json.RawMessage](script, chromedp.EvalAwaitPromise))
	} else {
		_, err = chromedp.Run(ctx, chromedp.Evaluate[chromedp.Void](script, chromedp.EvalAwaitPromise))
	}
	if _, threw := errors.AsType[*chromedp.ExceptionError](err); threw {
		return nil, fmt.Errorf("%w: %w", errThrown, err)
	}
	return result, err
}

func (chromiumDriver) click(ctx context.Context, spot point, count int) error {
	_, err := chromedp.Run(ctx, chromedp.Steps(
		chromedp.MouseEvent("mouseMoved", spot.X, spot.Y),
		chromedp.MouseClickXY(spot.X, spot.Y, chromedp.ClickCount(count)),
	))
	return err
}

func (chromiumDriver) drag(ctx context.Context, path []point) (err error) {
	send := func(event input.DispatchMouseEventParams, at point) {
		event.X, event.Y = at.X, at.Y
		_, failure := chromedp.Call(ctx, input.DispatchMouseEvent, event)
		err = errors.Join(err, failure)
	}
	send(input.DispatchMouseEventParams{Type: "mouseMoved"}, path[0])
	send(input.DispatchMouseEventParams{Type: "mousePressed", Button: "left", Buttons: 1, ClickCount: 1}, path[0])
	for _, at := range path[1:] {
		send(input.DispatchMouseEventParams{Type: "mouseMoved", Button: "left", Buttons: 1}, at)
	}
	send(input.DispatchMouseEventParams{Type: "mouseReleased", Button: "left", ClickCount: 1}, path[len(path)-1])
	return err
}

// press sends the text with the key-down event, so that preventDefault stops it as it does on a keyboard.
func (chromiumDriver) press(ctx context.Context, key rune, held kb.Modifier) error {
	if _, isKnown := kb.Keys[key]; !isKnown && key != '\n' {
		_, err := chromedp.Call(ctx, input.InsertText, input.InsertTextParams{Text: string(key)})
		return err
	}
	events := kb.Encode(key)
	down, up := events[0], events[len(events)-1]
	if printable := len(events) == 3; printable && held&^Shift == 0 {
		down.Text, down.UnmodifiedText = events[1].Text, events[1].UnmodifiedText
	}
	for _, event := range []*input.DispatchKeyEventParams{down, up} {
		event.Modifiers |= int64(held)
		if _, err := chromedp.Call(ctx, input.DispatchKeyEvent, *event); err != nil {
			return err
		}
	}
	return nil
}
