package markup

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

var (
	sourceSpace = regexp.MustCompile(`[ \t\n]+`)
	mailBlocks  = setOf(`address blockquote caption dd div dl dt h2 h3 h4 h5 h6 hr li ol p pre table tbody tfoot
		thead tr ul`)
)

// MailText is the plain alternative of HTML from ForMail. Its lines are not wrapped, which suits phones and Japanese.
func MailText(mailHTML string) (string, error) {
	doc, err := parse(mailHTML)
	if err != nil {
		return "", err
	}
	return plainBlocks(doc.body, "\n\n"), nil
}

// plainBlocks writes the children of an element, with a gap between those that are blocks.
func plainBlocks(parent *html.Node, gap string) string {
	var parts []string
	var line strings.Builder
	add := func(part string) {
		for _, part := range []string{strings.TrimSpace(line.String()), part} {
			if part != "" {
				parts = append(parts, part)
			}
		}
		line.Reset()
	}
	number, _ := strconv.Atoi(cmp.Or(attr(parent, "start"), "1"))
	for n := range parent.ChildNodes() {
		switch {
		case isElement(n, "li"):
			marker := "- "
			if parent.Data == "ol" {
				marker, number = strconv.Itoa(number)+". ", number+1
			}
			add(marker + indent(plainBlocks(n, "\n"), strings.Repeat(" ", len(marker))))
		case n.Type == html.ElementNode && mailBlocks[n.Data]:
			add(plainBlock(n))
		default:
			line.WriteString(plainInline(n))
		}
	}
	add("")
	return strings.Join(parts, gap)
}

func plainBlock(n *html.Node) string {
	switch n.Data {
	case "pre":
		return "    " + indent(strings.Trim(rawText(n), "\n"), "    ")
	case "blockquote":
		return "> " + indent(plainBlocks(n, "\n\n"), "> ")
	case "hr":
		return "* * *"
	case "h2", "h3", "h4", "h5", "h6":
		return strings.Repeat("#", int(n.Data[1]-'0')) + " " + plainBlocks(n, " ")
	case "tr":
		var cells []string
		for cell := range n.ChildNodes() {
			if cell.Type == html.ElementNode && !hasClass(cell, "m-play") {
				cells = append(cells, plainBlocks(cell, "\n"))
			}
		}
		return strings.Join(cells, " | ")
	case "ol", "ul", "table", "tbody", "tfoot", "thead":
		return plainBlocks(n, "\n")
	}
	if hasClass(n, "m-still") { // the box below it has the same link
		return ""
	}
	return plainBlocks(n, "\n\n")
}

func plainInline(n *html.Node) string {
	if n.Type == html.TextNode {
		return sourceSpace.ReplaceAllString(n.Data, " ")
	}
	var inner strings.Builder
	for child := range n.ChildNodes() {
		inner.WriteString(plainInline(child))
	}
	switch words, rawURL := inner.String(), attr(n, "href"); {
	case n.Data == "br":
		return "\n"
	case n.Data == "img" && attr(n, "alt") != "":
		return "[" + attr(n, "alt") + "]"
	case n.Data == "a" && rawURL != "" && strings.TrimSpace(words) != rawURL && !hasClass(n, "m-formula"):
		return strings.TrimSpace(words + " <" + rawURL + ">")
	case n.Data == "rt":
		return "(" + words + ")"
	case n.Data == "rp":
		return ""
	case n.Data == "sup":
		return "[" + words + "]"
	default:
		return words
	}
}
