package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

const (
	// A player needs its own origin and scripts; it is never on our origin, and may not navigate the page.
	frameSandbox = "allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox " +
		"allow-presentation"
	frameFeatures = "clipboard-write; encrypted-media; fullscreen; picture-in-picture"
	// YouTube refuses to play without a referrer.
	frameReferrer = "strict-origin-when-cross-origin"
)

// Heading is one entry of an article's outline.
type Heading struct {
	Level    int
	ID, Text string
}

// File is what is known of an upload. Any field may be zero.
type File struct {
	Src, Srcset   string
	Width, Height int
	Title         string
	Size          int64
}

// RenderOptions tells Render about the world outside the article.
type RenderOptions struct {
	// File looks up an upload by its address in the article. It may be nil.
	File  func(src string) File
	Cards map[string]blog.Card // by the addresses that CardURLs gives
}

func (o RenderOptions) file(src string) File {
	if o.File == nil {
		return File{}
	}
	return o.File(src)
}

// Rendering is an article's body as readers get it, once it has been through Localize.
type Rendering struct {
	HTML        string
	Text        string // what Text gives for the same body, with formulas as their symbols
	Prose       string // likewise what Prose gives
	Headings    []Heading
	HasContents bool   // the author has placed a table of them
	FirstImage  string // the address of the first one that has any
	LeadImage   string // of the first that is a picture in its own right
	FirstAudio  string
	Alts        map[string]string // by the address of each image
	Problems    []Problem
}

// Render draws the blocks of clean, which must come from Sanitize, and adds anchors, directions and loading hints.
func Render(clean string, opts RenderOptions) (Rendering, error) {
	doc, err := parse(clean)
	if err != nil {
		return Rendering{}, err
	}
	r := renderer{Rendering: Rendering{Alts: map[string]string{}}, opts: opts, ids: idSet{}, code: newHighlighter()}
	r.typeset(doc.body)
	r.Text, r.Prose = textOf(doc.body), proseOf(doc.body)
	markDirections(doc.body, r.Text)
	nodes := slices.Collect(doc.body.Descendants())
	for _, n := range nodes {
		if id := attr(n, "id"); id != "" {
			r.ids[id] = 1
		}
	}
	for _, n := range nodes {
		switch n.Type {
		case html.ElementNode:
			r.element(n)
			if b := blockOf(n); b != nil {
				b.render(&r, n)
			}
		case html.TextNode:
			r.runesAbove += utf8.RuneCountInString(strings.TrimSpace(n.Data))
		}
	}
	for _, finish := range r.finally {
		finish()
	}
	r.HTML = serialize(doc.body)
	return r.Rendering, nil
}

type renderer struct {
	Rendering
	opts       RenderOptions
	ids        idSet
	code       highlighter
	runesAbove int
	pastImage  bool
	finally    []func() // what blocks do once the whole body has been seen
}

func (r *renderer) element(n *html.Node) {
	switch n.Data {
	case "h1", "h2", "h3", "h4":
		r.heading(n)
	case "pre":
		setAttr(n, "tabindex", "0")
	case "table":
		scroller := newElement("div", "class", "table-scroll", "tabindex", "0")
		if hasAttr(n, "dir") { // It decides which end of a wide table shows first.
			setAttr(scroller, "dir", attr(n, "dir"))
		}
		n.Parent.InsertBefore(scroller, n)
		n.Parent.RemoveChild(n)
		scroller.AppendChild(n)
	case "img":
		r.image(n)
	case "iframe":
		if strings.TrimSpace(attr(n, "title")) == "" {
			setAttr(n, "title", hostOf(attr(n, "src")))
		}
		setAttr(n, "loading", "lazy")
		confineFrame(n)
	case "audio", "video":
		setAttr(n, "controls", "")
		setAttr(n, "preload", "metadata")
		if n.Data == "audio" {
			r.FirstAudio = cmp.Or(r.FirstAudio, recordingURL(n))
		}
	case "input":
		labelTask(n)
	}
}

func confineFrame(frame *html.Node) {
	setAttr(frame, "sandbox", frameSandbox)
	setAttr(frame, "allow", frameFeatures)
	setAttr(frame, "referrerpolicy", frameReferrer)
	deleteAttr(frame, "allowfullscreen") // Browsers warn when it repeats allow.
}

func (r *renderer) heading(n *html.Node) {
	if n.Data == "h1" {
		n.Data = "h2" // The title is the page's only h1.
	}
	if isInside(n, "h2", "h3", "h4") {
		return
	}
	text := textOf(n)
	if text == "" {
		return
	}
	id := attr(n, "id")
	if id == "" {
		id = r.ids.claim(slug(text))
		setAttr(n, "id", id)
	}
	r.Headings = append(r.Headings, Heading{Level: int(n.Data[1] - '0'), ID: id, Text: text})
	r.finally = append(r.finally, func() { markPhrases(n) })
	if !isInside(n, "a") {
		n.AppendChild(newElement("a", "class", "anchor", "href", "#"+id, "aria-labelledby", id))
	}
}

func isInside(n *html.Node, names ...string) bool {
	for ancestor := range n.Ancestors() {
		if slices.Contains(names, ancestor.Data) {
			return true
		}
	}
	return false
}

// labelTask names a task list's checkbox by the words that follow it.
func labelTask(box *html.Node) {
	var words strings.Builder
	for n := box.NextSibling; n != nil && !isElement(n, "input"); n = n.NextSibling {
		if n.Type == html.ElementNode && blockElements[n.Data] {
			break
		}
		writeText(&words, n)
	}
	const maxLabelRunes = 80
	if label := strings.Fields(truncate(words.String(), maxLabelRunes)); len(label) > 0 && !hasAttr(box, "aria-label") {
		setWords(box, "aria-label", label)
	}
}
