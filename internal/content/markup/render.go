package markup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

const (
	// columnWidth is the width of the text, in CSS pixels.
	columnWidth = 680
	// firstScreenRunes is about as much text as leaves room for an image on the first screen.
	firstScreenRunes = 600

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

// Image is what is known of an uploaded image. Any field may be zero.
type Image struct {
	Src, Srcset   string
	Width, Height int
}

// RenderOptions tells Render about the world outside the article.
type RenderOptions struct {
	// Image looks up an uploaded image by its address in the article. It may be nil.
	Image func(src string) (Image, bool)
}

// Rendering is an article's body as readers get it.
type Rendering struct {
	HTML       string
	Text       string // what Text gives for the same body
	Prose      string // what Prose gives
	Headings   []Heading
	FirstImage string // the address of the first one that has any
}

// Render adds heading anchors, highlighting, directions and loading hints to clean, which must come from Sanitize.
func Render(clean string, opts RenderOptions) (Rendering, error) {
	doc, err := parse(clean)
	if err != nil {
		return Rendering{}, err
	}
	text, prose := textOf(doc.body), proseOf(doc.body)
	markDirections(doc.body, text)
	r := renderer{opts: opts, ids: idSet{}, code: newHighlighter()}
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
		case html.TextNode:
			r.runesAbove += utf8.RuneCountInString(strings.TrimSpace(n.Data))
		}
	}
	rendering := Rendering{HTML: serialize(doc.body), Text: text, Prose: prose, Headings: r.headings}
	if i := slices.IndexFunc(nodes, isLinkedImage); i >= 0 {
		rendering.FirstImage = attr(nodes[i], "src")
	}
	return rendering, nil
}

func isLinkedImage(n *html.Node) bool {
	return n.Type == html.ElementNode && n.Data == "img" && !strings.HasPrefix(attr(n, "src"), "data:")
}

type renderer struct {
	opts       RenderOptions
	ids        idSet
	code       highlighter
	headings   []Heading
	runesAbove int
	pastImage  bool
}

func (r *renderer) element(n *html.Node) {
	switch n.Data {
	case "h1", "h2", "h3", "h4":
		r.heading(n)
	case "pre":
		r.codeBlock(n)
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
		setAttr(n, "sandbox", frameSandbox)
		setAttr(n, "allow", frameFeatures)
		setAttr(n, "referrerpolicy", frameReferrer)
		deleteAttr(n, "allowfullscreen") // Browsers warn when it repeats allow.
	case "audio", "video":
		setAttr(n, "controls", "")
		setAttr(n, "preload", "metadata")
	case "input":
		labelTask(n)
	}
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
	r.headings = append(r.headings, Heading{Level: int(n.Data[1] - '0'), ID: id, Text: text})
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

func (r *renderer) codeBlock(pre *html.Node) {
	setAttr(pre, "tabindex", "0")
	if code := childNamed(pre, "code"); code != nil && languageOf(code) != "" {
		language := strings.ToLower(languageOf(code))
		setAttr(pre, "data-language", language)
		r.code.highlight(code, language)
	}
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

func (r *renderer) image(n *html.Node) {
	if r.opts.Image != nil {
		if known, ok := r.opts.Image(attr(n, "src")); ok {
			describeImage(n, known)
		}
	}
	setAttr(n, "alt", attr(n, "alt"))
	setAttr(n, "decoding", "async")
	if r.pastImage || r.runesAbove > firstScreenRunes {
		setAttr(n, "loading", "lazy")
	}
	r.pastImage = true
}

func describeImage(n *html.Node, known Image) {
	if known.Src != "" {
		setAttr(n, "src", known.Src)
	}
	width, _ := strconv.Atoi(attr(n, "width")) // Absent is zero.
	height, _ := strconv.Atoi(attr(n, "height"))
	if known.Width > 0 && known.Height > 0 {
		switch {
		case width > 0:
			height = scale(known.Height, width, known.Width)
		case height > 0:
			width = scale(known.Width, height, known.Height)
		default:
			width, height = known.Width, known.Height
		}
		setAttr(n, "width", strconv.Itoa(width))
		setAttr(n, "height", strconv.Itoa(height))
	}
	if known.Srcset != "" {
		if width == 0 || width > columnWidth {
			width = columnWidth
		}
		setAttr(n, "srcset", known.Srcset)
		setAttr(n, "sizes", fmt.Sprintf("(max-width: %dpx) 100vw, %[1]dpx", width))
	}
}

// scale returns length × to ÷ from, rounded, and at least 1.
func scale(length, to, from int) int { return max(1, (length*to+from/2)/from) }
