package wordpress

import (
	"cmp"
	"slices"
	"strings"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

// caption reads both forms: the words in an attribute, and since WordPress 3.4 after the image.
func caption(attrs map[string]string, inner string) string {
	tokens := foreign.Tokenize(strings.TrimSpace(inner))
	picture, words := tokens, attrs["caption"]
	if at := slices.IndexFunc(tokens, func(t foreign.Token) bool { return t.Is("img") }); words == "" && at >= 0 {
		picture = tokens[:max(at+1, len(tokens.Element()))]
		words = tokens[len(picture):].HTML()
	}
	return foreign.Figure(picture.HTML(), words, "class", attrs["align"])
}

func (b *body) gallery(attrs map[string]string) string {
	images := b.site.galleries[cmp.Or(word(attrs["id"]), b.item.ID)]
	isSeparator := func(r rune) bool { return r == ',' || r == ' ' }
	if ids := strings.FieldsFunc(cmp.Or(attrs["ids"], attrs["include"]), isSeparator); len(ids) > 0 {
		images = nil
		for _, id := range ids {
			images = append(images, b.site.attachments[word(id)])
		}
	}
	excluded := map[*attachment]bool{}
	for _, id := range strings.FieldsFunc(attrs["exclude"], isSeparator) {
		excluded[b.site.attachments[word(id)]] = true
	}
	var figures []string
	for _, image := range images {
		if image == nil {
			b.lacksImages = true
			continue
		}
		figure := foreign.Figure(foreign.Tag("img", "src", image.rawURL, "alt", image.alt), image.caption)
		if !b.insert(len(figure)) {
			b.lacksImages = true
			break
		}
		if !excluded[image] {
			figures = append(figures, figure)
		}
	}
	b.lacksImages = b.lacksImages || len(figures) == 0
	return foreign.Gallery(figures, "", "")
}

// media is the player of a shortcode, whose address may be an attribute, a bare argument or its content.
func media(code shortcode, attrs map[string]string, inner string) string {
	rawURL := cmp.Or(attrs["src"], attrs["url"], attrs["mp4"], attrs["m4v"], attrs["webm"], attrs["ogv"], attrs["mp3"],
		attrs["m4a"], attrs["ogg"], attrs["wav"])
	if rawURL == "" {
		rawURL = unescapeCode.Replace(anyURL.FindString(code.args))
	}
	if content := strings.TrimSpace(inner); rawURL == "" && bareURL.MatchString(content) {
		rawURL, inner = unescapeCode.Replace(content), ""
	}
	if rawURL == "" {
		return ""
	}
	player := foreign.Embed(rawURL)
	if (code.name == "audio" || code.name == "video") && !markup.IsEmbed(rawURL) {
		player = foreign.Media(code.name, rawURL, "poster", attrs["poster"])
	}
	return "\n\n" + player + "\n\n" + inner
}
