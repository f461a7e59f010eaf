package markup

import (
	"errors"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"

	"example.com/redink/internal/platform/tex"
)

// maths is TeX, stored as <code class="rd-math"> within a line and <pre class="rd-math"> on its own.
// One that is set on its own in the middle of a paragraph is a code element with the class rd-display too.
type maths struct{ plain }

func (maths) matches(n *html.Node) bool {
	return isMarked(n, "code", "rd-math") || isMarked(n, "pre", "rd-math")
}

func (maths) classes() string { return "rd-math rd-display" }

// A formula on its own is a pre, which no summary takes.
func (maths) words() wordUse { return summarised }

func (maths) syntax() []parser.Option {
	return []parser.Option{
		parser.WithBlockParsers(util.Prioritized(displayFormulas{}, 40)),
		parser.WithInlineParsers(util.Prioritized(inlineFormulas{}, 50)),
		parser.WithParagraphTransformers(util.Prioritized(formulasInTables{}, 198)),
	}
}

func (maths) read(c *conversion, n ast.Node) ast.Node {
	source, isFormula := fenceOf(c, n, "math")
	if formula, isDisplay := n.(*displayFormula); isDisplay {
		source, isFormula = string(formula.Lines().Value(c.source)), true
	}
	if !isFormula {
		return nil
	}
	return newTag("pre", "class", "rd-math").with(literal(strings.TrimSpace(source)))
}

// storedFormula is the stored form of MathML that brings its TeX, as that of WordPress and KaTeX does, or nil.
func storedFormula(n *html.Node) *html.Node {
	if n.Namespace != "math" || n.Data != "math" || childNamed(n, "semantics") == nil {
		return nil
	}
	source := childNamed(childNamed(n, "semantics"), "annotation")
	if source == nil || attr(source, "encoding") != "application/x-tex" {
		return nil
	}
	class := "rd-math"
	if attr(n, "display") == "block" {
		class += " rd-display"
	}
	return withText(newElement("code", "class", class), dropControls(rawText(source)))
}

func isDisplay(formula *html.Node) bool {
	return formula.Data == "pre" || hasClass(formula, "rd-display")
}

func (maths) write(_ *writer, n *html.Node) string {
	switch source := rawText(n); {
	case n.Data == "pre" && (strings.Contains(source, "$$") || len(source) > tex.MaxBytes):
		return writeFence("math", source+"\n")
	case n.Data == "pre":
		return "$$\n" + source + "\n$$"
	case isDisplay(n):
		return `\[` + source + `\]`
	default:
		after := ""
		if n.NextSibling != nil && n.NextSibling.Type == html.TextNode {
			after = truncate(n.NextSibling.Data, 1)
		}
		before := n.PrevSibling
		followsWord := before != nil && before.Type == html.TextNode && util.IsAlphaNumeric(before.Data[len(before.Data)-1])
		if found, ok := scanFormula([]byte("$" + source + "$" + after)); ok && !followsWord && found.end == len(source)+2 {
			return "$" + source + "$"
		}
		return "$`" + source + "`$"
	}
}

// forFeed keeps the TeX in the delimiters that feed readers with MathJax look for. Many strip MathML to a jumble.
func (maths) forFeed(n *html.Node) {
	source := `\(` + rawText(n) + `\)`
	if isDisplay(n) {
		source = `\[` + rawText(n) + `\]`
	}
	name := map[string]string{"pre": "p", "code": "span"}[n.Data]
	replaceNode(n, withText(newElement(name), source))
}

func (maths) forMail(m MailOptions, n *html.Node) {
	if n.Data == "pre" {
		m.linkToArticle(n, "letter.formula")
	} else if m.Article != "" && !isInside(n, "a") {
		link := newElement("a", "href", m.Article, "class", "m-formula")
		replaceNode(n, link)
		link.AppendChild(n)
	}
}

// longInlineBytes is as much TeX as may be wider than a phone, and cannot always be broken.
const longInlineBytes = 60

// typeset comes before the rest of the rendering, so that headings and summaries take a formula's symbols.
func (r *renderer) typeset(body *html.Node) {
	var document tex.Document
	for _, n := range slices.Collect(body.Descendants()) {
		if !(maths{}).matches(n) {
			continue
		}
		source := rawText(n)
		formula, err := document.Add(source, isDisplay(n))
		holder := newElement("span", "class", "rd-inline-formula")
		switch {
		case errors.Is(err, tex.ErrRunaway):
			r.report("findings.runawayFormula", source, "")
			continue
		case err != nil:
			r.report("findings.badFormula", source, err.Error())
			continue
		case isDisplay(n):
			holder = newElement(map[string]string{"pre": "div", "code": "span"}[n.Data], "class", "rd-formula", "tabindex", "0")
		case len(source) > longInlineBytes:
			holder = newElement("span", "class", "rd-long-formula", "tabindex", "0")
		}
		if id := attr(n, "id"); id != "" {
			setAttr(holder, "id", id)
		}
		replaceNode(n, with(holder, formula))
	}
	document.Finish()
}
