package comment

import (
	"context"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
)

// writerName is the author's own name for the author, and otherwise the typed or the remembered one.
func (s *Service) writerName(ctx context.Context, viewer blog.Viewer, typed string) (string, error) {
	settings, err := s.Store.Settings(ctx)
	if err != nil || viewer.Can(blog.Moderate) {
		return settings.AuthorName, err
	}
	if viewer.UserID != 0 && blog.CleanLine(typed) == "" {
		user, err := s.Store.User(ctx, viewer.UserID)
		if err != nil && !blog.IsKind(err, blog.Missing) {
			return "", err
		}
		typed = user.Name
	}
	// Direction marks could show a name backwards.
	name, err := blog.RequiredLine("userName", strings.Map(dropDirectionMark, typed), blog.MaxName)
	if err == nil &&
		(posesAs(name, settings.AuthorName) || posesAs(name, settings.AuthorName+i18n.T(ctx, "comments.byAuthor"))) {
		err = blog.InvalidField("userName", "invalid.authorsName")
	}
	return name, err
}

func dropDirectionMark(r rune) rune {
	if unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}

// posesAs reports whether a name reads as the author's, alone or before a remark such as "(author)".
func posesAs(name, author string) bool {
	bare, _, _ := strings.Cut(strings.NewReplacer("[", "(", "【", "(").Replace(norm.NFKC.String(name)), "(")
	want := skeleton(author)
	return name == author || want != "" && (skeleton(name) == want || skeleton(bare) == want)
}

// lookAlikes maps Cyrillic and Greek letters, and digits, to the Latin letters that they pass for.
var lookAlikes = strings.NewReplacer(strings.Fields(`а a в b с c ԁ d е e н h һ h і l ј j к k м m о o р p ѕ s т t у y х x
	α a β b ε e η h ι l κ k μ m ν n ο o ρ p τ t υ y χ x ζ z 0 o 1 l i l ı l`)...)

// skeleton is what is left of a name without its case, accents, spaces, punctuation and invisible characters.
func skeleton(name string) string {
	const voicingMarks = "\u3099\u309A" // they make a different kana, not an accented one
	return lookAlikes.Replace(strings.Map(func(r rune) rune {
		isVisible := !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
		if (unicode.IsLetter(r) || unicode.IsNumber(r)) && isVisible || strings.ContainsRune(voicingMarks, r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name)))
}
