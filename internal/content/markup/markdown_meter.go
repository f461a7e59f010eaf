package markup

import (
	"bytes"
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Goldmark takes quadratic time over marks that find no partner, and has no limit of its own. So its work is
// counted as it goes, in units of about one byte scanned. Counting, unlike timing, gives one answer on any machine.
const (
	workAllowance = 300_000_000 // a few seconds at worst
	nodeCost      = 16
	copyCost      = 8
	lineCost      = 16
	// maxCells is as many empty ones as MaxConvertedBytes holds. Short rows are filled up, so few bytes make many.
	maxCells = MaxConvertedBytes / len("<td></td>\n")
)

// refusal carries an error out of the parser, which has no other way to be stopped.
type refusal struct{ err error }

func catchRefusal(err *error) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		*err = cause.err
	default:
		panic(cause)
	}
}

// meter counts what one conversion has used.
type meter struct {
	context                  parser.Context
	work, cells, runs, pipes int
}

var meterKey = parser.NewContextKey()

func newMeter(source string) *meter {
	m := &meter{context: parser.NewContext()}
	m.context.Set(meterKey, m)
	// Each reference is compared with every footnote.
	m.spend(strings.Count(source, "[^") * strings.Count(source, "]:"))
	return m
}

func meterOf(pc parser.Context) *meter { return pc.Get(meterKey).(*meter) }

func (m *meter) spend(work int) {
	if m.work += work; m.work > workAllowance {
		panic(refusal{ErrTooTangled})
	}
}

func (m *meter) nextPairing(marker byte) *pairing {
	m.runs++
	return &pairing{marker: marker, meter: m, number: m.runs, reached: m.runs}
}

// meteredLines is the source as the block parsers read it. Every open block looks at every line.
type meteredLines struct {
	text.Reader
	meter *meter
}

func (r meteredLines) PeekLine() ([]byte, text.Segment) {
	depth := len(r.meter.context.OpenedBlocks())
	if depth > MaxDepth {
		panic(refusal{ErrTooDeep})
	}
	r.meter.spend(lineCost + depth)
	return r.Reader.PeekLine()
}

// tableMeter counts the cells of a paragraph that is about to become a table.
type tableMeter struct{}

func (tableMeter) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	m, columns := meterOf(pc), 0
	for _, segment := range paragraph.Lines().Sliced(0, paragraph.Lines().Len()) {
		line := bytes.Trim(segment.Value(reader.Source()), "| \t\n")
		if columns == 0 {
			columns = columnsOf(line)
		}
		if m.cells += columns; m.cells > maxCells {
			panic(refusal{ErrTooLong})
		}
		if columns > 0 && bytes.Contains(line, []byte("`")) {
			// Each piece of code with an escaped pipe is compared with every other in the text.
			pipes := bytes.Count(line, []byte(`\|`))
			m.pipes += pipes
			m.spend(pipes * m.pipes)
		}
	}
}

// columnsOf counts the cells of the row under a table's heading, given without its outer pipes. Any other line has
// none.
func columnsOf(line []byte) int {
	if len(line) == 0 || len(bytes.Trim(line, "|-: \t")) > 0 {
		return 0
	}
	return 1 + bytes.Count(line, []byte("|"))
}

// metered charges an inline parser for the text that it reads ahead in search of a closing mark.
type metered struct{ parser.InlineParser }

func (p metered) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	return p.InlineParser.Parse(parent, meteredBlock{block, parent.Lines(), meterOf(pc)}, pc)
}

// meteredLinks also charges for the searches that the link parser makes without its reader.
type meteredLinks struct{ parser.InlineParser }

func (p meteredLinks) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	lastRun := pc.LastDelimiter()
	link := metered(p).Parse(parent, block, pc)
	switch {
	case link == nil && bytes.HasPrefix(line, []byte("](")):
		meterOf(pc).spend(len(line))
	case pc.LastDelimiter() != lastRun: // Emphasis in a link's text is sought from the start of the paragraph.
		meterOf(pc).spend(parent.ChildCount() * nodeCost)
	}
	return link
}

func (p meteredLinks) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	p.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}

// meteredBlock is one paragraph, heading or cell as an inline parser reads it.
type meteredBlock struct {
	text.Reader
	lines *text.Segments
	meter *meter
}

func (r meteredBlock) AdvanceLine() {
	_, rest := r.Position()
	r.meter.spend(lineCost + rest.Len())
	r.Reader.AdvanceLine()
}

// Value finds the segment's lines by bisection. Goldmark walks all of the paragraph's, at every closing bracket.
func (r meteredBlock) Value(segment text.Segment) []byte {
	r.meter.spend(segment.Len() * copyCost)
	linesUpTo := func(offset int) int {
		return sort.Search(r.lines.Len(), func(i int) bool { return r.lines.At(i).Start > offset })
	}
	var near text.Segments
	near.AppendAll(r.lines.Sliced(max(0, linesUpTo(segment.Start)-1), linesUpTo(max(segment.Start, segment.Stop))))
	return text.NewBlockReader(r.Source(), &near).Value(segment)
}
