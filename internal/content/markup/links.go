package markup

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

// References is what a body points at, and what can be pointed at within it.
type References struct {
	URLs             []string
	IDs              map[string]bool
	ImagesWithoutAlt []string
}

// FindReferences reads a body's links, sources and ids.
func FindReferences(body string) References {
	found := References{IDs: map[string]bool{}}
	headings := idSet{}
	doc, err := parse(body)
	if err != nil {
		return found
	}
	for n := range doc.body.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		found.IDs[attr(n, "id")] = true
		if isElement(n, "h1") || isElement(n, "h2") || isElement(n, "h3") || isElement(n, "h4") {
			found.IDs[cmp.Or(attr(n, "id"), headings.claim(slug(textOf(n))))] = true
		}
		if n.Data == "a" {
			found.IDs[attr(n, "name")] = true
		}
		for _, name := range []string{"href", "src", "poster"} {
			if rawURL := attr(n, name); rawURL != "" {
				found.URLs = append(found.URLs, rawURL)
			}
		}
		if n.Data == "img" && strings.TrimSpace(attr(n, "alt")) == "" {
			found.ImagesWithoutAlt = append(found.ImagesWithoutAlt, attr(n, "src"))
		}
	}
	return found
}
