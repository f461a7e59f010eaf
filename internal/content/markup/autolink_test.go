package markup

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var linkTags = regexp.MustCompile(`<a [^>]*>|</a>`)

// linksIn shows the text of html with each link between ⟦ and ⟧.
func linksIn(html string) string {
	return Text(linkTags.ReplaceAllStringFunc(html, func(tag string) string {
		if tag == "</a>" {
			return "⟧"
		}
		return "⟦"
	}))
}

var unlink = strings.NewReplacer("⟦", "", "⟧", "")

func TestABareAddressEndsWhereAReaderSeesItEnd(t *testing.T) {
	for _, want := range []string{
		"链接：⟦https://example.com/a⟧", "见⟦https://example.com/a⟧，然后", "打开⟦https://example.com/a⟧查看详情",
		"⟦https://example.com/wiki/猫⟧", "⟦https://example.com/wiki/猫⟧。次へ", "⟦https://example.com/wiki/吾輩は猫である⟧ を読む",
		"⟦https://example.com/a⟧を見てください",
		"⟦https://example.com/⟧を見て", "⟦https://example.com/⟧の記事", "⟦https://example.com/wiki/はてな⟧",
		"⟦https://example.com/a⟧と⟦https://example.com/b⟧です", "⟦https://example.com⟧에서", "⟦https://例え.jp⟧を見て",
		"⟦https://example.com/wiki/第2次世界大戦⟧", "⟦https://example.com/wiki/マーキュリー_(惑星)⟧", "⟦https://example.com/a⟧(注)",
		"⟦https://example.com/?q=猫&p=2#見出し⟧", "（⟦https://example.com/a⟧）", "「⟦https://example.com/a⟧」",
		"⟦https://example.com/wiki/Café⟧, ⟦https://example.com/wiki/Москва⟧.", "“⟦https://example.com/a⟧”",
		"(⟦https://example.com/a_(b)⟧)and", "⟦https://example.com/a_b_c⟧!", "⟦http://localhost:8080/a⟧🎉",
		"⟦https://example.com/wiki/Go言語⟧", "⟦https://example.com/wiki/2020年の東京⟧", "⟦https://example.com/wiki/Go⟧を見て",
		"URL:⟦HTTPS://example.com⟧", "https:// alone", "https://。",
	} {
		typed := unlink.Replace(want)
		assert.Equal(t, want, linksIn(Comment(typed)), "in a comment")
		assert.Equal(t, want, linksIn(cleanMarkdown(t, typed)), "in Markdown")
	}
}

func TestMarkdownLinksAddressesOnlyInText(t *testing.T) {
	for source, want := range map[string]string{
		"网址：www.example.com/a。":                  `网址：<a href="http://www.example.com/a">www.example.com/a</a>。`,
		"邮箱：first_last@example.com。":             `邮箱：<a href="mailto:first_last@example.com">first_last@example.com</a>。`,
		"at https://example.com/猫":               `<a href="https://example.com/%E7%8C%AB">https://example.com/猫</a>`,
		"**https://example.com/猫**很好":            `猫</a></strong>很好`,
		"_https://example.com/a_":                `<em><a href="https://example.com/a">https://example.com/a</a></em>`,
		"https://example.com[^1]\n\n[^1]: n":     `>https://example.com</a><sup`,
		"> a\n> https://example.com\n> b":        "a\n<a href=\"https://example.com\">https://example.com</a>\nb",
		"[见https://example.com](/a)":             `<p><a href="/a">见https://example.com</a></p>`,
		`<a href="/a">https://example.com</a>`:   `<p><a href="/a">https://example.com</a></p>`,
		"`https://example.com`":                  "<code>https://example.com</code>",
		"@me@example.social /var/www.a.b v@1.20": "<p>@me@example.social /var/www.a.b v@1.20</p>",
	} {
		assert.Contains(t, cleanMarkdown(t, source), want)
	}
}

func TestOnlyTwoTildesStrike(t *testing.T) {
	for _, source := range []string{"10~20人、30~40人", "~a~", "from ~5 to 6~", "a ~~~b~~~", "好~ 再见~"} {
		assert.Equal(t, "<p>"+source+"</p>\n", cleanMarkdown(t, source))
	}
	assert.Equal(t, "<p><del>10~20</del> 30~40</p>\n", cleanMarkdown(t, "~~10~20~~ 30~40"))
}
