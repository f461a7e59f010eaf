package markup

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Masked is what the bytes of code are replaced with in a Layout.
const Masked = 0x1a

// Layout tells a program that rewrites Markdown where things are in it.
type Layout struct {
	// Prose is the source with its code masked, byte for byte, and its line ends kept.
	Prose string
	// WithIndented is Prose but for indented code, which some dialects take for a part of the HTML around it.
	WithIndented string
	Headings     []SourceHeading
}

// SourceHeading is a heading of a Markdown text.
type SourceHeading struct {
	Words   string
	OwnID   string // that it is given in the source, if any
	UsualID string // that it gets otherwise, or empty if it gets none
	LineEnd int
}

// LayoutOf reads Markdown without converting it. It fails as FromMarkdown does.
func LayoutOf(source string) (layout Layout, err error) {
	defer catchRefusal(&err)
	c := &conversion{meter: newMeter(source), source: []byte(source), keepsCode: true}
	prose, withIndented := []byte(source), []byte(source)
	err = ast.Walk(c.parse(), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.CodeBlock:
			mask(n.Lines().Sliced(0, n.Lines().Len()), prose)
		case *ast.FencedCodeBlock:
			mask(n.Lines().Sliced(0, n.Lines().Len()), prose, withIndented)
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				mask([]text.Segment{n.Segment}, prose, withIndented)
			}
		case *ast.Heading:
			if n.Lines().Len() > 0 {
				layout.Headings = append(layout.Headings, sourceHeading(n, c.source))
			}
		}
		return ast.WalkContinue, nil
	})
	layout.Prose, layout.WithIndented = string(prose), string(withIndented)
	return layout, err
}

func mask(segments []text.Segment, copies ...[]byte) {
	for _, segment := range segments {
		for _, masked := range copies {
			for at := segment.Start; at < segment.Stop; at++ {
				if masked[at] != '\n' {
					masked[at] = Masked
				}
			}
		}
	}
}

func sourceHeading(n *ast.Heading, source []byte) SourceHeading {
	var words strings.Builder
	_ = ast.Walk(n, func(part ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if piece, isText := part.(*ast.Text); isText && entering {
			words.Write(piece.Value(source))
		} else if piece, isString := part.(*ast.String); isString && entering {
			words.Write(piece.Value)
		}
		return ast.WalkContinue, nil
	})
	start := n.Lines().At(n.Lines().Len() - 1).Start
	line, _, _ := bytes.Cut(source[start:], []byte("\n"))
	heading := SourceHeading{Words: strings.TrimSpace(html.UnescapeString(words.String())), LineEnd: start + len(line)}
	if id, isGiven := n.AttributeString("id"); isGiven {
		own, _ := id.([]byte)
		heading.OwnID = string(own)
	}
	if n.Level <= 4 {
		heading.UsualID = slug(heading.Words)
	}
	return heading
}
