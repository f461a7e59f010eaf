package blog

import (
	"net/url"
	"strconv"
	"strings"
)

// TitleKey is what a link by title must share with a title: letter case, width and punctuation do not count.
func TitleKey(title string) string { return TagSlug(title) }

// TitleLink is the href of a link by title.
func TitleLink(title string) string { return "[[" + title + "]]" }

// TitleIn returns the title that an href names, if it is that of a link by title.
func TitleIn(href string) (title string, isByTitle bool) {
	title, opens := strings.CutPrefix(href, "[[")
	title, closes := strings.CutSuffix(title, "]]")
	return title, opens && closes
}

// LinkKey says which of the blog's articles an href may mean: by a bare id as "12", by a title as "title:KEY", or by
// another address in the form of OldPath. It is empty for one that means none.
func (b BaseURL) LinkKey(href string) string {
	if title, isByTitle := TitleIn(href); isByTitle {
		return "title:" + TitleKey(title)
	}
	inner, isOwn := b.Within(href)
	if !isOwn {
		return ""
	}
	path := OldPath(inner)
	first, rest, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	if first == "media" || first == "static" || first == "tag" {
		return ""
	}
	if id, _ := strconv.ParseInt(rest, 10, 64); first == "article" && id > 0 {
		return strconv.FormatInt(id, 10)
	}
	return path
}

// Within returns the path and query within the blog to which an href in an article leads, if it leads to another
// of the blog's pages.
func (b BaseURL) Within(href string) (inner string, isOwn bool) {
	if href == "" || href[0] == '#' || href[0] == '?' {
		return "", false
	}
	from, _ := url.Parse(b.Absolute("/article/")) // it was parsed when it was made
	target, err := from.Parse(href)
	if err != nil || target.Opaque != "" || !strings.EqualFold(target.Host, from.Host) {
		return "", false
	}
	if !strings.HasPrefix(target.EscapedPath()+"/", b.Link("/")) {
		return "", false
	}
	return "/" + strings.TrimLeft(target.RequestURI()[len(b.Prefix):], "/"), true
}
