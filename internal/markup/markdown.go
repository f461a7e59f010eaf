package markup

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/width"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough, extension.Linkify, extension.TaskList, extension.Footnote,
	),
	goldmark.WithParserOptions(parser.WithHeadingAttribute(), parser.WithInlineParsers(
		util.Prioritized(cjkDelimiters{parser.NewEmphasisParser(), '*'}, 499),
		util.Prioritized(cjkDelimiters{extension.NewStrikethroughParser(), '~'}, 499),
	), parser.WithASTTransformers(util.Prioritized(unspacedBreaks{}, 0))),
	// Raw HTML passes, because Sanitize comes next.
	goldmark.WithRendererOptions(goldhtml.WithUnsafe()),
)

// maxMarksInParagraph bounds the marks that the parser pairs up, which takes it quadratic time.
const maxMarksInParagraph = 20_000

var nestingMarks = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){200}`)

// FromMarkdown turns Markdown into HTML that still needs Sanitize.
func FromMarkdown(source string) (string, error) {
	if nestingMarks.MatchString(source) {
		return "", ErrTooDeep
	}
	for paragraph := range strings.SplitSeq(source, "\n\n") {
		marks := 0
		for _, mark := range []string{"*", "_", "~", "]("} {
			marks += strings.Count(paragraph, mark)
		}
		if marks > maxMarksInParagraph {
			return "", ErrTooDeep
		}
	}
	var out strings.Builder
	err := markdown.Convert([]byte(source), &out)
	return out.String(), err
}

// cjkDelimiters lets emphasis open and close beside CJK text. CommonMark wants a space outside a marker
// that has punctuation inside it, as in これは**「大事」**です, and these scripts write none.
type cjkDelimiters struct {
	parser.InlineParser
	marker byte
}

func (p cjkDelimiters) Trigger() []byte { return []byte{p.marker} }

func (p cjkDelimiters) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	node := p.InlineParser.Parse(parent, block, pc)
	if delimiter, ok := node.(*parser.Delimiter); ok {
		after := ' '
		if rest := line[delimiter.OriginalLength:]; len(rest) > 0 {
			after, _ = utf8.DecodeRune(rest)
		}
		if isEastAsian(before) || isEastAsian(after) {
			delimiter.CanOpen, delimiter.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
		}
	}
	return node
}

func isEastAsian(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
}
