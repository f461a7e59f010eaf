package markup

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

// placeMark is a block that only marks a place. It is stored as <p class="rd-NAME">[NAME]</p>.
type placeMark struct {
	plain
	name string
}

var (
	// divider ends what everyone may read of a restricted article.
	divider = placeMark{name: "preview"}
	// invitation is the place of the form for subscribing.
	invitation = placeMark{name: "subscribe"}
)

// Divider is the stored form of the end of the public preview.
const Divider = `<p class="rd-preview">[preview]</p>`

// InvitationSlot stands in a rendering where the page may put the form. The sanitizer lets no author write it.
const InvitationSlot = `<div data-place="subscribe" hidden=""></div>`

func (m placeMark) mark() string                     { return "[" + m.name + "]" }
func (m placeMark) classes() string                  { return "rd-" + m.name }
func (placeMark) words() wordUse                     { return unread }
func (m placeMark) write(*writer, *html.Node) string { return m.mark() }
func (placeMark) forFeed(n *html.Node)               { replaceNode(n, nil) }

// matches passes over a paragraph that has the class and words of its own, which would never be shown.
func (m placeMark) matches(n *html.Node) bool {
	if !isMarked(n, "p", m.classes()) {
		return false
	}
	words := strings.TrimSpace(rawText(n))
	return (words == "" || strings.EqualFold(words, m.mark())) && childNamed(n, "img") == nil
}

func (m placeMark) syntax() []parser.Option {
	return oneLiner{triggers: "[", read: func(_ ast.Node, line, _, _ string) ast.Node {
		if !strings.EqualFold(line, m.mark()) {
			return nil
		}
		return newTag("p", "class", m.classes()).with(literal(m.mark()))
	}}.syntax()
}

// render leaves what only the editor's preview shows.
func (m placeMark) render(_ *renderer, n *html.Node) {
	replaceNode(n, newElement("div", "data-place", m.name, "hidden", ""))
}

// HasPlaceMarks reports whether a sanitized body may have words that stand for a divider or a form.
func HasPlaceMarks(clean string) bool {
	return strings.Contains(clean, divider.classes()) || strings.Contains(clean, invitation.classes())
}

// HasDivider reports whether a body marks the end of a public preview.
func HasDivider(body string) bool {
	if !strings.Contains(body, divider.classes()) {
		return false
	}
	doc, err := parse(body)
	return err != nil || slices.ContainsFunc(slices.Collect(doc.body.Descendants()), divider.matches)
}

// Preview returns what stands above the first divider of a sanitized body, and "" if it has none.
func Preview(clean string) string {
	if !strings.Contains(clean, divider.classes()) {
		return ""
	}
	doc, err := parse(clean)
	if err != nil {
		return ""
	}
	nodes := slices.Collect(doc.body.Descendants())
	at := slices.IndexFunc(nodes, divider.matches)
	if at < 0 {
		return ""
	}
	for _, n := range nodes[at:] { // in the document's order, so none of them holds the divider
		replaceNode(n, nil)
	}
	for _, n := range nodes[:at] {
		if isMarked(n, "a", "footnote-ref") && isElement(n.Parent, "sup") && n.Parent.Parent != nil {
			replaceNode(n.Parent, nil) // its note was below
		}
	}
	return serialize(doc.body)
}

// PublicPart is what everyone may read of an article's sanitized body.
func PublicPart(article blog.Article, clean string) string {
	if article.Access.IsRestricted() {
		return Preview(clean)
	}
	return clean
}
