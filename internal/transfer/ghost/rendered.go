package ghost

import (
	"cmp"
	"regexp"
	"strings"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

var (
	cardClass = regexp.MustCompile(`\bkg-([a-z]+)-card\b`)
	// Within a card these are icons, and the loaders of other sites' widgets.
	iconOrScript = foreign.Set("svg script")
)

// simplifyCards rewrites the cards that Ghost rendered, which need its style sheet and scripts to make sense.
func simplifyCards(tokens foreign.Tokens) string {
	var out strings.Builder
	readTo := 0 // A card within a card is not read again.
	for i := 0; i < len(tokens); i++ {
		el := tokens[i:].Element()
		match := cardClass.FindStringSubmatch(el.Get("class"))
		switch {
		case match != nil && i >= readTo && len(el) > 1:
			readTo = i + len(el)
			if c := readCard(match[1], el); c != nil {
				text, _ := c.html(match[1])
				out.WriteString(text)
				i = readTo - 1
				continue
			}
		case i < readTo && el[0].IsStart() && iconOrScript[el[0].Data]:
			i += len(el) - 1
			continue
		}
		out.WriteString(tokens[i].Raw)
	}
	return out.String()
}

// readCard recovers a card's settings from its HTML, or nothing where that HTML reads well as it is.
func readCard(name string, el foreign.Tokens) card {
	inner := func(selector string) string { return el.Find(selector).Inner().HTML() }
	text := func(selector string) string { return strings.TrimSpace(el.Find(selector).Text()) }
	rawURL := el.Find("a").Get("href")
	switch name {
	case "bookmark":
		page := map[string]any{
			"title": text(".kg-bookmark-title"), "description": text(".kg-bookmark-description"),
		}
		return card{"url": rawURL, "metadata": page, "caption": inner("figcaption")}
	case "callout":
		return card{
			"calloutEmoji": text(".kg-callout-emoji"), "backgroundColor": classAfter(el, "kg-callout-card-"),
			"calloutText": cmp.Or(inner(".kg-callout-text"), el.Inner().HTML()),
		}
	case "embed":
		if player := el.Find("iframe").Get("src"); markup.PlayerOf(player) != "" {
			return card{"url": player, "caption": inner("figcaption")}
		}
	case "toggle":
		return card{"heading": inner(".kg-toggle-heading-text"),
			"content": cmp.Or(inner(".kg-toggle-content"), el.Inner().HTML())}
	case "button":
		c := card{"buttonUrl": rawURL, "buttonText": strings.TrimSpace(el.Text())}
		if el[0].Is(".kg-align-center") {
			c["alignment"] = "center"
		}
		return c
	case "file":
		return card{"src": rawURL, "fileTitle": text(".kg-file-card-title"), "fileCaption": text(".kg-file-card-caption"),
			"fileName": text(".kg-file-card-filename")}
	case "audio", "video":
		return card{
			"src": cmp.Or(el.Find(name).Get("src"), el.Find("source").Get("src")), "title": text(".kg-audio-title"),
			"caption": inner("figcaption"), "cardWidth": classAfter(el, "kg-width-"),
			"thumbnailSrc": cmp.Or(el.Get("data-kg-custom-thumbnail"), el.Get("data-kg-thumbnail")),
		}
	case "gallery":
		var images []any
		for _, t := range el {
			if t.Is("img") {
				images = append(images, map[string]any{"src": t.Get("src"), "alt": t.Get("alt"), "title": t.Get("title")})
			}
		}
		return card{"images": images, "caption": inner("figcaption")}
	case "signup":
		return card{}
	}
	return nil
}

// classAfter is the rest of the element's class that begins with prefix.
func classAfter(el foreign.Tokens, prefix string) string {
	_, rest, _ := strings.Cut(el.Get("class"), prefix)
	name, _, _ := strings.Cut(rest, " ")
	return name
}
