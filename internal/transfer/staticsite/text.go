package staticsite

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	leadingHeading = regexp.MustCompile(`\A# +(.+?)[ #]*(?:\n+|\z)`)
	htmlTitle      = regexp.MustCompile(`(?is)<title[^>]*>(.*?)</title>`)
	htmlBody       = regexp.MustCompile(`(?is)\A\s*<(?:!doctype|html).*?<body[^>]*>(.*)</body>`)
	// hidingList is a list of attributes, kramdown's or Hugo's, that hides the block beside it.
	hidingList    = regexp.MustCompile(`\{(?::[^{}\n]*)?(?:style="[^"\n]*display *: *none|\bhidden=)`)
	leadingBlanks = regexp.MustCompile(`\A(?:[ \t]*\n)+`)
)

func hasHidingList(body string) bool {
	return foreign.HoldsAny(body, "display", "hidden=") && hidingList.MatchString(body)
}

func (e *entry) converter() *converter {
	e.site.expanded = 0
	return &converter{entry: e, variables: map[string]any{}}
}

// withText is the post with its text, as this blog must be given it to show what the generator did.
func (e *entry) withText(body string) source.Post {
	post := e.post
	if e.isExported() {
		post.Text, post.Notes = unescapeShortcodes(body), slices.Concat(post.Notes, e.remarks)
		return post
	}
	body = strings.TrimRight(leadingBlanks.ReplaceAllString(body, ""), " \t\n")
	if page := htmlBody.FindStringSubmatch(body); page != nil && e.isHTML() {
		if title := htmlTitle.FindStringSubmatch(body); title != nil {
			post.Title = cmp.Or(post.Title, strings.TrimSpace(html.UnescapeString(title[1])))
		}
		body = strings.TrimSpace(page[1])
	}
	if heading := leadingHeading.FindStringSubmatch(body); heading != nil && post.Title == "" && !e.isHTML() {
		post.Title, body = heading[1], body[len(heading[0]):]
	}
	if e.site.isOwn {
		if lock := e.lockAmongTags(body); lock != "" {
			post.Doubt = source.Say("staticsite.locked", "Name", lock)
		} else if hasHidingList(body) {
			post.Doubt = source.Say("import.hiddenPart")
		}
		post.Text, post.Notes = body, slices.Concat(post.Notes, e.frontNotes())
		return post
	}
	c := e.converter()
	var gallery strings.Builder
	for _, photo := range e.front.get("photos").texts() {
		gallery.WriteString(c.image(photo, "", "") + "\n\n")
	}
	if post.Text = gallery.String() + c.convert(body); e.isHTML() {
		post.Text = foreign.Embeds(post.Text, post.Text, "")
	} else {
		post.Text = c.respell(post.Text)
	}
	if c.lock != "" {
		e.site.hasLockedPost = true
		if post.Status == blog.Published {
			e.withhold(source.Say("staticsite.locked", "Name", c.lock))
			post.Status, post.Notes = e.post.Status, e.post.Notes
		}
	}
	if post.Status == blog.Published && hasHidingList(body) {
		post.Status, post.Notes = blog.Draft, []source.Note{source.Say("import.hiddenPart")}
	}
	if len(c.unconverted) > 0 {
		post.Notes = append(post.Notes, source.Say("staticsite.unconverted", "Names", strings.Join(c.unconverted, ", ")))
	}
	if !e.isHTML() && e.site.omitsHTML(body) {
		post.Notes = append(post.Notes, source.Say("staticsite.omittedHTML"))
	}
	post.Notes = append(post.Notes, e.frontNotes()...)
	return post
}
