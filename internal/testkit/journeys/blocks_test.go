package journeys

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

const loaded = `performance.getEntriesByType("resource").map((entry) => entry.name).join(" ")`

func TestReadingAnArticleWithEveryBlock(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, func(cfg *app.ServerConfig) { cfg.Base.Prefix = "/blog" })
	tab := browsertest.New(t).NewTab()
	tab.SetViewport(360, 800)
	address := b.URL + "/blog" + b.PostEveryBlock("ja").Path()
	tab.Go(address)
	tab.WaitUntil(`document.querySelector(".rd-drawing img")?.naturalWidth > 300`)
	assert.Empty(t, faultsOf(t, tab))

	var rows [][]float64
	tab.Eval(`[...document.querySelectorAll(".rd-row")].map((row) =>
		[...row.querySelectorAll("img")].map((image) => image.getBoundingClientRect().height))`, &rows)
	assert.Len(t, rows, 2)
	for _, heights := range rows {
		assert.InDelta(t, heights[0], heights[len(heights)-1], 1)
	}

	var resources, copied string
	tab.Eval(loaded, &resources)
	assert.NotRegexp(t, "photoswipe|youtube|weather.example", resources)
	tab.Click(".rd-wide .rd-zoom")
	tab.WaitText(".rd-caption", "最初の朝")
	tab.WaitUntil(`document.activeElement.matches(".pswp")`)
	tab.Press(kb.ArrowRight)
	tab.WaitText(".pswp__counter", "2 / 7")

	tab.Go(address)
	tab.Eval(`document.querySelector(".footnote-ref").dispatchEvent(new PointerEvent("pointerover",
		{bubbles: true, pointerType: "mouse"}))`, nil)
	tab.WaitText(".rd-footnote", "小さい雨粒")
	tab.Eval(`navigator.clipboard.writeText = async (text) => { window.copied = text }; 0`, nil)
	tab.Click(".code-block:has(del) button")
	tab.Eval("window.copied", &copied)
	assert.Equal(t, "func isWet(day float64) bool {\n\treturn day >= 0.2\n}\n", copied)
}

func TestBlocksWithoutJavaScriptAndADiagramThatIsWrong(t *testing.T) {
	t.Parallel()
	b, browser := apptest.New(t), browsertest.New(t)
	tab := browser.NewTab()
	tab.Go(b.URL + b.PostMarkdown("Wrong", "```mermaid\nflowchart LR\n  A --> (\n```").Path())
	tab.WaitText(".rd-notice", "could not be drawn")
	assert.Contains(t, tab.Text(".rd-diagram"), "A --> (")

	tab = browser.NewTab()
	tab.DisableJavaScript()
	tab.Go(b.URL + b.PostEveryBlock("en").Path())
	assert.Contains(t, tab.Text(".rd-diagram"), "Gauge --> Notebook")
	assert.Contains(t, tab.Text(".rd-formula"), "(2)")
	assert.Equal(t, 1, tab.Count(`.rd-embed > a[href^="https://www.youtube.com/watch"]`))
	tab.ClickAndLoad(".rd-full .rd-zoom")
	assert.Regexp(t, `/media/\w+\.jpg$`, tab.URL())
}
