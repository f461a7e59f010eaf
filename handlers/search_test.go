package handlers_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
)

func TestSearchFindsCJKAndRanksTitlesFirst(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Go 言語の並行処理", "<p>本文</p>")
	b.Post("日記", "<p>並行して &lt;b&gt; を読む。</p>")
	b.Settle()
	find := func(query string) *apptest.Reply {
		return b.Visitor().Get("/search?q=" + url.QueryEscape(query)).Expect(200)
	}
	for _, query := range []string{"処", "ｇｏ 言語"} {
		assert.Equal(t, []string{"Go 言語の並行処理"}, find(query).Texts(".entry h2"), query)
	}
	both := find("並行").Has("<mark>並行</mark>して &lt;b&gt;")
	assert.Equal(t, []string{"Go 言語の並行処理", "日記"}, both.Texts(".entry h2"))
	find(`"<img src=x>`).Lacks("<img src=x>")
}

func TestSearchPagesAndAnswersWithAFragment(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	var want []string
	for n := range 12 {
		want = append(want, b.Post(numbered("Post", n), "Running water").Title)
	}
	b.Settle()
	c := b.Visitor().HTMX()
	first := c.Get("/search?q=run").Lacks("<html")
	second := c.Get(first.Find("a[rel=next]").AttrOr("href", ""))
	assert.ElementsMatch(t, want, append(first.Texts(".entry h2"), second.Texts(".entry h2")...))
	c.With("HX-History-Restore-Request", "true").Get("/search?q=run").Has("<html")
	c.Get("/search?q=" + strings.Repeat("a", 201)).Expect(400).Has("200")
	assert.Len(t, apptest.Data[list[article]](c.Get("/api/search?q=run&count=5&pageNo=3")).List, 2)
}
