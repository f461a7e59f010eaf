package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// RawHTMLIn lists, once each, the blocks and the opening tags that a Markdown text holds as HTML.
func RawHTMLIn(source string) []string {
	content, seen := []byte(source), map[string]bool{"": true}
	var pieces []string
	_ = ast.Walk(markdown().Parser().Parse(text.NewReader(content)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		piece := ""
		switch n := n.(type) {
		case *ast.HTMLBlock:
			piece = string(n.Lines().Value(content))
		case *ast.RawHTML:
			piece = string(n.Segments.Value(content))
		}
		piece = strings.Join(strings.Fields(piece), " ")
		if entering && !seen[piece] && !strings.HasPrefix(piece, "</") {
			pieces, seen[piece] = append(pieces, piece), true
		}
		return ast.WalkContinue, nil
	}) // the walker returns no error
	return pieces
}
