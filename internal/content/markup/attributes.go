package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// quietAttrs go unreported: they change nothing that a reader sees, or Render sets them itself.
var quietAttrs = setOf(`allow contenteditable decoding fetchpriority frameborder loading mozallowfullscreen preload
	referrerpolicy sandbox scrolling spellcheck tabindex webkitallowfullscreen xmlns`)

// copyAttrs gives el the allowed attributes of from, and returns the look that they asked for.
func (c cleaner) copyAttrs(el, from *html.Node) look {
	l := look{el: el, from: from, log: c.log}
	if from.Data == "center" {
		l.align = "center"
	}
	for _, a := range from.Attr {
		value := dropControls(a.Val)
		switch {
		case a.Key == "style":
		case a.Key == "class":
			l.readClasses(value)
			setAttr(el, "class", "") // Holds its place among the attributes.
		case a.Key == "align" && l.setAlign(strings.ToLower(value)):
		case (a.Key == "data-language" || a.Key == "data-lang") && l.setLanguage(value):
		case a.Key == "name" && el.Data == "a" && !hasAttr(from, "id"):
			c.copyAttr(el, "id", value)
		default:
			c.copyAttr(el, a.Key, value)
		}
	}
	// A style comes last, as it outranks the attributes in a browser too.
	l.readStyle(dropControls(attr(from, "style")))
	l.writeClasses()
	switch el.Data {
	case "a":
		settleLink(el)
	case "input":
		setAttr(el, "disabled", "")
	}
	return l
}

func (c cleaner) copyAttr(el *html.Node, key, value string) {
	pattern, allowed := ruleFor(el.Data, key)
	switch {
	case !allowed:
		if !quietAttrs[key] {
			c.log.add(RemovedAttribute, key)
		}
		return
	case key == "srcset":
		if value = cleanSrcset(value, c.log); value == "" {
			return
		}
	case urlAttrs[key]:
		value = trimURL(value)
	case key == "width" || key == "height":
		value = wholePixels(value)
	}
	switch {
	case pattern == nil || pattern.MatchString(value):
		setAttr(el, key, value)
	case value == "" || isDefaultValue(key, value):
	case urlAttrs[key]:
		c.log.add(RemovedURL, schemeOf(value))
	default:
		c.log.add(RemovedAttribute, key)
	}
}

// isDefaultValue tells whether an attribute asks for what the page does anyway.
func isDefaultValue(key, value string) bool {
	switch key {
	case "target":
		return value == "_self"
	case "width", "height":
		return value == "100%" || value == "auto"
	}
	return false
}

// settleLink keeps the known rel values, and keeps a new tab from reaching back to the article.
func settleLink(link *html.Node) {
	var rels []string
	if hasAttr(link, "href") {
		rels = slices.DeleteFunc(strings.Fields(strings.ToLower(attr(link, "rel"))), func(rel string) bool {
			return !allowedRels[rel]
		})
	} else {
		deleteAttr(link, "target")
	}
	if hasAttr(link, "target") && !slices.Contains(rels, "noopener") {
		rels = append(rels, "noopener")
	}
	setWords(link, "rel", rels)
}

// setWords sets an attribute that is a list of words, or removes it if there are none.
func setWords(n *html.Node, key string, words []string) {
	if len(words) == 0 {
		deleteAttr(n, key)
		return
	}
	setAttr(n, key, strings.Join(words, " "))
}
