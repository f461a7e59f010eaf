package markup

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// The marks that several blocks share: a class list, a line of its own, and a fence of colons.

// classLists reads {.wide} or {.button} straight after a picture or a link.
type classLists struct{}

var (
	classList = regexp.MustCompile(`^\{:? *((?:\.[\w-]+ *)+)\}`)
	// shortClasses are written without their prefix.
	shortClasses = setOf("wide full column button card embed file audio video")
)

func (classLists) Trigger() []byte { return []byte{'{'} }

func (classLists) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, here := block.PeekLine()
	subject, list := parent.LastChild(), classList.FindSubmatch(line)
	if list == nil || subject == nil || subject.Kind() != ast.KindLink && subject.Kind() != ast.KindImage {
		return nil
	}
	classes := strings.Fields(strings.ReplaceAll(string(list[1]), ".", " "))
	for i, class := range classes {
		if shortClasses[class] {
			classes[i] = "rd-" + class
		}
	}
	subject.SetAttributeString("class", []byte(strings.Join(classes, " ")))
	block.Advance(len(list[0]))
	return ast.NewTextSegment(here.WithStop(here.Start))
}

func classesOf(n ast.Node) []string {
	value, _ := n.AttributeString("class")
	classes, _ := value.([]byte)
	return strings.Fields(string(classes))
}

// writeClasses is the class list that gives an element these classes.
func writeClasses(classes ...string) string {
	words := strings.Fields(strings.Join(classes, " "))
	for i, class := range words {
		words[i] = "." + strings.TrimPrefix(class, "rd-")
	}
	if len(words) == 0 {
		return ""
	}
	return "{" + strings.Join(words, " ") + "}"
}

// loneLink returns the link that a paragraph holds with nothing else, or nil.
func loneLink(c *conversion, paragraph ast.Node) *ast.Link {
	if lines := linesOf(c, paragraph); len(lines) == 1 {
		link, _ := lines[0].(*ast.Link)
		return link
	}
	return nil
}

// readLinkBlock stores a lone link that has the class as a paragraph that has it.
func readLinkBlock(c *conversion, paragraph ast.Node, class string) ast.Node {
	link := loneLink(c, paragraph)
	if link == nil || !slices.Contains(classesOf(link), class) {
		return nil
	}
	stored := newTag("p", "class", strings.Join(classesOf(link), " "))
	link.RemoveAttributes()
	return stored.with(link)
}

func writeLinkBlock(w *writer, paragraph *html.Node) string {
	return w.inline(paragraph) + writeClasses(attr(paragraph, "class"))
}

// isLinkBlock recognises a paragraph that has the class, and one link and nothing else in it.
func isLinkBlock(n *html.Node, class string) bool {
	return isMarked(n, "p", class) && isElement(soleChild(n), "a") && hasAttr(soleChild(n), "href")
}

// oneLiner parses a block that takes one line.
type oneLiner struct {
	triggers string
	// read is given the line without its margins, the line before if that is a paragraph's, and the line after.
	read func(parent ast.Node, line, before, after string) ast.Node
}

func (p oneLiner) syntax() []parser.Option {
	return []parser.Option{parser.WithBlockParsers(util.Prioritized(p, 60))}
}

func (p oneLiner) Trigger() []byte { return []byte(p.triggers) }

func (p oneLiner) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	c, before := conversionOf(pc), ""
	line, here := reader.PeekLine()
	if paragraph := pc.LastOpenedBlock().Node; paragraph != nil && ast.IsParagraph(paragraph) {
		last := paragraph.Lines().At(paragraph.Lines().Len() - 1)
		before = string(bytes.TrimSpace(last.Value(c.source)))
	}
	after, _, _ := bytes.Cut(c.source[here.Stop:], []byte("\n"))
	c.spend(len(line) + len(after))
	node := p.read(parent, string(bytes.TrimSpace(line)), before, string(bytes.TrimSpace(after)))
	if node == nil || c.isInline || c.formulas.isOpen(c, pc, here.Start) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (oneLiner) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (oneLiner) Close(ast.Node, text.Reader, parser.Context)                 {}
func (oneLiner) CanInterruptParagraph() bool                                 { return true }
func (oneLiner) CanAcceptIndentedLine() bool                                 { return false }

// container is a block that lies between ":::name and more" and ":::".
type container interface {
	// open returns nil for a name that is not its own.
	open(name string, rest text.Segment, source []byte) *tag
}

type containers struct{}

var (
	containerStart = regexp.MustCompile(`^\s*(:{3,}) *([a-zA-Z]+)(?:[\s\x{3000}]+|$)`)
	containerEnd   = regexp.MustCompile(`^ {0,3}(:{3,})\s*$`)
)

func (containers) Trigger() []byte { return []byte{':'} }

func (containers) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, here := reader.PeekLine()
	start := containerStart.FindSubmatch(line)
	if start == nil {
		return nil, parser.NoChildren
	}
	rest := text.NewSegment(here.Stop-len(line)+len(start[0]), here.Stop)
	for _, b := range blocks {
		kind, isContainer := b.(container)
		if !isContainer {
			continue
		}
		opened := kind.open(strings.ToLower(string(start[2])), rest.TrimRightSpace(reader.Source()), reader.Source())
		if opened != nil {
			opened.fence = len(start[1])
			reader.AdvanceToEOL()
			return opened, parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

func (containers) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	end := containerEnd.FindSubmatch(line)
	if end == nil {
		return parser.Continue | parser.HasChildren
	}
	// The line belongs to the innermost block that it can be part of, or can close.
	for _, open := range slices.Backward(pc.OpenedBlocks()) {
		inner, isTag := open.Node.(*tag)
		closes := isTag && inner.fence > 0 && inner.fence <= len(end[1])
		if closes && open.Node == node {
			reader.AdvanceToEOL()
			return parser.Close
		}
		if closes || open.Node == node || open.Node.Kind() == ast.KindFencedCodeBlock {
			break
		}
	}
	return parser.Continue | parser.HasChildren
}

func (containers) Close(ast.Node, text.Reader, parser.Context) {}
func (containers) CanInterruptParagraph() bool                 { return true }
func (containers) CanAcceptIndentedLine() bool                 { return false }

// writeContainer uses a longer fence than any within, as Zenn and Docusaurus ask.
func writeContainer(opening, inner string) string {
	fence := strings.Repeat(":", max(3, LongestRun(inner, ':')+1))
	return strings.TrimSpace(fence+opening) + "\n" + inner + "\n" + fence
}

// LongestRun counts the most marks in a row, which a fence around the text must exceed.
func LongestRun(text string, mark rune) (longest int) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != mark }) {
		longest = max(longest, len(run))
	}
	return longest
}
