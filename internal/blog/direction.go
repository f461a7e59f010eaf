package blog

import (
	"cmp"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// HasRightToLeft reports a text with a character of Arabic, Hebrew or another script that is written from the right.
func HasRightToLeft(text string) bool {
	for _, r := range text {
		if r >= firstRightToLeft && isRightToLeft(r) {
			return true
		}
	}
	return false
}

const firstRightToLeft = '\u0590'

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// Direction is the dir attribute for a text: that of most of its words. A browser's "auto" goes by the first
// letter alone, and so turns an Arabic sentence around that opens with a product's name.
func Direction(text string) string {
	if !HasRightToLeft(text) {
		return "ltr"
	}
	lead, opening, inWord := 0, 0, false
	for _, r := range text {
		if unicode.IsLetter(r) && (!inWord || isWide(r)) {
			step := -1
			if isRightToLeft(r) {
				step = 1
			}
			lead, opening, inWord = lead+step, cmp.Or(opening, step), true
		}
		inWord = inWord && !unicode.IsSpace(r)
	}
	if cmp.Or(lead, opening) > 0 {
		return "rtl"
	}
	return "ltr"
}
