package foreign

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	usefulClass = regexp.MustCompile(
		`^(?:(?:align-?|has-text-align-)(?:left|center|right|justify)|lang(?:uage)?-.+|footnotes|footnote-(?:back)?ref)$`)
	brushClass   = regexp.MustCompile(`\b(?:brush|lang):\s*([\w+#-]+)`)
	themeAttrs   = Set("srcset sizes loading decoding aria-hidden aria-describedby")
	languageData = Set("data-lang data-language")
)

// Tidy drops what served only the old blog's theme: comments, classes, data attributes and resized copies of images.
// It makes nothing safe; the sanitizer does that.
func Tidy(text string) string {
	var out strings.Builder
	for _, t := range Tokenize(text) {
		switch {
		case t.Type == html.CommentToken, t.Is("source") && t.Get("src") == "":
		case t.IsStart() && len(t.Attr) > 0:
			t.Attr = tidyAttrs(t)
			out.WriteString(t.String())
		default:
			out.WriteString(t.Raw)
		}
	}
	return strings.TrimSpace(out.String())
}

func tidyAttrs(t Token) []html.Attribute {
	var kept []html.Attribute
	src := t.Get("src")
	isLazy := t.Get("data-src") != "" && (src == "" || strings.HasPrefix(src, "data:"))
	for _, a := range t.Attr {
		switch {
		case a.Key == "class":
			if a.Val = tidyClasses(a.Val); a.Val == "" {
				continue
			}
		case isLazy && a.Key == "data-src":
			a.Key = "src"
		case isLazy && a.Key == "src", themeAttrs[a.Key], a.Key == "controls", strings.HasPrefix(a.Key, "data-") &&
			!languageData[a.Key]:
			continue
		}
		kept = append(kept, a)
	}
	if t.Is("video") || t.Is("audio") { // Nothing plays by itself here.
		kept = append(kept, html.Attribute{Key: "controls"})
	}
	return kept
}

func tidyClasses(classes string) string {
	if brush := brushClass.FindStringSubmatch(classes); brush != nil {
		return "language-" + brush[1]
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(classes),
		func(class string) bool { return !usefulClass.MatchString(class) }), " ")
}
