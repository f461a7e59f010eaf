package markup

import (
	"path"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"github.com/sergi/go-diff/diffmatchpatch"
	"golang.org/x/net/html"
)

// Edit says what happened to a piece of text.
type Edit = diffmatchpatch.Operation

// The edits.
const (
	Kept    = diffmatchpatch.DiffEqual
	Added   = diffmatchpatch.DiffInsert
	Deleted = diffmatchpatch.DiffDelete
)

// Piece is a run of words with one fate.
type Piece struct {
	Edit Edit
	Text string
}

// Diff compares two texts word by word, and CJK by character. Past a quarter of a second it settles
// for a coarser answer.
func Diff(before, after string) []Piece {
	// The library compares runes, so each distinct word is given one, from above the surrogates.
	const firstCode, codes = 0xE000, 0x10FFFF - 0xE000
	var words []string
	codeOf := map[string]rune{}
	encode := func(text string) []rune {
		var encoded []rune
		for state := -1; text != ""; {
			var word string
			if word, text, state = uniseg.FirstWordInString(text, state); len(words) >= codes-2 {
				word, text = word+text, ""
			}
			if codeOf[word] == 0 {
				codeOf[word], words = rune(firstCode+len(words)), append(words, word)
			}
			encoded = append(encoded, codeOf[word])
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 250 * time.Millisecond
	var pieces []Piece
	for _, diff := range differ.DiffCleanupSemantic(differ.DiffMainRunes(encode(before), encode(after), false)) {
		var text strings.Builder
		for _, code := range diff.Text {
			text.WriteString(words[code-firstCode])
		}
		pieces = append(pieces, Piece{Edit: diff.Type, Text: text.String()})
	}
	return pieces
}

// Lines returns a body as a person would compare it: a line for each block, with links and media named.
func Lines(body string) string {
	doc, err := parse(body)
	if err != nil {
		return body
	}
	var out strings.Builder
	writeLines(&out, doc.body, false)
	var lines []string
	for line := range strings.Lines(out.String()) {
		if line = strings.TrimRight(line, " \n"); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func writeLines(out *strings.Builder, n *html.Node, inCode bool) {
	switch {
	case n.Type == html.TextNode && inCode:
		out.WriteString(n.Data)
	case n.Type == html.TextNode:
		out.WriteString(strings.ReplaceAll(n.Data, "\n", " "))
	case n.Type != html.ElementNode || hiddenElements[n.Data]:
		return
	case hasAttr(n, "src"):
		out.WriteString("[" + strings.TrimSpace(attr(n, "alt")+" "+truncate(path.Base(attr(n, "src")), 60)) + "]")
	case hasAttr(n, "href") && !strings.HasPrefix(attr(n, "href"), "#"):
		defer out.WriteString(" (" + attr(n, "href") + ")")
	case n.Data == "td" || n.Data == "th":
		defer out.WriteString(" │ ")
	case blockElements[n.Data]:
		out.WriteByte('\n')
		defer out.WriteByte('\n')
	}
	for child := range n.ChildNodes() {
		writeLines(out, child, inCode || n.Data == "pre")
	}
}
