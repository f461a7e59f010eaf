// Package tex turns TeX formulas into MathML that needs no script and no inline style.
package tex

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// MaxBytes is the length of the longest formula.
	MaxBytes = 20_000
	// maxDocumentTime is enough for thousands of formulas.
	maxDocumentTime = 20 * time.Second
	idPrefix        = "equation-"
)

// ErrRunaway stands for a formula that is too long, or would take too much time or memory.
var ErrRunaway = errors.New("tex: the formula was stopped")

// Document is the formulas of one text. They share their macros, their labels and one sequence of numbers.
type Document struct {
	definitions string
	equations   int
	labels      map[string]string // to the number or the tag of the equation, in brackets
	references  []*html.Node
	spent       time.Duration
}

// Add returns the math element of the text's next formula.
func (d *Document) Add(source string, isDisplay bool) (*html.Node, error) {
	if len(source) > MaxBytes || d.spent > maxDocumentTime {
		return nil, ErrRunaway
	}
	source, began := lenient(source), time.Now()
	mathML, err := shared.convert(d.definitions+source, isDisplay)
	if d.spent += time.Since(began); err != nil {
		return nil, err
	}
	if defined := definitionsIn(source); len(d.definitions)+len(defined) <= MaxBytes {
		d.definitions += defined
	}
	nodes, err := html.ParseFragment(strings.NewReader(mathML), element("div"))
	if err != nil || len(nodes) == 0 {
		return nil, ErrRunaway // the parser refuses only what is nested too deeply
	}
	for _, n := range append(slices.Collect(nodes[0].Descendants()), nodes[0]) {
		d.number(n)
		replaceStyle(n)
	}
	return nodes[0], nil
}

func (d *Document) number(n *html.Node) {
	if id := attr(n, "id"); id != "" {
		setAttr(n, "id", idPrefix+id)
	}
	switch classes := strings.Fields(attr(n, "class")); {
	case slices.Contains(classes, "tml-ref"):
		d.references = append(d.references, n)
	case slices.Contains(classes, "tml-eqn"):
		d.equations++
		n.Attr = nil // Temml's style sheet would number it again.
		n.AppendChild(textNode("(" + strconv.Itoa(d.equations) + ")"))
		d.label(n)
	case slices.Contains(classes, "tml-tag"):
		d.label(n)
	}
}

func (d *Document) label(number *html.Node) {
	for row := range number.Ancestors() {
		if id := attr(row, "id"); id != "" {
			if d.labels == nil {
				d.labels = map[string]string{}
			}
			d.labels[id] = Text(number)
			return
		}
	}
}

// Finish fills in each \ref and \eqref, which may point at a later equation. An unknown label gives "??", as in LaTeX.
func (d *Document) Finish() {
	for _, reference := range d.references {
		id := idPrefix + strings.TrimPrefix(attr(reference, "href"), "#")
		number, isKnown := d.labels[id]
		if !strings.Contains(attr(reference, "class"), "tml-eqref") {
			number = strings.Trim(number, "()")
		}
		reference.Data, reference.Attr = "mtext", nil
		if !isKnown {
			reference.AppendChild(textNode("??"))
			continue
		}
		link := element("a")
		setAttr(link, "href", "#"+id)
		link.AppendChild(textNode(number))
		reference.AppendChild(link)
	}
}

func element(name string) *html.Node {
	return &html.Node{Type: html.ElementNode, Data: name, DataAtom: atom.Lookup([]byte(name))}
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func attr(n *html.Node, key string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}

// setAttr removes the attribute if the value is empty.
func setAttr(n *html.Node, key, value string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
	if value != "" {
		n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
	}
}
