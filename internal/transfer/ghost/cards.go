package ghost

import (
	"cmp"
	"html"
	"strings"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

// card is the settings of a card, which both of Ghost's editors name alike.
type card map[string]any

func (c card) raw(key string) string {
	text, _ := c[key].(string)
	return text
}

func (c card) escaped(key string) string { return html.EscapeString(c.raw(key)) }

func (c card) part(key string) card {
	part, _ := c[key].(map[string]any)
	return part
}

func (c card) list(key string) []card {
	var cards []card
	items, _ := c[key].([]any)
	for _, item := range items {
		if part, ok := item.(map[string]any); ok {
			cards = append(cards, part)
		}
	}
	return cards
}

// isGated reports whether a visitor who was not signed in did not see the card.
func (c card) isGated(name string) bool {
	if name == "email" || name == "email-cta" {
		return true
	}
	visibility := c.part("visibility")
	if web := visibility.part("web"); web != nil {
		return web["nonMember"] != true
	}
	return visibility["showOnWeb"] == false || visibility["emailOnly"] == true
}

// card is the HTML of a card in an editor's document.
func (b *body) card(name string, c card) (string, error) {
	if c.isGated(name) && !b.keepsGated {
		b.hadGated = true
		return "", nil
	}
	if name == "markdown" || name == "card-markdown" {
		return markup.FromMarkdown(ownURL.Replace(c.raw("markdown")))
	}
	text, isKnown := c.html(name)
	if !isKnown {
		b.unknownCards[name] = true
	}
	return text, nil
}

func (c card) html(name string) (text string, isKnown bool) {
	caption := c.raw("caption")
	switch name {
	case "html":
		return c.raw("html"), true
	case "hr", "horizontalrule":
		return "<hr>", true
	case "paywall":
		return paywallMark, true
	case "signup":
		return "", true
	case "image":
		return foreign.Figure(foreign.Link(c.raw("href"), c.image("src")), caption, "class", widths[c.raw("cardWidth")]), true
	case "gallery":
		var figures []string
		for _, image := range c.list("images") {
			figures = append(figures, foreign.Figure(foreign.Link(image.raw("href"), image.image("src")), image.raw("caption")))
		}
		return foreign.Gallery(figures, "rd-wide", caption), true
	case "code", "codeblock":
		if c.raw("language") == "mermaid" {
			return foreign.Captioned(foreign.Wrap("pre", c.escaped("code"), "class", "rd-diagram"), caption), true
		}
		return foreign.Captioned(foreign.Code(c.raw("code"), c.raw("language")), caption), true
	case "embed":
		return foreign.Captioned(c.embed(), caption), true
	case "audio", "video":
		poster := ""
		if name == "video" {
			poster = cmp.Or(c.raw("customThumbnailSrc"), c.raw("thumbnailSrc"))
		}
		return foreign.Figure(foreign.Media(name, c.raw("src"), "poster", poster), cmp.Or(caption, c.escaped("title")),
			"class", widths[c.raw("cardWidth")]), true
	}
	return c.textHTML(name)
}

// embed keeps the HTML of anything but a player, since that of a post on a social site holds its words.
func (c card) embed() string {
	player := foreign.Tokenize(c.raw("html")).Find("iframe").Get("src")
	for _, rawURL := range []string{c.raw("url"), player} {
		if markup.PlayerOf(rawURL) != "" {
			return foreign.Embed(rawURL)
		}
	}
	return cmp.Or(c.raw("html"), foreign.Embed(c.raw("url")))
}

var (
	widths = map[string]string{"wide": "rd-wide", "full": "rd-full"}
	// callouts are ours for Ghost's colours. Any other is a note.
	callouts = map[string]string{
		"green": "rd-tip", "yellow": "rd-warning", "red": "rd-caution", "pink": "rd-important", "purple": "rd-important",
	}
)

// textHTML is the HTML of the cards that are mostly words.
func (c card) textHTML(name string) (text string, isKnown bool) {
	switch name {
	case "bookmark":
		page := c.part("metadata")
		link := foreign.LinkBlock("rd-card", cmp.Or(c.raw("url"), page.raw("url")), page.raw("title"),
			page.raw("description"))
		return foreign.Captioned(link, c.raw("caption")), true
	case "callout":
		words := strings.TrimSpace(c.raw("calloutText"))
		if rest, isParagraph := strings.CutPrefix(words, "<p>"); isParagraph {
			words = "<p>" + joined(" ", c.escaped("calloutEmoji"), rest)
		} else {
			words = foreign.Wrap("p", joined(" ", c.escaped("calloutEmoji"), words))
		}
		return foreign.Wrap("aside", words, "class", cmp.Or(callouts[c.raw("backgroundColor")], "rd-note")), true
	case "toggle":
		return foreign.Wrap("details", foreign.Wrap("summary", html.EscapeString(foreign.Plain(c.raw("heading"))))+
			c.raw("content")), true
	case "button":
		return foreign.LinkBlock("rd-button align-"+c.raw("alignment"), c.raw("buttonUrl"), c.raw("buttonText"), ""), true
	case "file":
		title := cmp.Or(c.raw("fileTitle"), c.raw("fileName"))
		return foreign.LinkBlock("rd-file", c.raw("src"), title, c.raw("fileCaption")), true
	case "header", "product", "call-to-action", "email", "email-cta":
		return c.banner(), true
	}
	// The words of a card of a later Ghost are likely to be under names in use.
	return c.banner(), false
}

func (c card) banner() string {
	return foreign.Figure(c.image("productImageSrc")+c.image("imageUrl")+c.image("backgroundImageSrc"), "") +
		foreign.Wrap("h2", c.raw("header")+c.raw("productTitle")) + foreign.Wrap("div", c.raw("sponsorLabel")) +
		foreign.Wrap("div", c.raw("subheader")+c.raw("productDescription")+c.raw("textValue")+c.raw("html")+
			c.escaped("text")) +
		foreign.LinkBlock("rd-button", c.raw("buttonUrl")+c.raw("productUrl"), c.raw("buttonText")+c.raw("productButton"), "")
}

func (c card) image(key string) string {
	if c.raw(key) == "" {
		return ""
	}
	return foreign.Tag("img", "src", c.raw(key), "alt", c.raw("alt"), "title", c.raw("title"))
}

func joined(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}
