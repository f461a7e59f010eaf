package markup

import (
	"strings"

	"golang.org/x/net/html"
)

var (
	blockElements = setOf(`address article aside blockquote br caption center dd details dialog div dl dt fieldset
		figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol option p pre section
		summary table td th tr ul`)
	// unreadElements hold ruby readings, or text that shows only where the element itself cannot.
	unreadElements = setOf("audio iframe rp rt rtc video")
	// wordlessContent is worth showing even with no text.
	wordlessContent = setOf("audio hr iframe img table video")
)

// Text returns the words that a reader sees, on one line and without ruby readings.
// HTML that Sanitize would refuse has none.
func Text(html string) string {
	doc, err := parse(html)
	if err != nil {
		return ""
	}
	return textOf(doc.body)
}

// IsBlank tells whether html shows nothing: no text, image, embed, audio, video, table or rule.
func IsBlank(html string) bool {
	doc, err := parse(html)
	if err != nil {
		return false
	}
	const invisible = " \u200b\u200c\u200d\u2060"
	return !hasWordlessContent(doc.body) && strings.Trim(textOf(doc.body), invisible) == ""
}

func hasWordlessContent(body *html.Node) bool {
	for n := range body.Descendants() {
		if n.Type == html.ElementNode && wordlessContent[n.Data] {
			return true
		}
	}
	return false
}

func textOf(n *html.Node) string {
	var out strings.Builder
	writeText(&out, n)
	return strings.Join(strings.Fields(dropControls(out.String())), " ")
}

func writeText(out *strings.Builder, n *html.Node) {
	if n.Type == html.TextNode {
		out.WriteString(n.Data)
	}
	if n.Type != html.ElementNode || hiddenElements[n.Data] || unreadElements[n.Data] {
		return
	}
	if blockElements[n.Data] {
		out.WriteByte(' ')
		defer out.WriteByte(' ')
	}
	for child := range n.ChildNodes() {
		writeText(out, child)
	}
}
