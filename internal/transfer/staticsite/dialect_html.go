package staticsite

import (
	"regexp"
	"strings"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

var (
	emptyLines    = regexp.MustCompile(`\n(?:[ \t]*\n)+`)
	asksMarkdown  = regexp.MustCompile(`\smarkdown=["']?(?:1|block|span)["']?`)
	keepsItsLines = regexp.MustCompile(`(?i)<(?:pre|textarea)\b|\x1a`)
)

// markdownAfterHTML ends a block of HTML where its element ends, as Jekyll's renderers do. CommonMark ends it at the
// next blank line, whether that is sooner or later.
var markdownAfterHTML = rule{
	holding("<"),
	func(c *converter, text string, layout markup.Layout) string {
		editor, tokens, at := foreign.Edit(text), foreign.Tokenize(layout.WithIndented), 0
		for i := 0; i < len(tokens); {
			element := tokens[i : i+1]
			if tokens[i].IsStart() && startsLine(text, at) {
				element = tokens[i:].Element()
				end := at + element.Size()
				if rest := firstLine(text[end:]); strings.TrimSpace(rest) == "" {
					editor.Replace(at, end, c.wholeElement(element, text[at:end])+blankLineBefore(text[end+len(rest):], element))
				}
			}
			at, i = at+element.Size(), i+len(element)
		}
		return editor.String()
	},
}

func startsLine(text string, at int) bool {
	before := strings.TrimRight(text[max(0, at-4):at], " ")
	return strings.HasSuffix(before, "\n") || before == "" && at < 4
}

// blankLineBefore is needed after an element that CommonMark takes for the start of a block, if Markdown follows.
func blankLineBefore(rest string, element foreign.Tokens) string {
	next := strings.TrimSpace(firstLine(rest))
	isBlock := foreign.BlockElements[element[0].Data] || len(element) == 1 || strings.HasPrefix(element[1].Raw, "\n")
	if next == "" || next[0] == '<' || strings.HasPrefix(next, "{:") || !isBlock {
		return ""
	}
	return "\n"
}

func (c *converter) wholeElement(element foreign.Tokens, written string) string {
	opening := element[0].Raw
	isParsed := asksMarkdown.MatchString(opening) || c.site.config.get("kramdown/parseBlockHtml").isOn() &&
		(element[0].Is("div") || element[0].Is("details") || element[0].Is("blockquote"))
	switch {
	case len(element) == 1 || !foreign.BlockElements[element[0].Data]:
		return written
	case isParsed:
		closing := element[len(element)-1].Raw
		inner := strings.Replace(written[len(opening):len(written)-len(closing)], "</summary>\n", "</summary>\n\n", 1)
		return asksMarkdown.ReplaceAllString(opening, "") + "\n\n" + dedented(inner) + "\n\n" + closing
	case keepsItsLines.MatchString(element.HTML()) || asksMarkdown.MatchString(written):
		return written
	}
	return emptyLines.ReplaceAllString(written, "\n")
}
