package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
)

func TestListsPutPinnedFirstAndEachArticleOnce(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, c := b.API(), b.Visitor()
	want := []string{"Post 2"}
	for n := range 23 { // all in one second
		api.JSON("/api/admin/article/add", object{"title": numbered("Post", n+1), "status": 1, "istop": n == 1}).Expect(200)
		if 23-n != 2 {
			want = append(want, numbered("Post", 23-n))
		}
	}
	b.Draft("Draft", "")
	var shown, sent []string
	for i, path := range []string{"/", "/page/2", "/page/3"} {
		shown = append(shown, c.Get(path).Texts(".entry h2")...)
		page := apptest.Data[list[article]](c.Get(fmt.Sprint("/api/article/list?pageNo=", i+1)))
		assert.Equal(t, []any{i + 1, 10, 23, 3, i < 2},
			[]any{page.PageNo, page.PageSize, page.Total, page.Pages, page.HasNext})
		for _, item := range page.List {
			sent = append(sent, item.Title)
		}
	}
	assert.Equal(t, want, shown)
	assert.Equal(t, want, sent)
	c.Get("/page/4").Expect(404)
	assert.Equal(t, 24, apptest.Data[list[article]](api.Get("/api/admin/article/list")).Total)
}

func TestArticlePageIsCompleteAtOneAddress(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	c := b.Visitor()
	page := c.Get("/article/1-rain?from=%89J").Expect(200).Has("<p>It rained all day.</p>", "First words")
	assert.Regexp(t, "^Rain", page.Find("title").First().Text())
	assert.Equal(t, "It rained all day.", page.Find("meta[name=description]").AttrOr("content", ""))
	assert.Equal(t, b.URL+"/article/1-rain", page.Find("link[rel=canonical]").AttrOr("href", ""))
	for path, want := range map[string]string{
		"/article/1": "/article/1-rain", "/article/1-old": "/article/1-rain", "/article/1-rain/": "/article/1-rain",
		"/page/1": "/",
	} {
		assert.Equal(t, want, c.Get(path).Expect(301).Header.Get("Location"))
	}
}

func TestEveryTitleGetsAnAddress(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for i, title := range []string{"🍣🍵", "🍣🍵", "！？"} {
		b.Post(title, "")
		b.Visitor().Get(fmt.Sprint("/article/", i+1)).Expect(200).Has(title)
	}
	b.Post("雨の日", "")
	const path = "/article/4-%E9%9B%A8%E3%81%AE%E6%97%A5"
	for _, spelling := range []string{path, strings.ToLower(path)} {
		assert.Equal(t, b.URL+path, b.Visitor().Get(spelling).Expect(200).Find("link[rel=canonical]").AttrOr("href", ""))
	}
}

func TestSummaryKeepsAnEmojiWhole(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	start, family := strings.Repeat("あ", 63), "👨\u200d👩\u200d👧"
	b.Post("Family", start+family+"𠮷")
	assert.Contains(t, []string{start, start + family}, apptest.Data[list[article]](b.Visitor().Get("/api/article/list")).
		List[0].Content)
	b.Visitor().Get("/").Expect(200).Lacks("\uFFFD")
}

func TestOnlyReadersCountAsReads(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	const path = "/article/1-rain"
	b.Author().Get(path)
	reader.Do(http.MethodHead, path, nil)
	reader.With("User-Agent", "Mozilla/5.0 (compatible; Googlebot/2.1)").Get(path)
	reader.With("Referer", b.URL+path).Get(path)
	b.Settle()
	assert.Zero(t, b.Stored(1).ReadCount)
	reader.Get(path)
	browser(b.Visitor()).Get("/article/1")
	b.Settle()
	assert.EqualValues(t, 2, b.Stored(1).ReadCount)
}

func TestPagesTakeAtMostThreeRoundTrips(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	for n := range 12 {
		b.Post(numbered("Post", n), "Text")
	}
	for _, c := range []*apptest.Client{b.Visitor(), reader, b.Author()} {
		for _, path := range []string{"/", "/page/2", "/article/1-rain"} {
			c.Get(path) // loads the scripts
			before := b.Store.RoundTrips()
			c.Get(path).Expect(200)
			assert.LessOrEqual(t, b.Store.RoundTrips()-before, int64(3), path)
		}
	}
}
