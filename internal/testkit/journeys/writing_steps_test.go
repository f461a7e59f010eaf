package journeys

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// startWriting signs in to a new blog.
func startWriting(t *testing.T, options ...apptest.Option) (*apptest.Blog, *browsertest.Browser, *browsertest.Tab) {
	t.Helper()
	b, browser := apptest.New(t, options...), browsertest.New(t)
	tab := browser.NewTab()
	signIn(tab, b)
	return b, browser, tab
}

func waitForSaveState(tab *browsertest.Tab, state string) {
	tab.WaitFor("#rd-save-state[data-state=" + state + "]")
}

// saveNow presses Ctrl-S and waits for the server's answer.
func saveNow(tab *browsertest.Tab) {
	tab.Press("s", browsertest.Ctrl)
	waitForSaveState(tab, "saved")
}

func publishNow(tab *browsertest.Tab) {
	tab.Click("#rd-publish")
	tab.Click("#rd-publish-confirm")
	tab.WaitFor("#rd-update")
}

// clearBody empties the rich text, as Select All and Backspace do.
func clearBody(tab *browsertest.Tab) {
	tab.Click("#rd-html")
	tab.SetValue(editorSource, "")
	tab.Click("#rd-html")
}

// pasteText pastes into the focused element what a program put on the clipboard.
func pasteText(tab *browsertest.Tab, plain, html string) {
	flavours, _ := json.Marshal(map[string]string{"text/plain": plain, "text/html": html})
	tab.Eval(fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		for (const [type, text] of Object.entries(%s)) if (text) clipboardData.setData(type, text);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	}`, flavours), nil)
}

// handOverImage pastes or drops a PNG of one colour.
func handOverImage(tab *browsertest.Tab, how, colour string) {
	tab.Eval(fmt.Sprintf(`(async (how, colour) => {
		const canvas = new OffscreenCanvas(320, 120), context = canvas.getContext("2d");
		context.fillStyle = colour;
		context.fillRect(0, 0, 320, 120);
		const data = new DataTransfer(), options = {bubbles: true, cancelable: true};
		data.items.add(new File([await canvas.convertToBlob()], colour + ".png", {type: "image/png"}));
		document.activeElement.dispatchEvent(how === "paste"
			? new ClipboardEvent(how, {...options, clipboardData: data})
			: new DragEvent(how, {...options, dataTransfer: data}));
	})(%q, %q)`, how, colour), nil)
}

// composeAndConfirm types text through an input method, and confirms the conversion with Enter.
func composeAndConfirm(t *testing.T, tab *browsertest.Tab, text string) {
	t.Helper()
	_, err := chromedp.Call(tab.Context(), input.ImeSetComposition, input.ImeSetCompositionParams{Text: text})
	require.NoError(t, err)
	_, err = chromedp.Call(tab.Context(), input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "rawKeyDown", Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 229,
	})
	require.NoError(t, err)
	_, err = chromedp.Call(tab.Context(), input.InsertText, input.InsertTextParams{Text: text})
	require.NoError(t, err)
}
