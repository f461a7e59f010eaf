package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// analyzerVersion must rise with any change to what is indexed, so that old indexes are rebuilt.
const analyzerVersion = 2

// maxTermBytes is where a long word is cut, in documents and queries alike.
const maxTermBytes = 64

// token is a word, or one character of a script that is written without spaces. A run of such
// characters is searched by the positions of its characters, which finds any part of it.
// Words are indexed unstemmed, so that a half-typed one is still a prefix of its term.
type token struct {
	term       []byte // folded; valid only during the call that receives it
	start, end int    // bytes of the original text
	position   int    // from 1; skips one where punctuation or a space breaks a run
	unspaced   bool
}

// tokenize passes each token of text to emit, in order.
func tokenize(text string, emit func(token)) {
	s := scanner{text: text, emit: emit}
	s.term = make([]byte, 0, maxTermBytes+utf8.UTFMax)
	for at := 0; at < len(text); {
		if size := plainLetterBytes(text[at:]); size > 0 {
			s.addPlainLetters(at, at+size)
			at += size
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if standsAlone(r) && !mayCombine(text[at+size:]) {
			s.add(r, at, at+size)
		} else {
			// Normalizing one character at a time keeps the offsets of the original.
			size = max(size, norm.NFKC.NextBoundaryInString(text[at:], true))
			for _, r := range norm.NFKC.String(text[at : at+size]) {
				s.add(r, at, at+size)
			}
		}
		at = max(at+size, s.end)
	}
	s.flush()
}

// plainLetterBytes counts the ASCII letters and digits with which text begins, but for a last that a mark may follow.
func plainLetterBytes(text string) (size int) {
	for size < len(text) && isASCIIWord(rune(text[size])) {
		size++
	}
	if size > 0 && mayCombine(text[size:]) {
		size--
	}
	return size
}

// standsAlone reports that r needs no normalizing. ™ would become letters of the word before it.
func standsAlone(r rune) bool {
	return r < utf8.RuneSelf || isKanaOrHan(r) || r == '™' || r == utf8.RuneError
}

func mayCombine(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return !standsAlone(r)
}

// isKanaOrHan covers the everyday characters of Japanese and Chinese without a table look-up.
func isKanaOrHan(r rune) bool {
	return r >= 0x4E00 && r <= 0x9FFF || r >= 'ぁ' && r <= 'ゖ' || r >= 'ァ' && r <= 'ヺ'
}

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func isUnspaced(r rune) bool {
	return isKanaOrHan(r) || r == 'ー' || r == '〆' || r == '〇' ||
		r >= 0x0E00 && unicode.IsLetter(r) && unicode.In(r, unspacedScripts...)
}

func isASCIIWord(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

// scanner gathers normalized characters into tokens. Its token is open while term is not empty.
type scanner struct {
	token
	text string
	emit func(token)
}

func (s *scanner) add(r rune, start, end int) {
	switch {
	case isASCIIWord(r):
		s.extend(false, start, end)
		s.write(r | 0x20) // lowers a letter and leaves a digit
	case r < utf8.RuneSelf || r == '’':
		s.addSuffix(start)
		s.flush()
	case isUnspaced(r):
		s.extend(true, start, end)
		s.write(r)
	case isIgnorable(r):
		if len(s.term) > 0 {
			s.end = end
		}
	case unicode.IsLetter(r) || unicode.IsNumber(r):
		s.extend(false, start, end)
		for _, plain := range fold(r) {
			s.write(plain)
		}
	case unicode.IsMark(r) && len(s.term) > 0:
		s.end = end
		s.write(r)
	default:
		s.flush()
	}
}

// addPlainLetters is add for a whole run, which is most of an English text.
func (s *scanner) addPlainLetters(start, end int) {
	s.extend(false, start, end)
	for i := start; i < end && len(s.term) < maxTermBytes; i++ {
		s.term = append(s.term, s.text[i]|0x20)
	}
}

// extend makes the open token reach end, first opening a new one unless a word goes on.
func (s *scanner) extend(unspaced bool, start, end int) {
	if open := len(s.term) > 0; !open || unspaced || s.unspaced {
		s.flush()
		s.position++
		if !open && unspaced && s.unspaced {
			s.position++
		}
		s.start, s.unspaced = start, unspaced
	}
	s.end = end
}

func (s *scanner) write(r rune) {
	if len(s.term) < maxTermBytes {
		s.term = utf8.AppendRune(s.term, r)
	}
}

// suffixes are the endings that belong to the word before them, and what each adds to its term.
var suffixes = []struct{ written, term string }{
	{"'s", ""}, {"’s", ""}, {"'S", ""}, {"’S", ""},
	{"#", "#"}, {"＃", "#"}, {"++", "++"}, {"＋＋", "++"},
}

// addSuffix takes in a possessive, or the signs that make C into C# or C++.
func (s *scanner) addSuffix(at int) {
	if len(s.term) == 0 || s.unspaced || s.text[at] == ' ' {
		return
	}
	oneLetter := len(s.term) == 1 && s.term[0] >= 'a'
	for _, suffix := range suffixes {
		rest, found := strings.CutPrefix(s.text[at:], suffix.written)
		if !found || suffix.term != "" && !oneLetter {
			continue
		}
		if next, _ := utf8.DecodeRuneInString(rest); !unicode.IsLetter(next) || isUnspaced(next) {
			s.term, s.end = append(s.term, suffix.term...), at+len(suffix.written)
		}
		return
	}
}

func (s *scanner) flush() {
	if len(s.term) > 0 {
		s.emit(s.token)
		s.term = s.term[:0]
	}
}
