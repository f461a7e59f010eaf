package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// optionalMarks are those that writers put or leave out at will: accents, and the vowel points of Hebrew, Arabic and
// Syriac. The rest spell other words, as the voicing of kana and the vowels and tones of Indic scripts and Thai do.
var optionalMarks = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x036F, Stride: 1}, // accents
	{Lo: 0x0483, Hi: 0x08FF, Stride: 1}, // from Cyrillic to the end of Arabic
	{Lo: 0x093C, Hi: 0x093C, Stride: 1}, // the dot of loan words in Devanagari
	{Lo: 0x1AB0, Hi: 0x1AFF, Stride: 1},
	{Lo: 0x1DC0, Hi: 0x1DFF, Stride: 1},
	{Lo: 0x20D0, Hi: 0x20FF, Stride: 1},
	{Lo: 0xFE20, Hi: 0xFE2F, Stride: 1},
}}

// distinctLetters look accented, but nobody types them without the mark: мой and мои are different words.
const distinctLetters = "йїўѓќ"

// plainLetters spells the letters that Unicode does not split into a base and a mark.
var plainLetters = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'đ': "d", 'ð': "d", 'ł': "l", 'ħ': "h", 'þ': "th",
	'ٱ': "ا",
	'ة': "ه",
	'ى': "ي",
}

// fold spells a letter in lower case and without optional marks.
func fold(r rune) string {
	r = unicode.ToLower(unicode.ToUpper(r)) // by way of upper case, ς becomes σ
	letter := string(r)
	if parts := norm.NFD.PropertiesString(letter).Decomposition(); parts != nil {
		mark, _ := utf8.DecodeLastRune(parts)
		if unicode.Is(optionalMarks, mark) && !strings.ContainsRune(distinctLetters, r) {
			r, _ = utf8.DecodeRune(parts)
			letter = string(r)
		}
	}
	if plain, found := plainLetters[r]; found {
		return plain
	}
	return letter
}

// isIgnorable reports a character that neither spells nor breaks a word, such as the line that stretches Arabic.
func isIgnorable(r rune) bool {
	return r == '\u00ad' || r == '\u200d' || r == '\u2060' || r == 'ـ' || unicode.Is(unicode.Variation_Selector, r) ||
		unicode.Is(optionalMarks, r) && unicode.IsMark(r)
}
