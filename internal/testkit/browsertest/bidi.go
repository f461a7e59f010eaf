package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/net/websocket"
)

type object = map[string]any

// WebDriver's codes for the keys that type nothing.
var (
	namedKeys = map[string]string{
		"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011",
		"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015", "Delete": "\ue017",
	}
	modifierKeys = map[kb.Modifier]string{Shift: "\ue008", Ctrl: "\ue009", Alt: "\ue00a", Meta: "\ue03d"}
)

// bidiDriver speaks WebDriver BiDi to one tab, a command at a time.
type bidiDriver struct {
	t      testing.TB
	socket *websocket.Conn
	tab    string
	lastID int
}

type bidiResult struct {
	Context          string
	ExceptionDetails *struct{ Text string }
	Result           json.RawMessage
}

func (d *bidiDriver) send(ctx context.Context, method string, params object) (bidiResult, error) {
	deadline, hasDeadline := ctx.Deadline()
	if !hasDeadline {
		deadline = time.Now().Add(4 * patience)
	}
	d.lastID++
	err := d.socket.SetDeadline(deadline)
	if err == nil {
		err = websocket.JSON.Send(d.socket, object{"id": d.lastID, "method": method, "params": params})
	}
	for err == nil {
		var message struct {
			ID             int
			Error, Message string
			Result         bidiResult
			Params         struct{ Type, Text string }
		}
		err = websocket.JSON.Receive(d.socket, &message)
		switch {
		case message.Params.Type == "javascript":
			d.t.Errorf("browser: %s", message.Params.Text)
		case message.ID != d.lastID:
		case message.Error != "":
			err = fmt.Errorf("%s: %s", message.Error, message.Message)
		case message.Result.ExceptionDetails != nil:
			err = fmt.Errorf("%w: %s", errThrown, message.Result.ExceptionDetails.Text)
		default:
			return message.Result, err
		}
	}
	return bidiResult{}, err
}

func (d *bidiDriver) do(ctx context.Context, method string, params object) error {
	_, err := d.send(ctx, method, params)
	return err
}

func (d *bidiDriver) open(ctx context.Context) error {
	if err := d.do(ctx, "session.new", object{"capabilities": object{}}); err != nil {
		return err
	}
	if err := d.do(ctx, "session.subscribe", object{"events": []string{"log.entryAdded"}}); err != nil {
		return err
	}
	// In the first tab, the address bar keeps the focus.
	created, err := d.send(ctx, "browsingContext.create", object{"type": "tab"})
	if err != nil {
		return err
	}
	d.tab = created.Context
	return d.do(ctx, "browsingContext.setViewport",
		object{"context": d.tab, "viewport": object{"width": 1280, "height": 800}})
}

// close leaves it to the caller to kill a browser that does not obey.
func (d *bidiDriver) close() {
	_ = d.do(context.Background(), "browser.close", object{})
	_ = d.socket.Close()
}

func (d *bidiDriver) navigate(ctx context.Context, url string) error {
	err := d.do(ctx, "browsingContext.navigate", object{"context": d.tab, "url": url, "wait": "complete"})
	// Firefox reports a frame that fails to load, as every embed does here, as a failure of the page around it.
	// A failure of the page itself has a name of its own.
	if err != nil && strings.HasSuffix(err.Error(), "Address rejected") {
		return nil
	}
	return err
}

func (d *bidiDriver) evaluate(ctx context.Context, script string, isWanted bool) (json.RawMessage, error) {
	target := object{"context": d.tab}
	reply, err := d.send(ctx, "script.evaluate",
		object{"expression": script, "target": target, "awaitPromise": true, "resultOwnership": "root"})
	if err != nil || !isWanted {
		return nil, err
	}
	reply, err = d.send(ctx, "script.callFunction", object{
		"functionDeclaration": "(value) => JSON.stringify(value ?? null)", "arguments": []any{reply.Result},
		"target": target, "awaitPromise": false,
	})
	if err != nil {
		return nil, err
	}
	var text struct{ Value string }
	err = json.Unmarshal(reply.Result, &text)
	return json.RawMessage(text.Value), err
}

func (d *bidiDriver) act(ctx context.Context, device string, actions []object) error {
	return d.do(ctx, "input.performActions",
		object{"context": d.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}})
}

// click leaves the counting to Firefox.
func (d *bidiDriver) click(ctx context.Context, spot point, _ int) error {
	return d.drag(ctx, []point{spot})
}

func (d *bidiDriver) drag(ctx context.Context, path []point) error {
	var actions []object
	for index, at := range path {
		actions = append(actions, object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)})
		if index == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	return d.act(ctx, "pointer", append(actions, object{"type": "pointerUp", "button": 0}))
}

func (d *bidiDriver) press(ctx context.Context, key rune, held kb.Modifier) error {
	value := string(key)
	if key == '\n' {
		value = namedKeys["Enter"]
	} else if known := kb.Keys[key]; known != nil && namedKeys[known.Key] != "" {
		value = namedKeys[known.Key]
	}
	actions := []object{{"type": "keyDown", "value": value}, {"type": "keyUp", "value": value}}
	for modifier, code := range modifierKeys {
		if held&modifier != 0 {
			actions = append([]object{{"type": "keyDown", "value": code}}, actions...)
			actions = append(actions, object{"type": "keyUp", "value": code})
		}
	}
	return d.act(ctx, "key", actions)
}
