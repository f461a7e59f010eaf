package foreign

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/content/markup"
)

var (
	videoFile = regexp.MustCompile(`(?i)\.(?:mp4|m4v|webm|ogv|mov)(?:[?#]|$)`)
	audioFile = regexp.MustCompile(`(?i)\.(?:mp3|m4a|ogg|oga|wav|flac)(?:[?#]|$)`)
	imageFile = regexp.MustCompile(`(?i)\.(?:jpe?g|png|gif|webp|avif)(?:[?#]|$)`)
	// youTubePlayer and vimeoPlayer cannot be opened outside a frame, so their pages are linked instead.
	youTubePlayer = regexp.MustCompile(`^https://www\.youtube(?:-nocookie)?\.com/embed/([\w-]{11})(?:\?(.*))?$`)
	vimeoPlayer   = regexp.MustCompile(`^https://player\.vimeo\.com/video/(\d+)(?:\?(?:h=(\w+))?.*)?$`)
)

// Tag is a start tag. Its attributes come as key, value, key, value; empty ones are left out.
func Tag(name string, attrs ...string) string {
	var out strings.Builder
	for pair := range slices.Chunk(attrs, 2) {
		if pair[1] != "" {
			out.WriteString(" " + pair[0] + `="` + html.EscapeString(pair[1]) + `"`)
		}
	}
	return "<" + name + out.String() + ">"
}

// Wrap puts HTML in an element, unless there is none.
func Wrap(name, inner string, attrs ...string) string {
	if strings.TrimSpace(inner) == "" {
		return ""
	}
	return Tag(name, attrs...) + inner + "</" + name + ">"
}

// Link links a label of HTML, or failing that the address itself.
func Link(rawURL, label string) string {
	if rawURL == "" {
		return label
	}
	return Wrap("a", cmp.Or(strings.TrimSpace(label), html.EscapeString(rawURL)), "href", rawURL)
}

// Figure sets HTML apart, with its caption if it has one.
func Figure(content, caption string, attrs ...string) string {
	return Wrap("figure", content+Wrap("figcaption", strings.TrimSpace(caption)), attrs...)
}

// Code is a block of code.
func Code(code, language string) string {
	if language != "" {
		language = "language-" + strings.ToLower(language)
	}
	return "<pre>" + Tag("code", "class", language) + html.EscapeString(code) + "</code></pre>"
}

// Media is an audio or a video element.
func Media(kind, rawURL string, attrs ...string) string {
	return Tag(kind, append([]string{"src", rawURL, "controls", "controls"}, attrs...)...) + "</" + kind + ">"
}

// IsImage reports whether an address names an image file.
func IsImage(rawURL string) bool { return imageFile.MatchString(rawURL) }

// Embed shows what is at an address: in a player where there is one, and otherwise as a card.
func Embed(rawURL string) string {
	switch {
	case markup.IsEmbed(rawURL):
		rawURL = youTubePlayer.ReplaceAllString(rawURL, "https://www.youtube.com/watch?v=$1&$2")
		rawURL = strings.TrimRight(vimeoPlayer.ReplaceAllString(rawURL, "https://vimeo.com/$1/$2"), "&/")
		return LinkBlock("rd-embed", rawURL, "", "")
	case videoFile.MatchString(rawURL):
		return Media("video", rawURL)
	case audioFile.MatchString(rawURL):
		return Media("audio", rawURL)
	}
	return LinkBlock("rd-card", rawURL, "", "")
}

// LinkBlock is a card, an embed, a download or a button. Its title and description are text, and may be empty.
func LinkBlock(classes, rawURL, title, description string) string {
	if rawURL == "" {
		return Wrap("p", html.EscapeString(strings.TrimSpace(title+" "+description)))
	}
	link := Wrap("a", html.EscapeString(cmp.Or(strings.TrimSpace(title), rawURL)), "href", rawURL, "title", description)
	return Wrap("p", link, "class", classes)
}

// Captioned gives a block its caption, if it has one.
func Captioned(block, caption string) string {
	if strings.TrimSpace(caption) == "" {
		return block
	}
	return Figure(block, caption)
}

// Gallery lays out figures of pictures. The width is a class, or empty.
func Gallery(figures []string, width, caption string) string {
	if len(figures) < 2 {
		return Captioned(strings.Join(figures, ""), caption)
	}
	return Captioned(Wrap("div", strings.Join(figures, ""), "class", strings.TrimSpace("rd-gallery "+width)), caption)
}

// Formula is TeX within a line.
func Formula(source string) string {
	return Wrap("code", html.EscapeString(strings.TrimSpace(source)), "class", "rd-math")
}
