package markup

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/redink/internal/platform/tex"
)

const (
	maxInlineFormulaBytes = 4000
	// hiddenPipe stands in for a formula's | while a table is cut into cells. No text holds control characters.
	hiddenPipe = 1
)

var (
	texSign     = regexp.MustCompile(`\\[a-zA-Z]|[\^_]\{|\^|=`)
	operator    = regexp.MustCompile(`[\\^_{}=+<>|]`)
	spacedWord  = regexp.MustCompile(`\s\pL{2,}|\pL{2,}[,.]?\s`)
	environment = regexp.MustCompile(`^\\begin\{((?:equation|align|alignat|gather|multline|eqnarray)\*?)\}`)
	codeSpans   = regexp.MustCompile("`[^`]*`")
	blankLine   = regexp.MustCompile(`\n[ \t>]*\n`)
)

// formulaSpan gives offsets from a formula's opening mark.
type formulaSpan struct {
	from, to, end int
	scanned       int // how far the search for its closing mark went
	isDisplay     bool
}

// scanFormula reads the formula with which text begins. The marks also occur in prose, as prices, shell variables and
// escaped brackets, so what lies between them must look the part.
func scanFormula(text []byte) (formulaSpan, bool) {
	opening, closing := "$", "$"
	for _, pair := range [][2]string{{"$`", "`$"}, {"$$", "$$"}, {`\(`, `\)`}, {`\[`, `\]`}} {
		if bytes.HasPrefix(text, []byte(pair[0])) {
			opening, closing = pair[0], pair[1]
		}
	}
	if !bytes.HasPrefix(text, []byte(opening)) {
		return formulaSpan{}, false
	}
	found := formulaSpan{from: len(opening)}
	found.to, found.scanned = findClosing(text, found.from, closing)
	if found.end = found.to + len(closing); found.to <= found.from {
		return found, false
	}
	inner, after := text[found.from:found.to], text[found.end:]
	found.isDisplay = opening == `\[` || opening == "$$" && bytes.HasPrefix(bytes.TrimLeft(inner, " "), []byte("\n"))
	switch {
	case opening == "$`":
		return found, true
	case util.IsBlank(inner) || inner[0] == '$' || bytes.ContainsRune(inner, '`') || isProse(inner):
		return found, false
	case opening == `\[`:
		return found, texSign.Match(inner)
	case opening == "$":
		return found, isBetweenDollars(inner, after)
	}
	return found, true
}

// findClosing passes over escaped characters, and over dollars within braces, as in \text{if $x$}. It is -1 for none.
func findClosing(text []byte, at int, closing string) (found, scanned int) {
	first := -1 // which counts if the braces never balance
	for depth := 0; at < len(text); at++ {
		switch {
		case text[at] == closing[0] && bytes.HasPrefix(text[at:], []byte(closing)):
			if depth <= 0 || closing != "$" {
				return at, at
			}
			if first < 0 {
				first = at
			}
		case text[at] == '\\':
			at++
		case text[at] == '{':
			depth++
		case text[at] == '}':
			depth--
		}
	}
	return first, len(text)
}

func isProse(inner []byte) bool {
	return !operator.Match(inner) && (spacedWord.Match(inner) || bytes.ContainsFunc(inner, isEastAsian))
}

// isBetweenDollars has Pandoc's rules, and passes over $HOME/$USER as well.
func isBetweenDollars(inner, after []byte) bool {
	last := inner[len(inner)-1]
	switch {
	case len(after) > 0 && util.IsNumeric(after[0]): // Japanese and Chinese put no space before a number.
		next, _ := utf8.DecodeRune(bytes.TrimLeft(after, "0123456789"))
		return isEastAsian(next) && !util.IsNumeric(inner[0]) && !util.IsSpace(inner[0]) && !util.IsSpace(last)
	case util.IsSpace(inner[0]):
		return util.IsSpace(last) && texSign.Match(inner)
	case util.IsSpace(last):
		return inner[0] == '\\'
	}
	goesOn := len(after) > 0 && (util.IsAlphaNumeric(after[0]) || after[0] == '{' || after[0] == '_')
	return !goesOn || !strings.ContainsRune("/:-_,=.;\"'(", rune(last))
}

type inlineFormulas struct{}

func (inlineFormulas) Trigger() []byte { return []byte{'$', '\\'} }

func (inlineFormulas) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	c, lines := conversionOf(pc), parent.Lines()
	line, here := block.PeekLine()
	if len(line) < 2 || line[0] == '\\' && line[1] != '(' && line[1] != '[' || isInLiteralTag(parent, c.source) {
		return nil
	}
	if before := block.PrecendingCharacter(); line[0] == '$' && line[1] != '$' && line[1] != '`' &&
		(before == '$' || before < 128 && util.IsAlphaNumeric(byte(before))) { // as in US$5
		return nil
	}
	rest := c.source[here.Start:min(lines.At(lines.Len()-1).Stop, here.Start+maxInlineFormulaBytes)]
	found, isFormula := scanFormula(rest)
	if c.spend(found.scanned * copyCost); !isFormula {
		return nil
	}
	source := meteredBlock{block, lines, c.meter}.Value(text.NewSegment(here.Start+found.from, here.Start+found.to))
	for end := here.Start + found.end; ; block.AdvanceLine() {
		if _, here := block.PeekLine(); end <= here.Stop {
			block.Advance(end - here.Start)
			break
		}
	}
	class := "rd-math"
	if found.isDisplay {
		class += " rd-display"
	}
	source = bytes.ReplaceAll(bytes.TrimSpace(source), []byte{hiddenPipe}, []byte("|"))
	return newTag("code", "class", class).with(literal(string(source)))
}

func isInLiteralTag(parent ast.Node, source []byte) bool {
	last := parent.LastChild()
	return last != nil &&
		(opensCode(last, source) || last.Kind() == ast.KindText && opensCode(last.PreviousSibling(), source))
}

func opensCode(n ast.Node, source []byte) bool {
	tag, isTag := n.(*ast.RawHTML)
	return isTag && bytes.HasPrefix(tag.Segments.Value(source), []byte("<code"))
}

// formulasInTables keeps $|x|$ in one cell, in a row that would otherwise have too many.
type formulasInTables struct{}

func (formulasInTables) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	columns := 0
	for _, segment := range paragraph.Lines().Sliced(0, paragraph.Lines().Len()) {
		line := bytes.Trim(reader.Source()[segment.Start:segment.Stop], "| \t\n")
		if columns == 0 {
			columns = columnsOf(line)
		}
		if columns == 0 || bytes.Count(line, []byte("|"))-bytes.Count(line, []byte(`\|`)) < columns {
			continue
		}
		for at := 0; at < len(line); at++ {
			if line[at] != '$' {
				continue
			}
			rest := line[at:min(len(line), at+maxInlineFormulaBytes)]
			meterOf(pc).spend(len(rest))
			if found, ok := scanFormula(rest); ok {
				copy(rest, bytes.ReplaceAll(rest[:found.end], []byte("|"), []byte{hiddenPipe}))
				at += found.end - 1
			}
		}
	}
}

// displayFormula has its TeX as its lines.
type displayFormula struct {
	ast.CodeBlock
	to, end int // where its TeX ends in the source, and its closing mark
}

// displayFormulas reads a formula that has its lines to itself.
type displayFormulas struct{}

func (displayFormulas) Trigger() []byte { return []byte{'$', '\\'} }

func (displayFormulas) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	c := conversionOf(pc)
	line, here := reader.PeekLine()
	start := here.Stop - len(line) + pc.BlockOffset()
	if c.isInline || c.formulas.isOpen(c, pc, start) {
		return nil, parser.NoChildren
	}
	found, isFormula := scanDisplay(c, c.source[start:min(len(c.source), start+2*tex.MaxBytes)])
	if !isFormula {
		return nil, parser.NoChildren
	}
	if belongsInParagraph(reader.LineOffset(), c.source[start:start+found.end], c.source[start+found.end:]) {
		return nil, parser.NoChildren
	}
	formula := &displayFormula{to: start + found.to, end: start + found.end}
	formula.Lines().Append(text.NewSegment(start+found.from, min(here.Stop, formula.to)))
	c.formulas.until = formula.end
	reader.AdvanceToEOL()
	return formula, parser.NoChildren
}

var (
	lineMargin      = regexp.MustCompile(`\n[ \t>]*`)
	breakOnNextLine = regexp.MustCompile(`^ *\n *<br */?>`)
)

// belongsInParagraph reports a formula that only a paragraph can hold together: one whose lines fall short of the
// margin of their list, or one after which a <br> would begin raw HTML.
func belongsInParagraph(margin int, formula, rest []byte) bool {
	fallsShort := slices.ContainsFunc(lineMargin.FindAll(formula, -1), func(found []byte) bool {
		return len(found)-len("\n")+3*bytes.Count(found, []byte("\t")) < margin
	})
	return bytes.HasPrefix(formula, []byte("$$")) && !blankLine.Match(formula) &&
		(fallsShort || breakOnNextLine.Match(rest))
}

func scanDisplay(c *conversion, rest []byte) (found formulaSpan, isFormula bool) {
	closing, name := map[string]string{"$$": "$$", `\[`: `\]`}[string(rest[:min(2, len(rest))])],
		environment.FindSubmatch(rest)
	if name != nil {
		closing = `\end{` + string(name[1]) + "}"
	}
	if closing == "" {
		return found, false
	}
	found.from = 2
	found.to, found.scanned = findClosing(rest, found.from, closing)
	if c.spend(found.scanned * copyCost); found.to < 0 {
		return found, false
	}
	found.end = found.to + len(closing)
	inner := rest[found.from:found.to]
	after, _, _ := bytes.Cut(rest[found.end:], []byte("\n"))
	// Only marks that stand alone may have an empty line between them, or a stray one would swallow paragraphs.
	standAlone := bytes.HasPrefix(bytes.TrimLeft(inner, " "), []byte("\n")) &&
		bytes.HasSuffix(bytes.TrimRight(inner, " \t>"), []byte("\n"))
	if name != nil {
		found.from, found.to, standAlone = 0, found.end, true
	}
	looksLikeTeX := !blankLine.Match(inner) && !isProse(inner) && (closing == "$$" || texSign.Match(inner))
	return found, util.IsBlank(after) && !util.IsBlank(inner) && (standAlone || looksLikeTeX)
}

func (displayFormulas) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	formula := node.(*displayFormula)
	_, here := reader.PeekLine()
	if here.Start >= formula.end {
		return parser.Close
	}
	formula.Lines().Append(text.NewSegment(here.Start, max(here.Start, min(here.Stop, formula.to))))
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (displayFormulas) Close(ast.Node, text.Reader, parser.Context) {}
func (displayFormulas) CanInterruptParagraph() bool                 { return true }
func (displayFormulas) CanAcceptIndentedLine() bool                 { return false }

// formulaTracker knows when a line lies within a formula that began earlier, as one does at the end of a line of text.
type formulaTracker struct {
	until     int // where that formula ends in the source
	paragraph ast.Node
	linesRead int
}

func (t *formulaTracker) isOpen(c *conversion, pc parser.Context, at int) bool {
	paragraph := pc.LastOpenedBlock().Node
	if paragraph != t.paragraph {
		t.paragraph, t.linesRead = paragraph, 0
	}
	for ; paragraph != nil && ast.IsParagraph(paragraph) && t.linesRead < paragraph.Lines().Len(); t.linesRead++ {
		segment := paragraph.Lines().At(t.linesRead)
		line := bytes.TrimRight(c.source[segment.Start:segment.Stop], " \n")
		if segment.Start < t.until || !bytes.HasSuffix(line, []byte("$$")) ||
			bytes.Count(codeSpans.ReplaceAll(line, nil), []byte("$$"))%2 == 0 {
			continue
		}
		rest := c.source[segment.Stop:min(len(c.source), segment.Stop+maxInlineFormulaBytes)]
		c.spend(len(rest))
		inner, _, isClosed := bytes.Cut(rest, []byte("$$"))
		if isClosed && bytes.HasSuffix(bytes.TrimRight(inner, " \t>"), []byte("\n")) && !blankLine.Match(inner) {
			t.until = segment.Stop + len(inner) + len("$$")
		}
	}
	return at < t.until
}

// outsideFormulas keeps the parsers of headings, lists and the like from a formula's lines.
func outsideFormulas(parsers []util.PrioritizedValue) []util.PrioritizedValue {
	for i := range parsers {
		if inner := parsers[i].Value.(parser.BlockParser); inner.CanInterruptParagraph() {
			parsers[i].Value = outsideFormula{inner}
		}
	}
	return parsers
}

type outsideFormula struct{ parser.BlockParser }

func (p outsideFormula) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	c := conversionOf(pc)
	if _, here := reader.Position(); c.formulas.isOpen(c, pc, here.Start) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func (p outsideFormula) SetOption(name parser.OptionName, value any) {
	if inner, hasOptions := p.BlockParser.(parser.SetOptioner); hasOptions {
		inner.SetOption(name, value)
	}
}
