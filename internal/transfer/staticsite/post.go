package staticsite

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	coverKeys = strings.Fields(`cover cover/image image image/path image/src image/feature featuredImage
		featureImage coverImage
		coverImg header/image header/overlayImage banner indexImg thumbnail images`)
)

// isExported reports whether Redink wrote the file.
func (e *entry) isExported() bool { return e.front.str("redink/guid") != "" }

func (e *entry) describe() error {
	e.front = e.site.withDefaults(e, e.front)
	front := e.front
	_, name := e.nameParts()
	placedIn := e.site.languageTag(cmp.Or(e.lang, e.folderLanguage()))
	e.post = source.Post{
		File: e.file, Title: front.str("title"), Slug: cmp.Or(front.str("slug"), name), Format: blog.Markdown,
		Author:       front.str("author", "author/name", "authors"),
		Description:  front.str("description", "summary", "excerpt", "subtitle"),
		Lang:         cmp.Or(front.str("lang", "language", "redink/lang"), placedIn),
		IsPage:       e.isPage(),
		Pinned:       front.get("sticky", "pinned", "pin", "top").isOn(),
		AllowComment: !front.get("comments", "comment").isOff(),
		AllowShare:   front.get("share").isOn(),
	}
	if front.str("description") == "" && e.isInSite() && foreign.HoldsAny(e.post.Description, "](", "`", "**", "</") {
		e.post.Description = foreign.Plain(inlineHTML(e.post.Description)) // the generators render a summary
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
			e.post.Cover = e.converter().convert(rawURL)
		}
	}
	for _, tag := range slices.Concat(e.terms("tags", "tag"), e.terms("topics", "topic"), e.categories()) {
		if !slices.ContainsFunc(e.post.Tags, func(other string) bool { return strings.EqualFold(tag, other) }) {
			if e.post.Tags = append(e.post.Tags, tag); len(e.post.Tags) > 10*blog.MaxTags {
				return problem(e.file, front.get("tags", "categories").line, "invalid.tooManyTags", "Limit", blog.MaxTags)
			}
		}
	}
	date, err := e.setDates()
	if err != nil {
		return err
	}
	e.setKey()
	e.setURLs(date)
	if e.isExported() {
		e.post.GUID, e.post.Slug = front.str("redink/guid"), front.str("slug")
		e.post.Key = "guid:" + e.post.GUID
	}
	e.post.Access, e.post.Password = accessIn(front)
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

// setKey uses only what the file itself says, since its folders and the site's configuration may be left behind.
// Earlier imports are known by their keys, so the rule must not change.
func (e *entry) setKey() {
	named := entryWith(e.site, e.file, func(suffix string) bool {
		_, err := language.Parse(suffix)
		return err == nil
	})
	mark, written := e.post.Title, e.front.get(dateKeys...)
	if written.text == "" {
		written.text, _ = named.nameParts()
	}
	if date, _ := parseDate(e.file, written, time.UTC); !date.IsZero() { // a bad one is as good as none
		mark = date.Format(time.DateOnly)
		if named.name == "index" {
			mark += "|" + e.post.Title
		}
	}
	e.post.Key = keyOf(named.name, named.lang, mark)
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
