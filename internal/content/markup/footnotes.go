package markup

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Footnotes are stored as goldmark writes them: a raised link for each mark, and a list in <div class="footnotes">.
// They span the whole text, so they are no block, and are written around the others.

// footnoteToken stands for a mark while the blocks are written. It is punctuation, as a bracket is.
var footnoteToken = regexp.MustCompile(`⁅\x{e002}(\d+)⁆`)

// withFootnotes writes a body whose footnotes can be Markdown's own, or returns "".
func (w *writer) withFootnotes(body *html.Node) string {
	var section *html.Node
	for _, n := range slices.Collect(body.Descendants()) {
		switch {
		case isMarked(n, "div", "footnotes") && n.Parent == body:
			section = n
		case isMarked(n, "a", "footnote-ref") && isElement(n.Parent, "sup"):
			replaceNode(n.Parent, textNode("⁅\ue002"+rawText(n)+"⁆"))
		case isMarked(n, "a", "footnote-backref"):
			if before := n.PrevSibling; before != nil && before.Type == html.TextNode {
				before.Data = strings.TrimSuffix(before.Data, "\u00a0")
			}
			replaceNode(n, nil)
		}
	}
	if section == nil || childNamed(section, "ol") == nil {
		return ""
	}
	body.RemoveChild(section)
	parts := []string{w.blocks(body)}
	for note := range childNamed(section, "ol").ChildNodes() {
		if name, isNote := strings.CutPrefix(attr(note, "id"), "fn:"); isNote {
			parts = append(parts, "[^"+name+"]: "+indent(w.blocks(note), "    "))
		}
	}
	return footnoteToken.ReplaceAllString(strings.Join(parts, "\n\n"), "[^$1]")
}
