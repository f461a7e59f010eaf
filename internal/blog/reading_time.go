package blog

import (
	"math"
	"unicode"

	"golang.org/x/text/width"
)

// Ordinary speeds of silent reading.
const (
	wordsPerMinute      = 230
	charactersPerMinute = 500
)

// ReadingMinutes estimates how long a text takes to read. Chinese and Japanese, which have no spaces, count by
// character.
func ReadingMinutes(text string) int {
	var words, characters float64
	inWord := false
	for _, r := range text {
		switch {
		case r > unicode.MaxLatin1 && !unicode.Is(unicode.Hangul, r) && isWide(r):
			characters, inWord = characters+1, false
		case unicode.IsSpace(r):
			inWord = false
		case !inWord:
			words, inWord = words+1, true
		}
	}
	return max(1, int(math.Round(words/wordsPerMinute+characters/charactersPerMinute)))
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
}
