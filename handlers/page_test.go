package handlers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

func addPage(b *apptest.Blog, title, slug string) blog.Article {
	return b.Add(publish.Input{Title: &title, Slug: &slug, IsPage: new(true), Status: new(blog.Published)}).Article
}

func TestAPageLivesAtItsSlugOutsideLists(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	addPage(b, "雨の日", "")
	b.Settle()
	reader := b.Visitor()
	reader.Get("/%E9%9B%A8%E3%81%AE%E6%97%A5").Expect(200).
		Has(`rel="canonical" href="` + b.URL + `/%E9%9B%A8%E3%81%AE%E6%97%A5"`)
	reader.Get("/%e9%9b%a8%e3%81%ae%e6%97%a5").Expect(200)
	assert.Equal(t, "/%E9%9B%A8%E3%81%AE%E6%97%A5", reader.Get("/article/1").Expect(301).Header.Get("Location"))
	assert.Empty(t, reader.Get("/").Texts(".entry"))
	assert.Len(t, reader.Get("/search?q=雨").Texts(".entry"), 1)
	b.ExpectConsistent()
}

func TestAPageShadowsNoRouteAndNoOtherPage(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for _, c := range [][2]string{{"login", "/login-2"}, {"admin", "/admin-2"}, {"feed.xml", "/feed-xml"},
		{"feedback", "/feedback"}, {"Feedback", "/feedback-2"}, {"🍣", "/page-2"}} {
		assert.Equal(t, c[1], addPage(b, "Mine "+c[0], c[0]).Path())
		b.Visitor().Get(c[1]).Expect(200).Has("Mine " + c[0])
	}
	b.Visitor().Get("/login").Expect(200).Lacks("Mine")
}

func TestAPagesOldSlugsLeadStraightToIt(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, reader := b.API(), b.Visitor()
	addPage(b, "About", "one")
	for _, slug := range []string{"two", "one", "three"} {
		api.JSON("/admin/article/1/edit", apptest.Object{"slug": slug}).Expect(200)
		reader.Get("/" + slug).Expect(200)
	}
	for _, old := range []string{"/one", "/two"} {
		assert.Equal(t, "/three", reader.Get(old).Expect(301).Header.Get("Location"))
	}
	api.JSON("/admin/article/1/retract", nil).Expect(200)
	reader.Get("/one").Expect(404)
	reader.Get("/three").Expect(404)
}

func TestAnArticleCarriesItsLanguage(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for text, want := range map[string]string{
		"朝から雨が降っている。":            "ja",
		"今天早上一直在下雨，我没有出门散步。":     "zh",
		"오늘은 비가 옵니다":             "ko",
		"The word 雨 means rain.": "en",
	} {
		assert.Equal(t, want, b.Visitor().Get(b.Post("T", text).Path()).Find(".story").AttrOr("lang", ""), text)
	}
	b.API().JSON("/admin/article/1/edit", apptest.Object{"lang": "zh_tw"}).Has(`"lang":"zh-TW"`)
	b.API().JSON("/admin/article/1/edit", apptest.Object{"lang": "Japanese!"}).Expect(400).Has("lang:")
	b.API().JSON("/admin/article/1/edit", apptest.Object{"cover": "javascript:alert(1)"}).Expect(400).Has("cover:")
}
