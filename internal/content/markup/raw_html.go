package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// RawHTMLIn lists, once each, the blocks and the opening tags that a Markdown text holds as HTML.
// It fails as FromMarkdown does.
func RawHTMLIn(source string) (pieces []string, err error) {
	defer catchRefusal(&err)
	c, seen := &conversion{meter: newMeter(source), source: []byte(source)}, map[string]bool{"": true}
	err = ast.Walk(c.parse(), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		piece := ""
		switch n := n.(type) {
		case *ast.HTMLBlock:
			piece = string(n.Lines().Value(c.source))
		case *ast.RawHTML:
			piece = string(n.Segments.Value(c.source))
		}
		piece = strings.Join(strings.Fields(piece), " ")
		if entering && !seen[piece] && !strings.HasPrefix(piece, "</") {
			pieces, seen[piece] = append(pieces, piece), true
		}
		return ast.WalkContinue, nil
	})
	return pieces, err
}
