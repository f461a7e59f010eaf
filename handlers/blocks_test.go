package handlers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
)

func TestOnlyAnArticleWithBlocksLoadsWhatTheyNeed(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Visitor().Get(b.PostMarkdown("Plain", "It cost $5 and then $6.").Path()).Lacks("blocks.", "maths.css", "copy.")
	b.Visitor().Get(b.PostMarkdown("Boxed", "> [!NOTE]\n> a").Path()).Has("blocks.css").Lacks("maths.css", "mermaid")
	b.Visitor().Get(b.PostEveryBlock("en").Path()).Has("blocks.css", "blocks.js", "maths.css", "<math").
		Lacks(" style=", "data-label", "mermaid.min", "photoswipe")
}

func TestLabelsFollowTheArticlesLanguage(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	post := b.PostEveryBlock("ja")
	b.Visitor().Get(post.Path()).Has("<strong>メモ</strong>", "目次")
	b.Visitor().Get("/feed.json").Has("メモ")
	b.API().JSON("/admin/article/1/edit", object{"lang": "zh-Hans"}).Expect(200)
	b.Visitor().Get(post.Path()).Has("<strong>备注</strong>").Lacks("メモ")
}

func TestTheCheckNamesAFormulaThatDoesNotParse(t *testing.T) {
	t.Parallel()
	apptest.New(t).API().JSON("/api/admin/article/check", object{"content": `$x$ $\nope{1}$`, "format": "markdown"}).
		Has(`The formula “\\nope{1}” cannot be read`).Lacks("“x”")
}

func TestAStoredArticleChangesOnlyWhenItIsNextSaved(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, post := b.API(), b.PostMarkdown("Rain", "one\ntwo")
	api.JSON("/api/admin/settings", object{"markdownBreaks": true}).Has(`"markdownBreaks":true`)
	apptest.Must(t, b.Publish.Rerender(t.Context(), post.ID))
	api.JSON("/admin/article/1/top", nil).Expect(200)
	b.Visitor().Get(post.Path()).Has("one\ntwo")
	api.JSON("/admin/article/1/edit", object{"content": "one\ntwo"}).Expect(200)
	b.Visitor().Get(post.Path()).Has("one<br>\ntwo")
}

func TestListsBorrowAPictureAndShowNotesWhole(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	icon, photo := b.Upload("a.jpg", apptest.Picture(16, 16)), b.Upload("b.jpg", apptest.Picture(900, 300))
	post := b.PostMarkdown("Rain", fmt.Sprintf("![](%s)\n\n![](%s)", icon.Path(), photo.Path()))
	assert.Equal(t, b.URL+photo.Path(), b.Visitor().Get(post.Path()).Find(`[property="og:image"]`).AttrOr("content", ""))
	for range 2 {
		b.PostMarkdown("", strings.Repeat("Wet. ", 100)+"The end.[^1]\n\n![]("+photo.Path()+")\n\n[^1]: Soon.")
	}
	b.Post("", strings.Repeat("<p>Far too long for a list.</p>", 3000))

	home := b.Visitor().Get("/").Has("blocks.css")
	assert.Contains(t, home.Find(".entry .thumbnail").AttrOr("srcset", ""), "-360w.jpg")
	notes := home.Find(".note")
	assert.Equal(t, []int{2, 2, 0}, []int{notes.Length(), notes.Find("img").Length(), notes.Find("h2").Length()})
	assert.Contains(t, notes.Text(), "The end.")
	assert.NotContains(t, notes.Text(), "min read")
	assert.Equal(t, 1, home.Find(`[id="`+notes.Find(".footnote-ref").AttrOr("href", "#")[1:]+`"]`).Length())
	b.Visitor().Get(notes.Find(".u-url").AttrOr("href", "")).Expect(200).Lacks("min read")
}

// BenchmarkFormulas saves an article of 200 formulas. Run it with -benchtime 1x for the first save, which starts the
// engine.
func BenchmarkFormulas(b *testing.B) {
	formula := func(n int) string {
		return fmt.Sprintf(`Then $\mathcal{L}_{%d} = -\sum_{i=1}^n y_i \log \frac{e^{z_i}}{\sum_j e^{z_j}}$ holds.`+"\n\n", n)
	}
	site, made := apptest.New(b), 0
	api, formulas := site.API(), make([]string, 200)
	site.PostMarkdown("Long", "")
	for _, changed := range []int{len(formulas), 1} {
		b.Run(fmt.Sprint(changed, " new"), func(b *testing.B) {
			for b.Loop() {
				for i := range changed {
					made++
					formulas[i] = formula(made)
				}
				api.JSON("/admin/article/1/edit", object{"content": strings.Join(formulas, "")}).Expect(200)
			}
		})
	}
}
