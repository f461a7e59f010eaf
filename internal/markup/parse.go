package markup

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// MaxDepth is how many elements may lie one inside another.
const MaxDepth = 256

// ErrTooDeep refuses HTML that is nested past MaxDepth, or so tangled that mending it would multiply its size.
var ErrTooDeep = errors.New("markup: nested too deeply")

// maxAttributes bounds one tag: the parser's work on later tags grows with the largest it has met.
const maxAttributes = 512

var (
	formattingElements = setOf("a b big code em font i nobr s small strike strong tt u")
	scopeElements      = setOf("applet marquee math object select svg table template")
	selfClosedFrame    = regexp.MustCompile(`(?i)(<iframe\s[^<>]*)/>`)
)

type document struct {
	body        *html.Node
	isWholePage bool
}

// parse reads input as a browser without scripts reads the inside of a body element.
func parse(input string) (document, error) {
	input = dropControls(input)
	if strings.Contains(input, "/>") {
		// A browser would take the rest of the article for this frame's hidden content.
		input = selfClosedFrame.ReplaceAllString(input, "$1></iframe>")
	}
	isWholePage, err := survey(input)
	if err != nil {
		return document{}, err
	}
	body := newElement("body")
	nodes, err := html.ParseFragmentWithOptions(strings.NewReader(input), body, html.ParseOptionEnableScripting(false))
	if err != nil {
		return document{}, ErrTooDeep // Reading a string, the parser fails only at its own limit of depth.
	}
	for _, n := range nodes {
		body.AppendChild(n)
	}
	if deeperThan(body, MaxDepth) {
		return document{}, ErrTooDeep
	}
	return document{body: body, isWholePage: isWholePage}, nil
}

func deeperThan(parent *html.Node, limit int) bool {
	for n := range parent.ChildNodes() {
		if n.Type == html.ElementNode && (limit == 0 || deeperThan(n, limit-1)) {
			return true
		}
	}
	return false
}

// dropControls removes control characters and byte-order marks, and makes every line end a line feed.
func dropControls(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r':
			return '\n'
		case r != '\t' && unicode.IsControl(r) || r == '\ufeff':
			return -1
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// survey reads the tags alone, to refuse input on which the parser would spend far more than its size.
func survey(input string) (isWholePage bool, err error) {
	var open openFormatting
	budget := 200_000 + len(input)
	pageAttributes := 0
	tokens := html.NewTokenizer(strings.NewReader(input))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken || kind == html.CommentToken {
			continue
		}
		size := len(tokens.Raw())
		tag := tokens.Token()
		if kind == html.DoctypeToken || tag.Data == "html" || tag.Data == "body" {
			isWholePage = true
			pageAttributes += len(tag.Attr) // The parser merges these into one element.
		}
		if kind == html.EndTagToken {
			open.end(tag.Data)
		} else {
			open.start(tag, size)
		}
		if tag.Data == "noscript" {
			tokens.NextIsNotRawText()
		}
		budget -= open.weight()
		if budget < 0 || len(open) > MaxDepth || max(len(tag.Attr), pageAttributes) > maxAttributes {
			return false, ErrTooDeep
		}
	}
	return isWholePage, nil
}

// openFormatting estimates the formatting elements left open, of which the parser puts a copy in every later block.
// An entry without weight is a scope, such as a table: an end tag inside it closes nothing outside it.
type openFormatting []openTag

type openTag struct {
	name   string
	attrs  []html.Attribute
	weight int
}

func (o *openFormatting) start(tag html.Token, size int) {
	switch {
	case scopeElements[tag.Data] && tag.Type == html.StartTagToken:
		*o = append(*o, openTag{name: tag.Data})
	case tag.Data == "td" || tag.Data == "th":
		if i := o.last("table"); i >= 0 {
			*o = (*o)[:i+1]
		}
	case formattingElements[tag.Data]:
		if tag.Data == "a" {
			o.end("a")
		}
		// The parser remembers three of a kind at most.
		if o.count(tag) < 3 {
			*o = append(*o, openTag{name: tag.Data, attrs: tag.Attr, weight: 1 + size/32})
		}
	}
}

func (o *openFormatting) end(name string) {
	i := o.last(name)
	switch {
	case i < 0:
	case scopeElements[name]:
		*o = (*o)[:i]
	case !slices.ContainsFunc((*o)[i:], func(t openTag) bool { return t.weight == 0 }):
		*o = slices.Delete(*o, i, i+1)
	}
}

func (o *openFormatting) last(name string) int {
	for i, t := range slices.Backward(*o) {
		if t.name == name {
			return i
		}
	}
	return -1
}

func (o *openFormatting) count(tag html.Token) (n int) {
	for _, t := range *o {
		if t.name == tag.Data && slices.Equal(t.attrs, tag.Attr) {
			n++
		}
	}
	return n
}

func (o *openFormatting) weight() (sum int) {
	for _, t := range *o {
		sum += t.weight
	}
	return sum
}
