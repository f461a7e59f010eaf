package journeys

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestOnAPhoneEachResultIsInViewWithTheFocus(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	address, api := b.URL+b.Post("Rain", "<p>All day.</p>").Path(), b.API()
	for n := range blog.CommentsPerPage + 5 {
		api.JSON("/api/article/1/comment/add", apptest.Object{"content": fmt.Sprint("Note ", n)}).Expect(200)
	}
	expect := func(selector, addressEnd string) {
		t.Helper()
		tab.WaitUntil(fmt.Sprintf(`document.activeElement.matches(%q) &&
			((top) => top >= 0 && top < innerHeight - 40)(document.activeElement.getBoundingClientRect().top)`, selector))
		assert.Equal(t, address+addressEnd, tab.URL())
	}
	tab.SetViewport(390, 600)
	tab.Go(address)
	withoutPageLoad(t, tab, func() {
		tab.Type("#rd-comment-form textarea", "Lovely")
		tab.Click("#rd-thread [rel=next]")
		expect("#rd-thread", "?comments=2#rd-thread")
		tab.Eval(`history.back()`, nil)
		tab.WaitFor("#comment-25")
		tab.Click("#rd-thread [rel=next]")
		tab.Click("#comment-1 [href$=reply]")
		// Until the form's script has come, Cancel is a plain link.
		tab.WaitUntil(`performance.getEntriesByType("resource").some((entry) => entry.name.includes("replies"))`)
		tab.Click("[data-dismiss]")
		expect("#comment-1 [href$=reply]", "?comments=2#rd-thread")

		tab.Type("#rd-comment-form [name=userName]", "Mika")
		tab.Click("#rd-comment-form .primary")
		expect("#comment-26", "#comment-26")
		tab.Click("#comment-26 [action$=del] button")
		expect(".deleted-comment", "#comment-26")
		tab.Click(".deleted-comment button")
		expect("#comment-26", "#comment-26")
		tab.WaitText("#comment-26", "Lovely")
	})

	tab.DisableJavaScript()
	tab.Go(address)
	tab.ClickAndLoad("#comment-25 [action$=like] button") // The first plain post tells the blog that scripts are off.
	tab.ClickAndLoad("#comment-26 [action$=del] button")
	tab.ClickAndLoad(".deleted-comment button")
	tab.WaitText("#comment-26:target", "Lovely")
}
