package ghost

import (
	"encoding/json"
	"html"
	"strings"

	"example.com/redink/internal/transfer/foreign"
)

// The kinds of a document's sections.
const (
	textSection  = 1
	imageSection = 2
	listSection  = 3
	cardSection  = 10
)

// maxMarkupAttrs bounds the search of a markup, which any number of markers may open.
const maxMarkupAttrs = 16

var markupElements = foreign.Set("a b code em i s strong sub sup u")

// tuple is one of the arrays of which a Mobiledoc is made. A part that is missing or of another type reads as empty.
type tuple []any

func part[T any](t tuple, i int) (v T) {
	if i >= 0 && i < len(t) {
		v, _ = t[i].(T)
	}
	return v
}

func (t tuple) list(i int) tuple  { return part[[]any](t, i) }
func (t tuple) text(i int) string { return part[string](t, i) }
func (t tuple) number(i int) int  { return int(part[float64](t, i)) }

// mobiledoc is a document of the editor of Ghost 2 to 5.
type mobiledoc struct {
	Atoms    tuple `json:"atoms"`
	Cards    tuple `json:"cards"`
	Markups  tuple `json:"markups"`
	Sections tuple `json:"sections"`

	out strings.Builder
}

func (b *body) mobiledoc(document string) (string, error) {
	var doc mobiledoc
	if err := json.Unmarshal([]byte(document), &doc); err != nil {
		return "", err
	}
	for i := range doc.Sections {
		switch section := doc.Sections.list(i); section.number(0) {
		case textSection:
			doc.writeBlock(blockName(section.text(1)), section.list(2))
		case imageSection:
			doc.out.WriteString(foreign.Figure(foreign.Tag("img", "src", section.text(1)), ""))
		case listSection:
			name, items := blockName(section.text(1)), section.list(2)
			doc.out.WriteString("<" + name + ">")
			for i := range items {
				doc.writeBlock("li", items.list(i))
			}
			doc.out.WriteString("</" + name + ">")
		case cardSection:
			c := doc.Cards.list(section.number(1))
			text, err := b.card(c.text(0), part[map[string]any](c, 1))
			if err != nil {
				return "", err
			}
			doc.out.WriteString(text)
		}
		if doc.isFull() {
			return "", foreign.ErrTooLarge
		}
	}
	return doc.out.String(), nil
}

// isFull ends a document that grows by naming one card or link again and again.
func (doc *mobiledoc) isFull() bool { return doc.out.Len() > foreign.MaxItemMB<<20 }

func blockName(name string) string {
	if name = strings.ToLower(name); textBlocks[name] || name == "aside" {
		return name
	}
	return "p"
}

// writeBlock writes markers, each of which is: whether it is an atom, the markups it opens, how many it closes, its
// text.
func (doc *mobiledoc) writeBlock(name string, markers tuple) {
	if len(markers) == 0 {
		return
	}
	opening := "<" + name + ">"
	if name == "aside" {
		opening, name = pullQuote, "blockquote"
	}
	doc.out.WriteString(opening)
	var open []string
	closeSome := func(count int) {
		for ; count > 0 && len(open) > 0; count-- {
			doc.out.WriteString("</" + open[len(open)-1] + ">")
			open = open[:len(open)-1]
		}
	}
	for i := 0; i < len(markers) && !doc.isFull(); i++ {
		marker := markers.list(i)
		for j, opened := 0, marker.list(1); j < len(opened) && !doc.isFull(); j++ {
			open = append(open, doc.openMarkup(doc.Markups.list(opened.number(j))))
		}
		switch atom := doc.Atoms.list(marker.number(3)); {
		case marker.number(0) == 0:
			doc.out.WriteString(html.EscapeString(marker.text(3)))
		case atom.text(0) == "soft-return":
			doc.out.WriteString("<br>")
		default:
			doc.out.WriteString(html.EscapeString(atom.text(1)))
		}
		closeSome(marker.number(2))
	}
	closeSome(len(open))
	doc.out.WriteString("</" + name + ">")
}

func (doc *mobiledoc) openMarkup(markup tuple) string {
	name, attrs, rawURL := strings.ToLower(markup.text(0)), markup.list(1), ""
	if !markupElements[name] {
		name = "span"
	}
	for i := 0; i < min(len(attrs), maxMarkupAttrs); i += 2 {
		if attrs.text(i) == "href" {
			rawURL = attrs.text(i + 1)
		}
	}
	doc.out.WriteString(foreign.Tag(name, "href", rawURL))
	return name
}
