package markup

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html"

	"example.com/redink/internal/platform/phrase"
)

// A heading of fewer characters fits on any line, and one of more is no heading.
const shortestPhrased, longestPhrased = 11, 400

// Phrases cuts a Japanese heading where it may break. It returns nil for a text that needs no help with that.
func Phrases(text, lang string) []string {
	length := utf8.RuneCountInString(text)
	if length < shortestPhrased || length > longestPhrased || !phrase.IsJapanese(text) &&
		(lang != "ja" || length == len(text)) {
		return nil
	}
	return phrase.Japanese.Split(text)
}

// markPhrases lets a Japanese heading break only between phrases. Few browsers find those themselves.
func markPhrases(heading *html.Node) {
	if Phrases(textOf(heading), "") == nil {
		return
	}
	setAttr(heading, "data-phrased", "")
	for _, n := range slices.Collect(heading.Descendants()) {
		if n.Type != html.TextNode || isInside(n, "math", "code", "ruby") {
			continue
		}
		phrases := phrase.Japanese.Split(n.Data)
		for _, words := range phrases[:len(phrases)-1] {
			n.Parent.InsertBefore(&html.Node{Type: html.TextNode, Data: words}, n)
			n.Parent.InsertBefore(newElement("wbr"), n)
		}
		n.Data = phrases[len(phrases)-1]
	}
}
