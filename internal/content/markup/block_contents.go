package markup

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"golang.org/x/net/html"
)

// contents is the place of a table of contents, stored as <p class="rd-toc">[toc]</p>.
type contents struct{ plain }

var (
	contentsMark = regexp.MustCompile(`^(?i:\[toc\]|\[\[_?toc_?\]\]|\{: *toc *\})$`)
	// kramdown replaces a list that stands above its mark.
	placeholderList = regexp.MustCompile(`^(?:[*+-]|1\.) `)
)

// matches passes over a paragraph that has the class and words of its own, which would never be shown.
func (contents) matches(n *html.Node) bool {
	if !isMarked(n, "p", "rd-toc") {
		return false
	}
	words := strings.TrimSpace(rawText(n))
	return (words == "" || contentsMark.MatchString(words)) && childNamed(n, "img") == nil
}

func (contents) classes() string { return "rd-toc" }
func (contents) words() wordUse  { return unread }

func (contents) syntax() []parser.Option {
	return oneLiner{triggers: "[{*+-1", read: func(parent ast.Node, line, _, after string) ast.Node {
		switch {
		case contentsMark.MatchString(line):
			return newTag("p", "class", "rd-toc").with(literal("[toc]"))
		case after == "{:toc}" && placeholderList.MatchString(line) && parent.Kind() != ast.KindList:
			return newTag("")
		}
		return nil
	}}.syntax()
}

func (contents) write(*writer, *html.Node) string { return "[toc]" }

// render waits until the headings are known. Only the first is filled in, so that a page cannot multiply itself.
func (contents) render(r *renderer, n *html.Node) {
	if r.HasContents {
		replaceNode(n, nil)
		return
	}
	r.HasContents = true
	r.finally = append(r.finally, func() {
		list := newElement("ol")
		for _, heading := range r.Headings {
			link := withText(newElement("a", "href", "#"+heading.ID), heading.Text)
			list.AppendChild(with(newElement("li", "data-level", strconv.Itoa(heading.Level)), link))
		}
		if list.FirstChild == nil {
			replaceNode(n, nil)
			return
		}
		title := with(newElement("p", "class", "rd-label", "id", "rd-toc"), label("article.contents"))
		replaceNode(n, with(newElement("nav", "class", "rd-toc", "aria-labelledby", "rd-toc"), title, list))
	})
}

// forFeed drops it, since its links would lead out of the feed reader.
func (contents) forFeed(n *html.Node) { replaceNode(n, nil) }
