package staticsite

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

var (
	notInGitHubID   = regexp.MustCompile(`[^\pL\p{Nd}_ \t-]`)
	notInGFMID      = regexp.MustCompile(`[^\pL\pM\p{Nd}\p{Pc} \t-]`)
	notInKramdownID = regexp.MustCompile(`^[^a-zA-Z]+|[^a-zA-Z0-9 -]`)
	notLetters      = regexp.MustCompile(`[^\pL\pN]+`)
	notASCII        = regexp.MustCompile(`[^\x00-\x7f]`)
	plainID         = regexp.MustCompile(`^[\pL\pN_-]+$`)
	typedDashes     = strings.NewReplacer("---", "—", "--", "–", "...", "…")
	spaces          = strings.NewReplacer(" ", "-", "\t", "-")
)

// headingIDs gives a heading the id that the generator made, where this blog would make another.
var headingIDs = rule{
	holding("# ", "\n=", "\n--"),
	func(c *converter, text string, layout markup.Layout) string {
		editor, uses := foreign.Edit(text), map[string]int{}
		for _, heading := range layout.Headings {
			if heading.OwnID != "" {
				continue
			}
			id := c.site.headingID(heading.Words)
			if uses[id]++; uses[id] > 1 {
				id += "-" + strconv.Itoa(uses[id]-1)
			}
			switch {
			case id == heading.UsualID || id == "" || strings.ContainsAny(id, "\"\\\u3000"):
			case plainID.MatchString(id):
				editor.Replace(heading.LineEnd, heading.LineEnd, " {#"+id+"}")
			default:
				editor.Replace(heading.LineEnd, heading.LineEnd, ` {id="`+id+`"}`)
			}
		}
		return editor.String()
	},
}

func (s *site) headingID(words string) string {
	lower := strings.ToLower(words)
	switch s.generator {
	case hexo:
		return s.hexoCase(hexoSlug(s.smartypants(words)), "marked/modifyAnchors")
	case zenn:
		return strings.Join(strings.Fields(lower), "-")
	case qiita:
		return spaces.Replace(notInGFMID.ReplaceAllString(lower, ""))
	case jekyll:
		if s.hasPlainKramdown() {
			return cmp.Or(spaces.Replace(notInKramdownID.ReplaceAllString(lower, "")), "section")
		}
		return spaces.Replace(notInGFMID.ReplaceAllString(typedDashes.Replace(lower), ""))
	}
	switch s.config.str("markup/goldmark/parser/autoIDType", "markup/goldmark/parser/autoHeadingIDType") {
	case "blackfriday":
		return strings.Trim(notLetters.ReplaceAllString(lower, "-"), "-")
	case "github-ascii":
		lower = notASCII.ReplaceAllString(withoutAccents(lower), "")
	}
	if !s.config.get("markup/goldmark/extensions/typographer/disable").isOn() {
		lower = typedDashes.Replace(lower)
	}
	return cmp.Or(spaces.Replace(notInGitHubID.ReplaceAllString(lower, "")), "heading")
}

var openingQuote = regexp.MustCompile(`(?:^|[\s(\[{])["']`)

// smartypants curls quotes as Hexo's renderer does before it makes an id.
func (s *site) smartypants(words string) string {
	if s.config.get("marked/smartypants").isOff() {
		return words
	}
	words = openingQuote.ReplaceAllStringFunc(words, strings.NewReplacer(`"`, "“", "'", "‘").Replace)
	return typedDashes.Replace(strings.NewReplacer(`"`, "”", "'", "’").Replace(words))
}

// hexoCase follows a setting in which 1 means lower case and 2 upper case.
func (s *site) hexoCase(text, setting string) string {
	switch s.config.str(setting) {
	case "1":
		return strings.ToLower(text)
	case "2":
		return strings.ToUpper(text)
	}
	return text
}

// withoutAccents also takes the voicing marks off kana, as Hugo does.
func withoutAccents(text string) string {
	return withoutMarks(text, runes.In(unicode.Mn))
}

func withoutLatinAccents(text string) string {
	return withoutMarks(text, runes.Predicate(func(r rune) bool { return r >= 0x300 && r < 0x370 }))
}

func withoutMarks(text string, marks runes.Set) string {
	text, _, _ = transform.String(transform.Chain(norm.NFD, runes.Remove(marks), norm.NFC), text) // none of them fails
	return text
}
