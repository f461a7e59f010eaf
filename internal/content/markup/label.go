package markup

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// A rendering holds only the keys of the words that we add to it, since an article's language can change while
// its text does not. The sanitizer lets no author write these attributes.
var labelMark = regexp.MustCompile(`<span data-(label|name)="([\w.]+)"></span>`)

func label(key string) *html.Node { return newElement("span", "data-label", key) }

// spokenLabel is for screen readers alone, and stays out of the text that a reader copies.
func spokenLabel(key string) *html.Node { return newElement("span", "data-name", key) }

// Localize fills in the labels of HTML that comes from Render or Portable.
func Localize(rendered string, translate func(key string, args ...any) string) string {
	if !strings.Contains(rendered, "<span data-") {
		return rendered
	}
	return labelMark.ReplaceAllStringFunc(rendered, func(mark string) string {
		parts := labelMark.FindStringSubmatch(mark)
		words := attrEscaper.Replace(translate(parts[2]))
		if parts[1] == "name" {
			return `<span role="img" aria-label="` + words + `"></span>`
		}
		return words
	})
}

// Needs says which styles and scripts a rendering calls for, so that other pages go without them.
type Needs struct{ Code, Maths, Blocks bool }

// NeedsOf looks at HTML from Render.
func NeedsOf(rendered string) Needs {
	return Needs{
		Code: strings.Contains(rendered, "<pre"), Maths: strings.Contains(rendered, "<math"),
		Blocks: hasAttribute(rendered, " class", `="rd-`) || hasAttribute(rendered, " class", `="footnotes"`),
	}
}

// hasAttribute looks for the value first. A search stops at each byte like its first, and prose is full of spaces.
func hasAttribute(rendered, name, value string) bool {
	return strings.Contains(rendered, value) && strings.Contains(rendered, name+value)
}
