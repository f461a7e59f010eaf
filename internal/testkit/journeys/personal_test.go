package journeys

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestAReturningReaderFindsTheirOwnPage(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	page := b.URL + b.Post("Rain", "<p>Rain.</p>").Path()
	const liked, text = "#rd-like[aria-pressed=true]", "#rd-comment-form [name=content]"
	has := func(selector string) { tab.WaitUntil(fmt.Sprintf("document.querySelector(%q)", selector)) }
	tab.Go(page)
	tab.Click("#rd-like")
	has(liked)
	tab.SetValue(text, "Lovely.")
	tab.SetValue("#rd-comment-form [name=userName]", "Reader")
	tab.Click("#rd-comment-form button")
	has("#comment-1")

	hits := b.Cache.Hits.Load()
	b.Visitor().Get(strings.TrimPrefix(page, b.URL))
	tab.Go(b.URL + "/tags")
	tab.Go(page)
	has(liked)
	has(`#comment-1 form[action$="/del"]`)
	has(`#rd-comment-form [name=userName][value=Reader]`)
	assert.Greater(t, b.Cache.Hits.Load(), hits, "the page itself is the shared one")

	// The parts work as fragments do, without leaving the page.
	tab.Eval(`window.stayed = true`, nil)
	tab.Click("#rd-like")
	has("#rd-like[aria-pressed=false]")
	tab.WaitUntil(`window.stayed`)

	tab.SetValue(text, "Typed while the parts were on their way")
	tab.Eval(`import(document.querySelector('script[src$="page.js"]').src.replace("page.js", "personal.js"))
		.then((module) => module.showPersonalParts("/article/1/personal"))`, nil)
	assert.Equal(t, "Typed while the parts were on their way", tab.Value(text))
}
