package markup

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"golang.org/x/net/html"
)

// block is one entry of the vocabulary that an article has beyond prose. Its file holds all that is particular to it.
// Each is stored under a class that starts with rd-, which earlier releases removed, so their articles have none.
type block interface {
	// matches recognises its stored HTML.
	matches(n *html.Node) bool
	// classes lists those that the sanitizer keeps for it.
	classes() string
	// syntax adds its own marks to Markdown.
	syntax() []parser.Option
	// read returns its stored form for a piece of ordinary Markdown that stands for it, or nil.
	read(c *conversion, n ast.Node) ast.Node
	// write returns its Markdown, or "" to leave that to the rules for prose.
	write(w *writer, n *html.Node) string
	// render turns the stored form into what readers get.
	render(r *renderer, n *html.Node)
	// forFeed turns the stored form into one that needs neither our styles nor our scripts.
	forFeed(n *html.Node)
	words() wordUse
}

// blocks is the vocabulary. The first that matches an element has it.
var blocks = []block{
	maths{}, diagram{}, code{}, callout{}, pullQuote{}, toggle{}, contents{}, divider, invitation, button{},
	embed{}, card{}, download{}, player{}, gallery{}, picture{}, captioned{},
}

// wordUse says where a block's words count.
type wordUse int

const (
	summarised wordUse = iota // and searched
	searched
	unread
)

// plain is the behaviour of a block where it does not say otherwise.
type plain struct{}

func (plain) classes() string                     { return "" }
func (plain) syntax() []parser.Option             { return nil }
func (plain) read(*conversion, ast.Node) ast.Node { return nil }
func (plain) render(*renderer, *html.Node)        {}
func (plain) forFeed(*html.Node)                  {}
func (plain) words() wordUse                      { return searched }

// blockOf returns nil for an element of ordinary prose.
func blockOf(n *html.Node) block {
	if n.Type != html.ElementNode {
		return nil
	}
	for _, b := range blocks {
		if b.matches(n) {
			return b
		}
	}
	return nil
}

func wordUseOf(n *html.Node) wordUse {
	if b := blockOf(n); b != nil {
		return b.words()
	}
	return summarised
}

// isMarked reports whether n is the named element and has the class.
func isMarked(n *html.Node, name, class string) bool { return isElement(n, name) && hasClass(n, class) }

// Problem is a block that readers see as its source.
type Problem struct {
	Message string // a key of the message catalogue
	Source  string // its beginning
	Cause   string
}

func (r *renderer) report(message, source, cause string) {
	const mostProblems, shownRunes = 20, 60
	if len(r.Problems) < mostProblems {
		r.Problems = append(r.Problems, Problem{message, truncate(oneLine(source), shownRunes), truncate(cause, 200)})
	}
}
