package markup

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Portable readies a body for a feed reader, but for Localize. Each block takes its plain form, every address is made
// absolute against the article's own, and a frame, which most readers strip, is followed by a link to it.
func Portable(clean string, article *url.URL) string {
	doc, err := parse(clean)
	if err != nil {
		return ""
	}
	markDirections(doc.body, clean)
	for _, n := range slices.Collect(doc.body.Descendants()) {
		if b := blockOf(n); b != nil {
			b.forFeed(n)
		}
	}
	resolve := func(rawURL string) string {
		if absolute, err := article.Parse(rawURL); err == nil {
			return absolute.String()
		}
		return rawURL
	}
	for _, n := range slices.Collect(doc.body.Descendants()) {
		for i, a := range n.Attr {
			switch a.Key {
			case "href", "src", "poster", "cite":
				n.Attr[i].Val = resolve(a.Val)
			case "srcset":
				n.Attr[i].Val = resolveSrcset(a.Val, resolve)
			}
		}
		if n.Type == html.ElementNode && n.Data == "iframe" {
			link := newElement("a", "href", attr(n, "src"))
			appendText(link, attr(n, "src"))
			n.Parent.InsertBefore(link, n.NextSibling)
		}
	}
	return serialize(doc.body)
}

// resolveSrcset takes each word that starts the list, or follows a comma, for an address.
func resolveSrcset(srcset string, resolve func(string) string) string {
	words, isURL := strings.Fields(srcset), true
	for i, word := range words {
		if isURL {
			words[i] = resolve(word)
		}
		isURL = strings.HasSuffix(word, ",")
	}
	return strings.Join(words, " ")
}
