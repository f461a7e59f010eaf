package ghost

import (
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"example.com/redink/internal/transfer/foreign"
)

var (
	// textFormats are the elements of the bits of a text's format, from the lowest.
	textFormats = strings.Fields("strong em s u code sub sup mark")
	textBlocks  = foreign.Set("p h1 h2 h3 h4 h5 h6 blockquote ul ol")
)

const pullQuote = `<blockquote class="rd-pull">`

// lexical renders a document of the editor of Ghost 5 and later.
func (b *body) lexical(document string) (string, error) {
	var doc card
	if err := json.Unmarshal([]byte(document), &doc); err != nil {
		return "", err
	}
	var out strings.Builder
	err := b.writeNode(&out, doc.part("root"))
	return strings.ReplaceAll(out.String(), "</li><li data-nested>", ""), err
}

func (b *body) writeNode(out *strings.Builder, node card) error {
	kind := strings.TrimPrefix(node.raw("type"), "extended-")
	_, isElement := node["children"]
	switch {
	case node == nil:
	case kind == "linebreak":
		out.WriteString("<br>")
	case kind == "text" || kind == "tab" || kind == "tk":
		out.WriteString(formatted(node))
	case !isElement:
		text, err := b.card(kind, node)
		out.WriteString(text)
		return err
	default:
		children := node.list("children")
		if len(children) == 0 {
			return nil
		}
		opening, closing := tagsOf(kind, node, children[0])
		out.WriteString(opening)
		for _, child := range children {
			if err := b.writeNode(out, child); err != nil {
				return err
			}
		}
		out.WriteString(closing)
	}
	return nil
}

func tagsOf(kind string, node, firstChild card) (opening, closing string) {
	name := node.raw("tag")
	switch kind {
	case "paragraph":
		name = "p"
	case "quote":
		name = "blockquote"
	case "aside":
		return pullQuote, "</blockquote>"
	case "link", "autolink":
		return foreign.Tag("a", "href", node.raw("url")), "</a>"
	case "listitem":
		// The editor keeps a nested list in an item of its own, which joins the one before.
		if firstChild.raw("type") == "list" {
			return "<li data-nested>", "</li>"
		}
		return "<li>", "</li>"
	}
	if start, _ := node["start"].(float64); name == "ol" && start > 1 {
		return foreign.Tag(name, "start", fmt.Sprint(start)), "</ol>"
	}
	if !textBlocks[name] {
		return "", ""
	}
	return "<" + name + ">", "</" + name + ">"
}

func formatted(node card) string {
	text := html.EscapeString(node.raw("text"))
	format, _ := node["format"].(float64)
	for bit, name := range textFormats {
		if int(format)&(1<<bit) != 0 {
			text = "<" + name + ">" + text + "</" + name + ">"
		}
	}
	return text
}
