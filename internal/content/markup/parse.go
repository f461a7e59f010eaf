package markup

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// MaxDepth is how many elements may lie one inside another.
const MaxDepth = 256

// ErrTooDeep refuses HTML that is nested past MaxDepth, or so tangled that mending it would multiply its size.
var ErrTooDeep = errors.New("markup: nested too deeply")

// maxAttributeGrowth bounds how far mending may multiply attributes, as when an unclosed link is copied into later
// blocks.
const maxAttributeGrowth = 4

var selfClosedFrame = regexp.MustCompile(`(?i)(<iframe\s[^<>]*)/>`)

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
	nodes, err := html.ParseFragmentWithOptions(newGuardedReader(input), body, html.ParseOptionEnableScripting(false))
	if err != nil {
		return document{}, ErrTooDeep // The parser fails only at its own limit of depth, or when the reader stops it.
	}
	for _, n := range nodes {
		body.AppendChild(n)
	}
	if deeperThan(body, MaxDepth) || attributeBytes(body) > maxAttributeGrowth*len(input)+copyAllowance {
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

func attributeBytes(body *html.Node) (sum int) {
	for n := range body.Descendants() {
		for _, a := range n.Attr {
			sum += len(a.Key) + len(a.Val)
		}
	}
	return sum
}

// dropControls removes control characters and byte-order marks, and makes every line end a line feed.
func dropControls(s string) string {
	isPlain := !strings.Contains(s, "\ufeff")
	for i := 0; isPlain && i < len(s); i++ { // Most texts have none, which their bytes show sooner than their runes.
		isPlain = s[i] >= ' ' && s[i] != 0x7f && s[i] != 0xc2 || s[i] == '\n' || s[i] == '\t'
	}
	if isPlain && utf8.ValidString(s) {
		return s
	}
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
