package foreign

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"
)

var (
	videoFile = regexp.MustCompile(`(?i)\.(?:mp4|m4v|webm|ogv|mov)(?:[?#]|$)`)
	audioFile = regexp.MustCompile(`(?i)\.(?:mp3|m4a|ogg|oga|wav|flac)(?:[?#]|$)`)
	imageFile = regexp.MustCompile(`(?i)\.(?:jpe?g|png|gif|webp|avif)(?:[?#]|$)`)
	startTime = regexp.MustCompile(`[?&](?:t|start)=(\d+)s?(?:&|$)`)

	// players turn the address of a page into that of its player, for hosts that an article may frame.
	players = []struct {
		page   *regexp.Regexp
		player string
	}{
		{page(`(?:youtu\.be/|youtube\.com/(?:watch\?(?:\S*&)?v=|shorts/|embed/|live/))([\w-]+)`),
			"https://www.youtube-nocookie.com/embed/$1"},
		{page(`vimeo\.com/(\d+)/?(?:[?#]|$)`), "https://player.vimeo.com/video/$1"},
		{page(`open\.spotify\.com/(track|album|playlist|episode|show)/(\w+)`), "https://open.spotify.com/embed/$1/$2"},
		{page(`nicovideo\.jp/watch/(\w+)`), "https://embed.nicovideo.jp/watch/$1"},
		{page(`bilibili\.com/video/(BV\w+)`), "https://player.bilibili.com/player.html?bvid=$1"},
	}
)

func page(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^https?://(?:www\.|m\.)?` + pattern)
}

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

// Embed shows what is at an address: in a player where there is one, and otherwise as a link.
func Embed(rawURL string) string {
	for _, p := range players {
		if match := p.page.FindStringSubmatchIndex(rawURL); match != nil {
			player := string(p.page.ExpandString(nil, p.player, rawURL, match))
			if start := startTime.FindStringSubmatch(rawURL); start != nil && strings.Contains(player, "youtube") {
				player += "?start=" + start[1]
			}
			return Tag("iframe", "src", player, "allowfullscreen", "allowfullscreen") + "</iframe>"
		}
	}
	switch {
	case videoFile.MatchString(rawURL):
		return Media("video", rawURL)
	case audioFile.MatchString(rawURL):
		return Media("audio", rawURL)
	}
	return Wrap("p", Link(rawURL, ""))
}
