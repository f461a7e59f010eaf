package journeys

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestFromSetUpToTheFirstComments(t *testing.T) {
	t.Parallel()
	b := apptest.Unclaimed(t)
	browser := browsertest.New(t)
	tab := browser.NewTab()

	setUp(t, tab, b)
	article := writeAndPublish(t, tab, b)
	tab.Go(b.URL + "/logout")
	tab.ClickAndLoad("main .primary")
	b.Settle()

	findBySearch(t, tab, b, article)
	withoutPageLoad(t, tab, func() {
		likeTwiceOver(t, tab, b, article.ID)
		commentPageAndDelete(t, tab, b, article.ID)
	})

	plain := browser.NewTab()
	plain.ClearCookies()
	plain.DisableJavaScript()
	respondWithoutJavaScript(t, plain, b, article)
	b.ExpectConsistent()
}

func setUp(t *testing.T, tab *browsertest.Tab, b *apptest.Blog) {
	link, err := b.SetupLink(t.Context())
	require.NoError(t, err)
	tab.Go(link)
	tab.Type("[name=title]", "Tide Tables")
	tab.SetValue("[name=name]", apptest.AuthorName)
	tab.SetValue("[name=email]", apptest.AuthorEmail)
	tab.SetValue("[name=password]", apptest.AuthorPassword)
	tab.ClickAndLoad("main .primary")
	assert.Equal(t, "Tide Tables", tab.Text(".brand"))
	tab.Go(b.URL + "/admin/article/list")
	assert.Equal(t, 3, tab.Count("#rd-list .row-title"), "the sample articles")
}

func writeAndPublish(t *testing.T, tab *browsertest.Tab, b *apptest.Blog) blog.Article {
	openEditor(tab, b, 0)
	tab.Type(editorTitle, "Lighthouses\n")
	tab.Keys("A keeper trims the wick.\n灯台の猫 ")
	tab.Press("b", browsertest.Ctrl)
	tab.Keys("shines")
	tab.Click("#rd-html")
	tab.WaitFor(editorSource)
	assert.Contains(t, tab.Value(editorSource), "<p>A keeper trims the wick.</p>")
	assert.Contains(t, tab.Value(editorSource), "<strong>shines</strong>")
	publishNow(tab)

	const afterTheSamples = 4
	stored := b.Stored(afterTheSamples)
	assert.Equal(t, "Lighthouses", stored.Title)
	assert.Equal(t, blog.Published, stored.Status)
	return stored.Article
}

func findBySearch(t *testing.T, tab *browsertest.Tab, b *apptest.Blog, article blog.Article) {
	tab.Go(b.URL + "/search")
	withoutPageLoad(t, tab, func() {
		tab.Type("[name=q]", "灯台")
		tab.WaitText("#rd-results mark", "灯台")
		tab.Keys(" keeper")
		tab.WaitText("#rd-results mark", "keeper")
		requestsDuring(tab, func() {
			tab.Eval(`for (const _ of [1, 2]) document.querySelector(".search-box").requestSubmit()`, nil)
		})
		assert.Empty(t, tab.Text("#rd-toast"), "a search that a newer one replaced is no failure")
	})
	assert.Contains(t, tab.URL(), "keeper")
	tab.ClickAndLoad("#rd-results h2 a")
	assert.Equal(t, b.URL+article.Path(), tab.URL())
	assert.Equal(t, "shines", tab.Text(".prose strong"))
	assert.Contains(t, tab.Text(".prose"), "A keeper trims the wick.")
}

func likeTwiceOver(t *testing.T, tab *browsertest.Tab, b *apptest.Blog, id int64) {
	const liked, unliked = "#rd-like[aria-pressed=true]", "#rd-like[aria-pressed=false]"
	assert.Equal(t, 1, requestsDuring(tab, func() { tab.DoubleClick(unliked) }))
	tab.WaitText(liked, "1")
	tab.Click(liked)
	tab.WaitFor(unliked)
	assert.Zero(t, b.Stored(id).LikeCount)

	// On a fast line, the reply comes before the second click.
	assert.Equal(t, 1, requestsDuring(tab, func() { tab.DoubleClick(unliked, func() { tab.WaitFor(liked) }) }))
	assert.EqualValues(t, 1, b.Stored(id).LikeCount)
}

func commentPageAndDelete(t *testing.T, tab *browsertest.Tab, b *apptest.Blog, id int64) {
	const words = "<b>Bright</b> & clear"
	tab.SetOffline(true)
	postComment(tab, "Mika", words)
	tab.WaitFor("#rd-toast .is-error")
	assert.Equal(t, words, tab.Value("#rd-comment-form [name=content]"))
	tab.SetOffline(false)
	tab.Click("#rd-comment-form .primary")
	tab.WaitText(".comment-text", words)
	assert.Empty(t, tab.Value("#rd-comment-form [name=content]"))

	author := b.API()
	for n := range blog.CommentsPerPage {
		author.JSON(blog.ArticlePath(id, "/comment/add"), apptest.Object{"content": fmt.Sprint("Reply ", n)}).Expect(200)
	}
	postComment(tab, "Mika", "One more")
	tab.WaitText(".comment-text", "One more")
	onFirstPage := tab.Count("#rd-thread [rel=next]") == 1
	tab.Click("#rd-thread .pager a")
	tab.WaitText(".comment-text", words)
	assert.NotEqual(t, onFirstPage, tab.Count("#rd-thread [rel=next]") == 1)

	tab.Click("#comment-1-like")
	tab.WaitText("#comment-1-like[aria-pressed=true]", "1")
	require.Equal(t, 1, tab.Count("#rd-thread [action$='/del']"), "only the reader's own comment can be deleted")
	tab.Click("#rd-thread [action$='/del'] button")
	tab.WaitText("#rd-thread .hint", "21 comments")
	assert.NotContains(t, tab.Text("#rd-thread"), words)
}

func respondWithoutJavaScript(t *testing.T, tab *browsertest.Tab, b *apptest.Blog, article blog.Article) {
	tab.Go(b.URL + article.Path())
	tab.ClickAndLoad("#rd-like[aria-pressed=false]")
	tab.WaitText("#rd-like[aria-pressed=true]", "2")
	tab.Load(func() { postComment(tab, "Noor", "No script here") })
	tab.WaitText(".comment:target", "No script here")
	assert.EqualValues(t, 22, b.Stored(article.ID).CommentCount)
	tab.ClickAndLoad(".comment:target [action$='/del'] button")
	tab.WaitText("#rd-thread .hint", "21 comments")
	tab.ClickAndLoad("#rd-thread [rel=next]")
	assert.Equal(t, 1, tab.Count(".comment"))
}
