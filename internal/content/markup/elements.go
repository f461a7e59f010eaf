package markup

import (
	"strings"

	"golang.org/x/net/html"
)

var (
	// equivalents gives the allowed element that shows the same as an obsolete one, or one that belongs to the page.
	equivalents = map[string]string{
		"acronym": "abbr", "article": "div", "center": "div", "dir": "ul", "font": "span", "hgroup": "div",
		"listing": "pre", "main": "div", "menu": "ul", "nav": "div", "plaintext": "pre", "strike": "s", "tt": "code",
		"xmp": "pre",
	}
	// hiddenElements hold nothing that a reader would see as text.
	hiddenElements = setOf("annotation annotation-xml datalist noembed noframes script style svg template title")
	// quietElements go unreported, since the article looks the same without them.
	quietElements = setOf("annotation annotation-xml label meta nobr noscript o:p param title")
)

// cleaner copies what is allowed from a parsed tree into a new one, and logs the rest.
type cleaner struct{ log *removalLog }

func (c cleaner) copyChildren(to, from *html.Node) {
	for n := range from.ChildNodes() {
		switch n.Type {
		case html.ElementNode:
			c.copyElement(to, n)
		case html.TextNode:
			appendText(to, dropControls(n.Data)) // Character references can spell control characters.
		}
	}
}

func (c cleaner) copyElement(to, n *html.Node) {
	name := n.Data
	if equivalent, ok := equivalents[name]; ok {
		name = equivalent
	}
	isOtherInput := name == "input" && !strings.EqualFold(attr(n, "type"), "checkbox")
	switch formula := storedFormula(n); {
	case formula != nil:
		to.AppendChild(formula)
	case n.Namespace != "" || !allowedElements[name] || isOtherInput:
		c.unwrap(to, n)
	case name == "iframe":
		c.copyFrame(to, n)
	default:
		c.copyAllowed(to, n, name)
	}
}

// unwrap drops an element and keeps its words.
func (c cleaner) unwrap(to, n *html.Node) {
	if insideFormula := n.Namespace == "math" && n.Data != "math"; !quietElements[n.Data] && !insideFormula {
		c.log.add(RemovedElement, n.Data)
	}
	if hiddenElements[n.Data] {
		return
	}
	c.copyChildren(to, n)
	if blockElements[n.Data] && n.FirstChild != nil {
		appendText(to, "\n")
	}
}

func (c cleaner) copyAllowed(to, n *html.Node, name string) {
	el := newElement(name)
	style := c.copyAttrs(el, n)
	if name == "img" && !hasAttr(el, "src") && !hasAttr(el, "srcset") {
		if trimURL(attr(n, "src")) == "" {
			c.log.add(RemovedElement, "img")
		}
		appendText(to, attr(el, "alt"))
		return
	}
	// Google Docs wraps all that is copied from it in a b that is not bold.
	isNotBold := name == "b" && style.regularWeight
	lostItsPurpose := (name == "span" || name == "a") && len(el.Attr) == 0 && len(n.Attr) > 0
	if !isNotBold && !lostItsPurpose {
		to.AppendChild(el)
		to = el
	}
	for _, emphasis := range style.emphasis {
		wrapper := newElement(emphasis)
		to.AppendChild(wrapper)
		to = wrapper
	}
	c.copyChildren(to, n)
	if name == "a" && n.FirstChild == nil && hasAttr(n, "data-iframely-url") { // Only its script would have shown it.
		appendText(el, attr(el, "href"))
	}
	if name == "pre" && style.language != "" {
		labelCode(el, style.language)
	}
}

// labelCode moves the language of a pre to the code element inside it.
func labelCode(pre *html.Node, language string) {
	code := childNamed(pre, "code")
	if code == nil {
		code = newElement("code")
		moveChildren(code, pre)
		pre.AppendChild(code)
	}
	if languageOf(code) == "" {
		setAttr(code, "class", strings.TrimSpace(attr(code, "class")+" "+languagePrefix+language))
	}
}

// copyFrame keeps a known player, and turns any other frame into a link so that its address is not lost.
func (c cleaner) copyFrame(to, n *html.Node) {
	src := trimURL(attr(n, "src"))
	if player, ok := embedURL(src); ok {
		setAttr(n, "src", player)
		frame := newElement("iframe")
		c.copyAttrs(frame, n)
		to.AppendChild(frame)
		return
	}
	if host := hostOf(src); host != "" {
		c.log.add(RemovedEmbed, host)
	} else {
		c.log.add(RemovedElement, "iframe")
	}
	if mediaURL.MatchString(src) {
		link := newElement("a", "href", src)
		appendText(link, src)
		to.AppendChild(link)
	}
}
