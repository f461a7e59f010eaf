package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// Past one of these limits Mermaid's layout can take minutes.
const (
	maxDiagramBytes = 50_000
	maxDiagramLines = 1000
)

// diagram is Mermaid's source, stored as <pre class="rd-diagram">. A script draws it, and feeds keep the source.
type diagram struct{ plain }

func (diagram) matches(n *html.Node) bool { return isMarked(n, "pre", "rd-diagram") }
func (diagram) classes() string           { return "rd-diagram" }

func (diagram) read(c *conversion, n ast.Node) ast.Node {
	if source, isDiagram := fenceOf(c, n, "mermaid"); isDiagram {
		return newTag("pre", "class", "rd-diagram").with(literal(strings.Trim(source, "\n")))
	}
	return nil
}

func (diagram) write(_ *writer, n *html.Node) string { return writeFence("mermaid", rawText(n)+"\n") }

func (diagram) render(r *renderer, n *html.Node) {
	if source := rawText(n); len(source) > maxDiagramBytes || strings.Count(source, "\n") > maxDiagramLines {
		r.report("findings.runawayDiagram", source, "")
		deleteAttr(n, "class")
		n.Parent.InsertBefore(with(newElement("p", "class", "rd-notice"), label("block.diagramTooLarge")), n)
	}
}

func (diagram) forMail(m MailOptions, n *html.Node) { m.linkToArticle(n, "letter.diagram") }
