package staticsite

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
)

var (
	dateKeys  = []string{"date", "publishDate", "pubDate", "created"}
	coverKeys = strings.Fields(`cover cover/image image image/path image/src image/feature featuredImage
		featureImage coverImage
		coverImg header/image header/overlayImage banner indexImg thumbnail images`)
	leadingHeading = regexp.MustCompile(`\A# +(.+?)[ #]*(?:\n+|\z)`)
	htmlTitle      = regexp.MustCompile(`(?is)<title[^>]*>(.*?)</title>`)
	htmlBody       = regexp.MustCompile(`(?is)\A\s*<(?:!doctype|html).*?<body[^>]*>(.*)</body>`)
	// hidingList is a list of attributes, kramdown's or Hugo's, that hides the block beside it.
	hidingList    = regexp.MustCompile(`\{(?::[^{}\n]*)?(?:style="[^"\n]*display *: *none|\bhidden=)`)
	leadingBlanks = regexp.MustCompile(`\A(?:[ \t]*\n)+`)
)

// isExported reports whether Redink wrote the file.
func (e *entry) isExported() bool { return e.front.str("redink/guid") != "" }

func (e *entry) describe() error {
	e.front = e.site.withDefaults(e)
	front := e.front
	day, name := e.nameParts()
	e.post = source.Post{
		File: e.file, Title: front.str("title"), Slug: cmp.Or(front.str("slug"), name), Format: blog.Markdown,
		Author:       front.str("author", "author/name", "authors"),
		Description:  front.str("description", "summary", "excerpt", "subtitle"),
		Lang:         cmp.Or(front.str("lang", "language", "redink/lang"), e.lang, e.folderLanguage()),
		IsPage:       e.isPage(),
		Pinned:       front.get("sticky", "pinned", "pin", "top").isOn(),
		AllowComment: !front.get("comments", "comment").isOff(),
		AllowShare:   front.get("share").isOn(),
	}
	if e.isHTML() {
		e.post.Format = blog.HTML
	}
	if front.str("slug") == "" && strings.EqualFold(name, "index") {
		e.post.Slug = ""
	}
	for _, key := range coverKeys {
		// Themes also use these keys for switches and colours.
		if rawURL := front.str(key); e.post.Cover == "" && strings.ContainsAny(rawURL, "./") {
			e.post.Cover = (&converter{entry: e}).convert(rawURL)
		}
	}
	for _, tag := range slices.Concat(e.terms("tags", "tag"), e.categories()) {
		if !slices.ContainsFunc(e.post.Tags, func(other string) bool { return strings.EqualFold(tag, other) }) {
			if e.post.Tags = append(e.post.Tags, tag); len(e.post.Tags) > 10*blog.MaxTags {
				return problem(e.file, front.get("tags", "categories").line, "invalid.tooManyTags", "Limit", blog.MaxTags)
			}
		}
	}
	written := front.get(dateKeys...)
	if written.text == "" {
		written.text = day
	}
	date, err := e.setDates(written)
	if err != nil {
		return err
	}
	e.setKey(written)
	e.setURLs(date)
	if e.isExported() {
		e.post.GUID, e.post.Slug = front.str("redink/guid"), front.str("slug")
		e.post.Key = "guid:" + e.post.GUID
		e.post.Access, e.post.Password = blog.Access(front.str("redink/access")), front.str("redink/password")
	}
	return e.setStatus()
}

// terms reads tags or categories. Only Jekyll splits them at spaces, and only under the plural key.
func (e *entry) terms(plural, singular string) []string {
	field := e.front.get(plural)
	terms := field.texts()
	if field.text != "" {
		if terms = blog.SplitTags(field.text); len(terms) == 1 && e.site.generator == jekyll {
			terms = strings.Fields(terms[0])
		}
	}
	for _, text := range e.front.get(singular).texts() {
		terms = append(terms, blog.SplitTags(text)...)
	}
	for i := range terms {
		terms[i] = strings.TrimSpace(terms[i])
	}
	return slices.DeleteFunc(terms, func(term string) bool { return term == "" })
}

// categories include, for Jekyll, the folders above _posts.
func (e *entry) categories() []string {
	folders := e.folders()
	return slices.Concat(folders[:max(slices.Index(folders, "_posts"), 0)], e.terms("categories", "category"))
}

// setDates returns the date that the post's address is made of.
func (e *entry) setDates(written value) (time.Time, error) {
	fields := []value{written, e.front.get("publishDate"), e.front.get("lastmod", "updated", "lastModifiedAt", "modified"),
		e.front.get("redink/created")}
	dates := make([]time.Time, len(fields))
	for i, field := range fields {
		var err error
		if dates[i], err = parseDate(e.file, field, e.site.zone); err != nil {
			return time.Time{}, err
		}
	}
	date := dates[0].UTC()
	e.post.Published, e.post.Modified, e.post.Created = cmp.Or(dates[1].UTC(), date), dates[2].UTC(),
		cmp.Or(dates[3].UTC(), date)
	return dates[0], nil
}

// setKey uses only what the file itself says, since its folders and the site's configuration may be left behind.
func (e *entry) setKey(written value) {
	mark := e.post.Title
	if date, _ := parseDate(e.file, written, time.UTC); !date.IsZero() { // setDates has refused a bad one
		mark = date.Format(time.DateOnly)
		if e.name == "index" {
			mark += "|" + e.post.Title
		}
	}
	e.post.Key = keyOf(e.name, e.lang, mark)
}

func keyOf(name, lang, mark string) string { return "static:" + name + "|" + lang + "|" + mark }

// maxNameDrift is by how many days the date in a file's name is taken to differ from that in its front matter.
const maxNameDrift = 14

// DatedKeys are the keys that a post may have had in Jekyll's _posts, with a date before its name, if it was
// published at the given time. A post from any other source has none.
func DatedKeys(postKey string, published time.Time) (keys []string) {
	rest, isStatic := strings.CutPrefix(postKey, "static:")
	name, rest, _ := strings.Cut(rest, "|")
	lang, _, _ := strings.Cut(rest, "|")
	if !isStatic || datedName.MatchString(name) {
		return nil
	}
	day := func(offset int) time.Time { return published.UTC().AddDate(0, 0, offset) }
	for drift := -maxNameDrift; drift <= maxNameDrift; drift++ {
		for _, prefix := range []string{day(drift).Format("2006-01-02-"), day(drift).Format("2006-1-2-")} {
			for zone := -1; zone <= 1; zone++ {
				keys = append(keys, keyOf(prefix+name, lang, day(zone).Format(time.DateOnly)))
			}
		}
	}
	return keys
}

func (e *entry) withText(body string) source.Post {
	post := e.post
	if e.isExported() {
		post.Text = unescapeShortcodes(body)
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
	c := &converter{entry: e}
	var gallery strings.Builder
	for _, photo := range e.front.get("photos").texts() {
		gallery.WriteString(c.image(photo, "", "") + "\n\n")
	}
	post.Text = gallery.String() + c.convert(body)
	if c.lock != "" {
		e.site.hasLockedPost = true
		if post.Status == blog.Published {
			e.withhold(source.Say("staticsite.locked", "Name", c.lock))
			post.Status, post.Notes = e.post.Status, e.post.Notes
		}
	}
	if post.Status == blog.Published && hidingList.MatchString(body) {
		post.Status, post.Notes = blog.Draft, []source.Note{source.Say("import.hiddenPart")}
	}
	if len(c.unconverted) > 0 {
		post.Notes = append(slices.Clone(post.Notes),
			source.Say("staticsite.unconverted", "Names", strings.Join(c.unconverted, ", ")))
	}
	return post
}
