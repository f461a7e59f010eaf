package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestFindingArticlesAndActingOnMany(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	draft, post := b.Draft("Unsent", "<p>A letter about rain.</p>"), b.Post("Rain", "<p>All day.</p>")
	other := b.Post("Snow", "<p>All night.</p>")
	b.Settle()
	tab := browsertest.New(t).NewTab()
	signIn(tab, b)
	tab.Go(b.URL + "/admin/article/list")

	withoutPageLoad(t, tab, func() {
		tab.Type("[name=q]", "rai")
		tab.WaitUntil(`location.search.includes("q=rai&") && document.querySelectorAll(".row-title").length === 2`)
		tab.WaitUntil(`document.activeElement.name === "q"`)

		tab.Click("#rd-select-all")
		tab.WaitText("#rd-selection", "2 selected")
		tab.Click("#rd-bulk summary")
		tab.Type("#rd-bulk [name=name]", "天気")
		tab.Press("Enter")
		tab.WaitText("#rd-toast", "Added “天気” to 2 articles.")
		assert.Equal(t, blog.Draft, b.Stored(draft.ID).Status)
		assert.Equal(t, 1, tab.Count(`[name=tag] [value="天気"]`))

		tab.Click("#rd-select-all")
		tab.Click("[value=pub]")
		tab.WaitText("#rd-list .banner", "Skipped “Rain”: It is already published.")
		assert.Equal(t, blog.Published, b.Stored(draft.ID).Status)

		tab.Click("#rd-select-all")
		tab.Click("#rd-article-1 .row-check input")
		tab.WaitText("#rd-selection", "1 selected")
		tab.Click("[value=del]")
		tab.WaitText("#rd-toast", "Moved 1 article to the trash.")
		assert.Equal(t, blog.Trashed, b.Stored(post.ID).Status)
	})
	tab.ClickAndLoad("#rd-toast button")
	assert.Equal(t, blog.Published, b.Stored(post.ID).Status)
	assert.Equal(t, "rai", tab.Value("[name=q]"))
	assert.Equal(t, other, b.Stored(other.ID))

	tab.DisableJavaScript()
	tab.Go(b.URL + "/admin/article/list?tag=天気")
	tab.Click("#rd-select-all")
	tab.ClickAndLoad("[value=del]")
	tab.Go(b.URL + "/admin/article/list?status=2")
	tab.Click("#rd-empty-trash summary")
	tab.ClickAndLoad("#rd-empty-trash button")
	tab.WaitText(".banner", "Deleted 2 articles for good.")
	b.ExpectConsistent()
}
