package blog

import (
	"encoding/hex"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// titleSlugLength keeps an address made from a long title readable.
const titleSlugLength = 80

// Slugify keeps the letters and digits of any script, in lower case, with hyphens between words.
// The result is empty for text such as "🍣🍵".
func Slugify(text string) string {
	// Folding can lengthen text, and a stored slug must be possible to save again.
	slug := []rune(hyphenate(text, isWordRune))
	return strings.TrimRight(string(slug[:min(len(slug), MaxSlug)]), "-")
}

// TitleSlug is the slug that an article gets when its author names none.
func TitleSlug(title string) string {
	return strings.TrimRight(Truncate(Slugify(title), titleSlugLength), "-")
}

var tagSymbols = strings.NewReplacer("#", " sharp ", "+", " plus ", "&", " and ")

// TagSlug is a tag's identity: names with one slug, such as "Go" and "go", are one tag.
// It is never empty for a name that is not, and it tells C, C# and C++ apart.
func TagSlug(name string) string {
	spelled := tagSymbols.Replace(norm.NFKC.String(name))
	if rest, found := strings.CutPrefix(spelled, "."); found {
		spelled = "dot " + rest
	}
	slug := hyphenate(spelled, func(r rune) bool { return isWordRune(r) || unicode.Is(unicode.So, r) })
	if slug == "" {
		return hex.EncodeToString([]byte(name))
	}
	return slug
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func hyphenate(text string, keep func(rune) bool) string {
	var slug strings.Builder
	inWord := false
	for _, r := range strings.ToLower(norm.NFKC.String(text)) {
		switch {
		case r == '\'' || r == '’' || unicode.Is(unicode.Variation_Selector, r):
		case keep(r) || inWord && unicode.IsMark(r):
			if !inWord && slug.Len() > 0 {
				slug.WriteByte('-')
			}
			slug.WriteRune(r)
			inWord = true
		default:
			inWord = false
		}
	}
	return slug.String()
}
