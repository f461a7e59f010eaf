package blog

import (
	"net/mail"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Limits on input, in characters unless the name says otherwise.
const (
	MaxTitle       = 300
	MaxBodyBytes   = 2 << 20
	MaxComment     = 10_000
	MaxName        = 80
	MaxEmail       = 254
	MaxTags        = 100
	MaxTag         = 80
	MaxSlug        = 200
	MaxDescription = 1000
	MaxURL         = 2000
	MaxQuery       = 200
	MaxRequestID   = 200
	MinPassword    = 10
	MaxPassword    = 1000
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// CleanText drops control characters from multi-line text and ends its lines with \n.
func CleanText(text string) string {
	return strings.Map(func(r rune) rune {
		isNoise := unicode.IsControl(r) || r == '\uFEFF' || r == '\uFFFE' || r == '\uFFFF'
		if isNoise && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, lineEnds.Replace(text))
}

var lineBreakers = strings.NewReplacer("\n", " ", "\t", " ", "\u2028", " ", "\u2029", " ")

// CleanLine makes text one trimmed line without control characters.
func CleanLine(text string) string {
	return strings.TrimSpace(lineBreakers.Replace(CleanText(text)))
}

// CheckLength refuses a value of more than limit characters.
func CheckLength(field, value string, limit int) error {
	if length := utf8.RuneCountInString(value); length > limit {
		return InvalidField(field, "invalid.tooLong", "Limit", limit, "Length", length)
	}
	return nil
}

// OptionalLine cleans a one-line input and checks its length.
func OptionalLine(field, value string, limit int) (string, error) {
	value = CleanLine(value)
	return value, CheckLength(field, value, limit)
}

// RequiredLine is OptionalLine for an input that must not be empty.
func RequiredLine(field, value string, limit int) (string, error) {
	value, err := OptionalLine(field, value, limit)
	if err == nil && value == "" {
		err = InvalidField(field, "invalid.required")
	}
	return value, err
}

// FoldEmail gives every way of typing an address, full-width included, one spelling.
func FoldEmail(typed string) string {
	return strings.ToLower(CleanLine(norm.NFKC.String(typed)))
}

// ParseEmail returns the folded address, or an error for field.
func ParseEmail(field, typed string) (string, error) {
	folded, err := RequiredLine(field, FoldEmail(typed), MaxEmail)
	if err != nil {
		return "", err
	}
	if address, err := mail.ParseAddress(folded); err != nil || address.Address != folded {
		return "", InvalidField(field, "invalid.email")
	}
	return folded, nil
}

// longestCharacter bounds, in bytes, a character made of endless combining marks.
const longestCharacter = 40

// Truncate returns the first limit characters of text as a reader counts them, so no emoji is cut.
func Truncate(text string, limit int) string {
	end, state := 0, -1
	for count := 0; count < limit && end < len(text); count++ {
		var character string
		character, _, _, state = uniseg.FirstGraphemeClusterInString(text[end:], state)
		if end+len(character) > limit*longestCharacter {
			break
		}
		end += len(character)
	}
	return text[:end]
}

// Excerpt shortens text to about limit columns, where a CJK character takes two, and marks a cut with an ellipsis.
func Excerpt(text string, limit int) string {
	head := Truncate(text, limit)
	end, width, state := 0, 0, -1
	for end < len(head) {
		var piece string
		piece, _, _, state = uniseg.FirstLineSegmentInString(head[end:], state)
		width += uniseg.StringWidth(piece)
		cutShort := end+len(piece) == len(head) && len(head) < len(text)
		if (width > limit || cutShort) && end > 0 {
			break
		}
		end += len(piece)
	}
	if end == len(text) {
		return text
	}
	return strings.TrimRight(head[:end], " ,;:.、。") + "…"
}
