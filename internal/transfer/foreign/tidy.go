package foreign

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

var (
	usefulClass = regexp.MustCompile(
		`^(?:(?:align-?|has-text-align-)(?:left|center|right|justify)|lang(?:uage)?-.+|footnotes|footnote-(?:back)?ref|` +
			`(?:rd|custom)-.+)$`)
	brushClass = regexp.MustCompile(`\b(?:brush|lang):\s*([\w+#-]+)`)
	themeAttrs = Set("srcset sizes loading decoding aria-hidden aria-describedby")
	codeData   = Set("data-lang data-language data-marked data-first-line")
	// equivalentClasses are ours for those of WordPress, Ghost and Mermaid, by element and class.
	equivalentClasses = map[string]string{
		"figure.alignwide": "rd-wide", "figure.kg-width-wide": "rd-wide", "figure.alignfull": "rd-full",
		"figure.kg-width-full": "rd-full", "blockquote.kg-blockquote-alt": "rd-pull",
		"blockquote.wp-block-pullquote": "rd-pull", "blockquote.is-style-large": "rd-pull", "pre.mermaid": "rd-diagram",
	}
)

// Tidy drops what served only the old blog's theme: comments, classes, data attributes and resized copies of images.
// Embeds are saved first, since they live on those. It makes nothing safe; the sanitizer does that.
func Tidy(text string) string {
	var out strings.Builder
	for _, t := range Tokenize(Embeds(text, text, "")) {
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
			if a.Val = tidyClasses(t.Data, a.Val); a.Val == "" {
				continue
			}
		case isLazy && a.Key == "data-src":
			a.Key = "src"
		case isLazy && a.Key == "src", themeAttrs[a.Key], a.Key == "controls", strings.HasPrefix(a.Key, "data-") &&
			!codeData[a.Key]:
			continue
		}
		kept = append(kept, a)
	}
	if t.Is("video") || t.Is("audio") { // Nothing plays by itself here.
		kept = append(kept, html.Attribute{Key: "controls"})
	}
	return kept
}

func tidyClasses(element, classes string) string {
	if brush := brushClass.FindStringSubmatch(classes); brush != nil {
		return "language-" + brush[1]
	}
	var kept []string
	for class := range strings.FieldsSeq(classes) {
		if class = cmp.Or(equivalentClasses[element+"."+class], class); usefulClass.MatchString(class) {
			kept = append(kept, class)
		}
	}
	return strings.Join(kept, " ")
}
