package blog

import (
	"cmp"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// IsRightToLeft reports a character of Arabic, Hebrew or another script that is written from the right.
func IsRightToLeft(r rune) bool {
	if r < '\u0590' {
		return false
	}
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// Direction is the dir attribute for a text: that of most of its words. A browser's "auto" goes by the first
// letter alone, and so turns an Arabic sentence around that opens with a product's name.
func Direction(text string) string {
	lead, opening, inWord := 0, 0, false
	for _, r := range text {
		if unicode.IsLetter(r) && (!inWord || isWide(r)) {
			step := -1
			if IsRightToLeft(r) {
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
