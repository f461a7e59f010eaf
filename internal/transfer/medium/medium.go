// Package medium reads the stories in Medium's export, each of which is a page of HTML.
package medium

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// Mark finds a story.
var Mark = regexp.MustCompile(`(?s)class="h-entry".*data-field="(?:body|subtitle)"`)

var (
	storyID  = regexp.MustCompile(`-?\b([0-9a-f]{8,12})$`)
	fileLead = regexp.MustCompile(`^(?:draft|[\d-]{10})_`)
)

// Read gives the sink one story.
func Read(_ context.Context, in source.Input, sink source.Sink) error {
	text, err := foreign.ReadText(in.FS, in.File)
	if err != nil {
		return err
	}
	sink.Site(source.Site{
		FileHosts: []string{"cdn-images-1.medium.com", "cdn-images-2.medium.com", "miro.medium.com"},
		Caveat:    source.Say("medium.audience"),
	})
	page, stem := foreign.Tokenize(text), strings.TrimSuffix(path.Base(in.File), path.Ext(in.File))
	name := fileLead.ReplaceAllString(stem, "")
	post := source.Post{
		Key: "medium:" + strings.TrimPrefix(cmp.Or(storyID.FindString(name), name), "-"), File: in.File,
		Title: plain(page.Find(".p-name")), Description: plain(page.Find(".p-summary")),
		Author: plain(page.Find(".p-author")),
		Text:   body(page.Find(".e-content").Inner()), Format: blog.HTML, AllowComment: true, AllowShare: true,
	}
	written := page.Find(".dt-published").Get("datetime")
	date, err := foreign.Time(written, time.UTC)
	if err != nil {
		return &source.Problem{File: in.File, Cause: source.Say("staticsite.badDate", "Value", written)}
	}
	post.Created, post.Published = date.UTC(), date.UTC()
	if address, err := url.Parse(page.Find(".p-canonical").Get("href")); err == nil && address.Path != "" {
		name = path.Base(address.Path)
		post.OldURLs = []string{address.EscapedPath(), "/" + url.PathEscape(name)} // the second under a domain of its own
	}
	post.Slug = storyID.ReplaceAllString(name, "")
	if strings.HasPrefix(stem, "draft_") || date.IsZero() {
		post.Notes = []source.Note{source.Say("import.wasDraft")}
	} else {
		post.Status = blog.Published
	}
	return sink.Post(post)
}

func plain(el foreign.Tokens) string {
	return strings.Join(strings.Fields(el.Text()), " ")
}

// body drops what repeats the head of the page, and the rule with which Medium opens the first section too.
func body(tokens foreign.Tokens) string {
	isFirstRule := true
	return foreign.Tidy(layout.ReplaceAllString(tokens.Rewrite(func(el foreign.Tokens) (string, bool) {
		switch t := el[0]; {
		case t.Is(".section-divider") && t.Is("div"):
			rule := map[bool]string{false: "<hr>"}[isFirstRule]
			isFirstRule = false
			return rule, true
		case t.Is(".graf--title"), t.Is(".graf--subtitle"):
			return "", true
		case t.Is("pre"):
			return foreign.Code(el.Text(), t.Get("data-code-block-lang")), true
		case t.Is(".graf--pullquote"):
			return foreign.Wrap("blockquote", foreign.Wrap("p", el.Inner().HTML()), "class", "rd-pull"), true
		case t.Is(".graf--mixtapeEmbed"):
			return foreign.LinkBlock("rd-card", el.Find("a").Get("href"), plain(el.Find("strong")), plain(el.Find("em"))), true
		case t.Is("h3"), t.Is("h4"): // its two sizes of heading
			level := map[string]string{"h3": "h2", "h4": "h3"}[t.Data]
			return foreign.Wrap(level, el.Inner().HTML(), "id", t.Get("id")), true
		}
		return "", false
	}), ""))
}

// layout matches the boxes around Medium's sections. Its editor makes no others.
var layout = regexp.MustCompile(`</?(?:section|div)\b[^>]*>`)
