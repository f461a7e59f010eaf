package markup

import (
	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// button is a link alone in <p class="rd-button">.
type button struct{ plain }

func (button) matches(n *html.Node) bool               { return isLinkBlock(n, "rd-button") }
func (button) classes() string                         { return "rd-button" }
func (button) read(c *conversion, n ast.Node) ast.Node { return readLinkBlock(c, n, "rd-button") }
func (button) write(w *writer, n *html.Node) string    { return writeLinkBlock(w, n) }

func (button) forMail(_ MailOptions, n *html.Node) {
	link := soleChild(n)
	n.RemoveChild(link)
	table := layoutTable("m-button", with(newElement("td"), link))
	n.Data = "div"
	if n.AppendChild(table); hasClass(n, "align-center") {
		setAttr(n, "align", "center")
		addClass(table, "m-centred")
	}
}
