package markup

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/width"
)

// emphasis reads the runs of *, _ and ~ in Markdown. It departs from goldmark's parsers in two ways.
// Only ~~ strikes, since one tilde writes a range, as in 10~20人. And a run opens and closes beside CJK text:
// CommonMark wants a space outside one that has punctuation inside it, as in これは**「大事」**です.
type emphasis struct{}

func (emphasis) Trigger() []byte { return []byte{'*', '_', '~'} }

func (emphasis) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, here := block.PeekLine()
	run := parser.ScanDelimiter(line, before, 1, meterOf(pc).nextPairing(line[0]))
	after := ' '
	if rest := line[run.Length:]; len(rest) > 0 {
		after, _ = utf8.DecodeRune(rest)
	}
	if run.Char != '_' && (isEastAsian(before) || isEastAsian(after)) {
		run.CanOpen, run.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	isText := !run.CanOpen && !run.CanClose || run.Char == '~' && run.Length != 2
	if isText && run.Length == 1 {
		return nil // which leaves first_last@example.com in one piece
	}
	run.Segment = here.WithStop(here.Start + run.Length)
	block.Advance(run.Length)
	if isText {
		return ast.NewTextSegment(run.Segment)
	}
	pc.PushDelimiter(run)
	return run
}

// pairing tells the parser which runs belong together. Each run has its own.
type pairing struct {
	marker  byte
	meter   *meter
	number  int // of the run in the text
	reached int // the number of the earliest run that has been tried as its opener
}

func (p *pairing) IsDelimiter(b byte) bool { return b == p.marker }

// CanOpenCloser is called as the parser walks back from a closer, and charges for that walk.
func (p *pairing) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	seeker := closer.Processor.(*pairing)
	p.meter.spend(max(1, seeker.reached-p.number) * nodeCost)
	seeker.reached = p.number
	return opener.Char == closer.Char
}

func (p *pairing) OnMatch(length int) ast.Node {
	if p.marker == '~' {
		return extensionast.NewStrikethrough()
	}
	return ast.NewEmphasis(length)
}

func isEastAsian(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
}
