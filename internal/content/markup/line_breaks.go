package markup

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// softBreaks keeps each line break if the dialect does. Otherwise it drops one within Chinese or Japanese, where a
// browser would show a space. Goldmark's own option also drops one in Korean, and before any link or emphasis.
type softBreaks struct{}

func (softBreaks) Transform(document *ast.Document, reader text.Reader, pc parser.Context) {
	keepsBreaks := conversionOf(pc).Breaks
	var (
		last   rune      // of the block's text so far
		broken *ast.Text // ends a line, and no text has followed yet
	)
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		piece, isText := node.(*ast.Text)
		switch {
		case node.Type() == ast.TypeBlock || node.Kind() == ast.KindImage || node.Kind() == ast.KindAutoLink:
			last, broken = 0, nil
		case isText && keepsBreaks:
			piece.SetHardLineBreak(piece.HardLineBreak() || piece.SoftLineBreak())
		case isText && entering:
			if value := piece.Value(reader.Source()); len(value) > 0 {
				if first, _ := utf8.DecodeRune(value); broken != nil && isUnspaced(last) && isUnspaced(first) {
					broken.SetSoftLineBreak(false)
				}
				last, _ = utf8.DecodeLastRune(value)
				broken = nil
			}
			if piece.SoftLineBreak() {
				broken = piece
			}
		}
		return ast.WalkContinue, nil
	})
}

func isUnspaced(r rune) bool { return isEastAsian(r) && !unicode.In(r, unicode.Hangul, unicode.So) }
