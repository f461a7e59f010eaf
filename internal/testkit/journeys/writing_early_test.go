package journeys

import (
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestWhatIsTypedBeforeTheEditorHasLoadedIsSaved(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	signIn(tab, b)
	// A page is interactive once it is parsed, and before its modules run.
	_, err := chromedp.Call(tab.Context(), page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{
			Source: `document.addEventListener("readystatechange", () => {
			const { title, content } = document.getElementById("rd-editor").elements;
			[title.value, content.value] = ["Early", "Hello"];
			content.focus();
		}, { once: true })`,
		})
	require.NoError(t, err)
	tab.Go(b.URL + "/admin/article/new")
	tab.WaitFor(".is-ready")
	tab.Keys(" world")
	tab.WaitFor("#rd-save-state[data-state=saved]")
	assert.Equal(t, []string{"Early", "Hello world"}, []string{b.Stored(1).Title, b.Stored(1).Summary})
}
