package markup

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

// directionSample is how much of a body's HTML decides its direction.
const directionSample = 64 << 10

// Direction is the dir attribute that suits most of a body's words. It is cheap enough to ask for every page.
func Direction(body string) string {
	sample := body[:min(len(body), directionSample)]
	if !blog.HasRightToLeft(sample) {
		return blog.Direction("")
	}
	return blog.Direction(Prose(sample))
}

// markDirections gives each outermost block its own direction, if anything in the body runs right to left.
// A block whose direction the author chose keeps it.
func markDirections(body *html.Node, text string) {
	if !blog.HasRightToLeft(text) {
		return
	}
	for n := range body.ChildNodes() {
		if n.Type != html.ElementNode || !blockElements[n.Data] || n.Data == "pre" || hasAttr(n, "dir") {
			continue
		}
		if words := textOf(n); strings.ContainsFunc(words, unicode.IsLetter) {
			setAttr(n, "dir", blog.Direction(words))
		}
	}
}
