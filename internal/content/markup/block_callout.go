package markup

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// callout is stored as <aside class="rd-note">, or one of the other four. A header in it replaces the label.
type callout struct{ plain }

var (
	calloutLabels = map[string]string{
		"rd-note": "block.note", "rd-tip": "block.tip", "rd-important": "block.important",
		"rd-warning": "block.warning", "rd-caution": "block.caution",
	}
	// calloutNames holds GitHub's five, and their nearest in Zenn, Qiita, Docusaurus and Obsidian.
	calloutNames = map[string]string{
		"note": "rd-note", "message": "rd-note", "info": "rd-note", "tip": "rd-tip", "hint": "rd-tip",
		"important": "rd-important", "warning": "rd-warning", "warn": "rd-warning",
		"caution": "rd-caution", "alert": "rd-caution", "danger": "rd-caution",
	}
	alertMark = regexp.MustCompile(`^\s*\[!([a-zA-Z]+)\][+-]?[ \t]*`)
)

func calloutClass(n *html.Node) string {
	for class := range strings.FieldsSeq(attr(n, "class")) {
		if calloutLabels[class] != "" {
			return class
		}
	}
	return ""
}

func (callout) matches(n *html.Node) bool { return n.Data == "aside" && calloutClass(n) != "" }
func (callout) classes() string           { return "rd-note rd-tip rd-important rd-warning rd-caution" }

func (callout) syntax() []parser.Option {
	return []parser.Option{parser.WithParagraphTransformers(util.Prioritized(alerts{}, 50))}
}

func (callout) open(name string, title text.Segment, source []byte) *tag {
	class := calloutNames[name]
	if class == "" {
		return nil
	}
	if kind := calloutNames[string(title.Value(source))]; kind != "" { // as in ":::message alert"
		return newTag("aside", "class", kind)
	}
	return titled(newTag("aside", "class", class), title)
}

func titled(box *tag, title text.Segment) *tag {
	if title.IsEmpty() {
		return box
	}
	return box.with(newTag("header").withLine(title))
}

// alerts takes "[!NOTE]" off the first line of a quotation, and leaves the tag that is to replace the quotation.
type alerts struct{}

const replacementKey = "replacement"

func (alerts) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote, source, lines := paragraph.Parent(), reader.Source(), paragraph.Lines()
	if quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || quote.Attributes() != nil {
		return
	}
	first := lines.At(0)
	mark := alertMark.FindSubmatch(source[first.Start:first.Stop])
	if mark == nil {
		return
	}
	title := text.NewSegment(first.Start+len(mark[0]), first.Stop)
	switch name, title := strings.ToLower(string(mark[1])), title.TrimRightSpace(source); {
	case name == "quote" && title.IsEmpty():
		quote.SetAttributeString(replacementKey, newTag("blockquote", "class", "rd-pull"))
	case calloutNames[name] != "":
		quote.SetAttributeString(replacementKey, newTag("aside", "class", calloutNames[name]))
		if !title.IsEmpty() {
			quote.InsertBefore(quote, paragraph, newTag("header").withLine(title))
		}
	default:
		return
	}
	if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		quote.RemoveChild(quote, paragraph)
	}
}

func (callout) read(_ *conversion, n ast.Node) ast.Node {
	if replacement, isMarked := n.AttributeString(replacementKey); isMarked {
		return replacement.(*tag).with(childrenOf(n)...)
	}
	return nil
}

func (callout) write(w *writer, n *html.Node) string {
	title, rest := w.split(n, "header")
	return writeQuoted("[!"+strings.ToUpper(strings.TrimPrefix(calloutClass(n), "rd-"))+"] "+title, rest)
}

func writeQuoted(mark, inner string) string {
	return "> " + indent(strings.TrimSpace(strings.TrimSpace(mark)+"\n"+inner), "> ")
}

// takeTitle turns the callout's header, or else its label, into its first paragraph.
func (callout) takeTitle(n *html.Node) *html.Node {
	words := newElement("strong")
	if header := childNamed(n, "header"); header != nil {
		moveChildren(words, header)
		n.RemoveChild(header)
	} else {
		words.AppendChild(label(calloutLabels[calloutClass(n)]))
	}
	n.InsertBefore(with(newElement("p"), words), n.FirstChild)
	return n.FirstChild
}

func (b callout) render(_ *renderer, n *html.Node) {
	setAttr(b.takeTitle(n), "class", "rd-label")
	n.Data = "div" // An aside would be a landmark of the page.
	setAttr(n, "role", "note")
	setAttr(n, "class", "rd-callout "+attr(n, "class"))
}

func (b callout) forFeed(n *html.Node) {
	b.takeTitle(n)
	n.Data = "blockquote"
}

func (b callout) forMail(_ MailOptions, n *html.Node) {
	setAttr(b.takeTitle(n), "class", "m-label")
	cell := newElement("td", "class", "m-callout "+strings.Replace(calloutClass(n), "rd-", "m-", 1))
	moveChildren(cell, n)
	replaceNode(n, layoutTable("m-wide", cell))
}

// pullQuote is stored as <blockquote class="rd-pull">, and written as a callout of the kind QUOTE.
// It often repeats a sentence of the text, so summaries leave it out.
type pullQuote struct{ plain }

func (pullQuote) matches(n *html.Node) bool { return isMarked(n, "blockquote", "rd-pull") }
func (pullQuote) classes() string           { return "rd-pull" }

// render sets apart a last paragraph that starts with a dash, as the name of whoever is quoted does.
func (pullQuote) render(_ *renderer, n *html.Node) {
	for last := n.LastChild; last != nil; last = last.PrevSibling {
		if last.Type != html.ElementNode {
			continue
		}
		if isElement(last, "p") && last != childNamed(n, "p") && strings.ContainsAny(truncate(textOf(last), 1), "—–―-") {
			last.Data = "footer"
		}
		return
	}
}

func (b pullQuote) forMail(_ MailOptions, n *html.Node) {
	b.render(nil, n)
	addClass(n, "m-pull")
}

func (pullQuote) write(w *writer, n *html.Node) string { return writeQuoted("[!QUOTE]", w.blocks(n)) }
