package handlers_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

var (
	// untranslated finds a key such as home.empty, an unfilled placeholder, an English date or an English phrase.
	untranslated = regexp.MustCompile(
		`(?m)^\s*[a-z][a-zA-Z]+(\.[a-z]\w+)+\s*$|{{|<nil>|\bFeb(ruary)?\b|[A-Z][a-z]+ [a-z]+ [a-z]+`)
	hanOrKana = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]`)
)

// wording is all that a page shows or reads aloud, one piece to a line.
func wording(page *apptest.Reply) string {
	var pieces []string
	page.Find("*").Not("script, style, noscript, code, pre").Each(func(_ int, element *goquery.Selection) {
		for _, name := range []string{"aria-label", "title", "placeholder", "alt", "hx-confirm"} {
			pieces = append(pieces, element.AttrOr(name, ""))
		}
		for _, child := range element.Contents().EachIter() {
			if goquery.NodeName(child) == "#text" {
				pieces = append(pieces, child.Text())
			}
		}
	})
	return strings.Join(pieces, "\n")
}

func TestTheWholeInterfaceIsInTheBlogsLanguage(t *testing.T) {
	t.Parallel()
	for lang, want := range map[string]struct{ comments, draft, missing, signIn, required string }{
		"ja":      {"コメント 1 件", "下書き", "ページが見つかりません", "先にログインしてください。", "この項目は必須です。"},
		"zh-Hans": {"1 条评论", "草稿", "找不到页面", "请先登录。", "此项不能为空。"},
	} {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			b := apptest.New(t)
			api, author, visitor := b.API(), browser(b.Author()), browser(b.Visitor())
			api.JSON(editSettings, object{"language": lang}).Expect(200)
			b.Post("Rain", "<p>雨</p>")
			b.Add(publish.Input{Title: new("雪"), Tags: &[]string{"天"}})
			say(visitor, "好")
			b.Settle()

			visitor.Get("/article/1-rain").Has(want.comments, ">2027年2月10日</time>")
			visitor.Get("/archive").Has(">2027年2月<", ">2月10日<")
			visitor.Get("/no/such/page").Expect(404).Has(want.missing)
			author.Get("/admin/article/list").Has(want.draft, "2027年2月10日")
			assert.Equal(t, want.signIn, visitor.Get("/api/admin/settings").Expect(401).Envelope().Message)
			assert.Contains(t, api.JSON(editSettings, object{"title": ""}).Envelope().Message, want.required)

			for _, path := range append(pages(t, b), "/archive/2027/02", "/search?q=nothing") {
				for _, client := range []*apptest.Client{visitor, author} {
					expectLanguage(t, lang, path, client.Get(path))
				}
			}
		})
	}
}

func expectLanguage(t *testing.T, lang, path string, reply *apptest.Reply) {
	t.Helper()
	var text string
	switch kind := reply.Header.Get("Content-Type"); {
	case strings.HasPrefix(kind, "text/html"):
		assert.Equal(t, lang, reply.Find("html").AttrOr("lang", ""), path)
		text = wording(reply)
	case strings.HasPrefix(kind, "application/json") && reply.Status >= 400:
		text = reply.Envelope().Message
	default:
		return
	}
	assert.Regexp(t, hanOrKana, text, path)
	assert.Empty(t, untranslated.FindAllString(text, -1), path)
}
