package markup

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	goldrenderer "github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// tag is an HTML element in Markdown's tree, which is how a block gives its stored form.
type tag struct {
	ast.BaseBlock
	name  string   // empty leaves only the children
	attrs []string // key, value, key, value; those without a value are left out
	fence int      // the number of colons that opened it, if any did
}

var tagKind = ast.NewNodeKind("Tag")

func (t *tag) Kind() ast.NodeKind            { return tagKind }
func (t *tag) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

func newTag(name string, attrs ...string) *tag { return &tag{name: name, attrs: attrs} }

func (t *tag) with(children ...ast.Node) *tag {
	for _, child := range children {
		t.AppendChild(t, child)
	}
	return t
}

// withLine gives the tag a stretch of the source to read as inline Markdown.
func (t *tag) withLine(line text.Segment) *tag {
	t.Lines().Append(line)
	return t
}

func childrenOf(parent ast.Node) (children []ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		children = append(children, child)
	}
	return children
}

// literal is text that Markdown leaves alone.
func literal(words string) ast.Node {
	node := ast.NewString([]byte(words))
	node.SetRaw(true)
	return node
}

// verbatim is HTML.
func verbatim(markup string) ast.Node {
	node := ast.NewString([]byte(markup))
	node.SetCode(true)
	return node
}

type tagRenderer struct{}

func (tagRenderer) RegisterFuncs(registry goldrenderer.NodeRendererFuncRegisterer) {
	registry.Register(tagKind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		_, err := w.WriteString(node.(*tag).markup(entering))
		return ast.WalkContinue, err
	})
}

func (t *tag) markup(isStart bool) string {
	switch {
	case t.name == "":
		return ""
	case isStart:
		var start strings.Builder
		for pair := range slices.Chunk(t.attrs, 2) {
			if pair[1] != "" {
				start.WriteString(" " + pair[0] + `="` + attrEscaper.Replace(pair[1]) + `"`)
			}
		}
		return "<" + t.name + start.String() + ">"
	case t.Parent().Kind() == ast.KindDocument:
		return "</" + t.name + ">\n"
	}
	return "</" + t.name + ">"
}

// blockReader offers each piece of a document to the blocks, from the inside out.
type blockReader struct{}

func (reader blockReader) Transform(document *ast.Document, _ text.Reader, pc parser.Context) {
	if c := conversionOf(pc); !c.isInline && !c.keepsCode {
		reader.readChildren(c, document)
	}
}

func (reader blockReader) readChildren(c *conversion, parent ast.Node) {
	for _, n := range childrenOf(parent) {
		if n.Type() != ast.TypeBlock {
			continue
		}
		reader.readChildren(c, n)
		for _, b := range blocks {
			if stored := b.read(c, n); stored != nil {
				parent.ReplaceChild(parent, n, stored)
				break
			}
		}
	}
}

// linesOf returns the content of a paragraph whose lines each hold one link or picture and nothing else, or nil.
func linesOf(c *conversion, paragraph ast.Node) (lines []ast.Node) {
	if !ast.IsParagraph(paragraph) {
		return nil
	}
	isLineStart := true
	for n := paragraph.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Link, *ast.Image:
			if !isLineStart {
				return nil
			}
			lines, isLineStart = append(lines, n), false
		case *ast.Text:
			if !util.IsBlank(n.Value(c.source)) {
				return nil
			}
			isLineStart = isLineStart || n.SoftLineBreak() || n.HardLineBreak()
		default:
			return nil
		}
	}
	return lines
}

// unescaped is the address or the title of a link, as it is meant.
func unescaped(typed []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(typed))))
}
