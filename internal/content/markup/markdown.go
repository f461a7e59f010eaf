package markup

import (
	"errors"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	goldrenderer "github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// MaxConvertedBytes bounds the HTML that Markdown may become. A table's is several times its source.
const MaxConvertedBytes = 8 << 20

// The refusals of FromMarkdown, beside ErrTooDeep.
var (
	ErrTooLong    = errors.New("markup: the Markdown makes too much HTML")
	ErrTooTangled = errors.New("markup: the Markdown has too many marks to pair up")
)

var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithParagraphTransformers(util.Prioritized(tableMeter{}, 199)), // just before tables are made
		parser.WithInlineParsers(
			util.Prioritized(metered{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(meteredLinks{parser.NewLinkParser()}, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(emphasis{}, 500),
			util.Prioritized(autolinks{}, 600),
		),
		parser.WithASTTransformers(util.Prioritized(unspacedBreaks{}, 0)),
		parser.WithHeadingAttribute(),
	)),
	goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.TaskList, extension.Footnote,
	),
	goldmark.WithRendererOptions(
		goldhtml.WithUnsafe(), // Raw HTML passes, because Sanitize comes next.
		goldrenderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500)),
	),
)

// FromMarkdown turns Markdown into HTML that still needs Sanitize.
// It fails with ErrTooDeep, ErrTooLong or ErrTooTangled.
func FromMarkdown(source string) (converted string, err error) {
	defer catchRefusal(&err)
	input := []byte(source)
	work := newMeter(source)
	document := markdown.Parser().Parse(meteredLines{text.NewReader(input), work}, parser.WithContext(work.context))
	var out boundedBuilder
	err = markdown.Renderer().Render(&out, input, document)
	return out.html.String(), err
}

// boundedBuilder ends a conversion whose HTML outgrows the limit, as a long address does that many links refer to.
type boundedBuilder struct{ html strings.Builder }

func (b *boundedBuilder) Write(p []byte) (int, error) {
	if b.html.Len()+len(p) > MaxConvertedBytes {
		panic(refusal{ErrTooLong})
	}
	return b.html.Write(p)
}
