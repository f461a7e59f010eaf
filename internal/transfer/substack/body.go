package substack

import (
	"cmp"
	"encoding/json"
	"html"
	"slices"
	"strings"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

const (
	paywallClass = "paywall-jump"
	maxDepth     = 10
)

// attrs is what Substack keeps of a block for its own scripts.
type attrs struct {
	URL, Src, Title, Text, Name, Description, VideoID string
	Expression                                        string `json:"persistentExpression"`
	CanonicalURL                                      string `json:"canonical_url"`
	Gallery                                           struct {
		Caption string
		Images  []struct{ Src string }
	}
}

func body(text string) string { return foreign.Tidy(converted(foreign.Tokenize(text), 0)) }

func converted(tokens foreign.Tokens, depth int) string {
	return tokens.Rewrite(func(el foreign.Tokens) (string, bool) {
		if el.Get("class") == "" || depth > maxDepth {
			return "", false
		}
		return block(el, depth+1)
	})
}

// lostBlocks names the blocks that only Substack could fill, such as its own videos and polls.
func lostBlocks(text string) (names []string) {
	foreign.Tokenize(text).Rewrite(func(el foreign.Tokens) (string, bool) {
		name, _, _ := strings.Cut(el.Get("class"), " ")
		if name == "" || el.Get("data-attrs") == "" {
			return "", false
		}
		if _, isKnown := block(el, maxDepth); !isKnown && len(el) <= 2 && el[0].Is("div") && !slices.Contains(names, name) {
			names = append(names, name)
		}
		return "", true
	})
	return names
}

func attrsOf(el foreign.Tokens) (found attrs) {
	_ = json.Unmarshal([]byte(el.Get("data-attrs")), &found) // a field of another type is left out
	return found
}

func block(el foreign.Tokens, depth int) (string, bool) {
	t, given := el[0], attrsOf(el)
	switch page := cmp.Or(given.URL, given.CanonicalURL); {
	case t.Is("." + paywallClass):
		return markup.Divider, true
	case t.Is(".subscription-widget-wrap"), t.Is(".subscription-widget-wrap-editor"), strings.Contains(page, "%%"):
		return "", true // these led to Substack's own forms
	case t.Is(".captioned-image-container"), t.Is(".image-link"):
		image := el.Find("img")
		picture := foreign.Tag("img", "src", cmp.Or(attrsOf(image).Src, image.Get("src")), "alt", image.Get("alt"))
		return foreign.Figure(picture, el.Find("figcaption").Inner().HTML()), image != nil
	case len(given.Gallery.Images) > 0:
		var figures []string
		for _, image := range given.Gallery.Images {
			figures = append(figures, foreign.Figure(foreign.Tag("img", "src", image.Src), ""))
		}
		return foreign.Gallery(figures, "", html.EscapeString(given.Gallery.Caption)), true
	case t.Is(".youtube-wrap") && given.VideoID != "":
		return foreign.Embed("https://www.youtube.com/watch?v=" + given.VideoID), true
	case t.Is(".button-wrapper") && page != "":
		return foreign.LinkBlock("rd-button", page, given.Text, ""), true
	case given.Expression != "":
		return foreign.Wrap("p", foreign.Wrap("code", html.EscapeString(given.Expression), "class", "rd-math rd-display")),
			true
	case t.Is(".pullquote"):
		return foreign.Wrap("blockquote", converted(el.Inner(), depth), "class", "rd-pull"), true
	case t.Is(".footnote-anchor"):
		return foreign.Wrap("sup", el.HTML()), true
	case t.Is(".mention-wrap"):
		return html.EscapeString(given.Name), given.Name != ""
	case t.Is("div") && markup.IsEmbed(page):
		return foreign.Embed(page), true
	case t.Is("div") && page != "" && !t.Is(".tweet"):
		return foreign.LinkBlock("rd-card", page, given.Title, given.Description), true
	case t.Is("div") && page != "" && strings.TrimSpace(el.Text()) == "":
		return foreign.Embed(page), true
	}
	return "", false
}
