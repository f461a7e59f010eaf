package foreign

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// maxCommentDepth is how deep formatting is followed; below it only the words are kept.
const maxCommentDepth = 20

var (
	linkable   = regexp.MustCompile(`^(?i:https?)://[^\s<>"]+$`)
	hasLetter  = regexp.MustCompile(`\pL`)
	wordStart  = regexp.MustCompile(`^\w`)
	emptyLines = regexp.MustCompile(`\n(?:[ \t]*\n){2,}`)
	linkMarks  = strings.NewReplacer("(", "%28", ")", "%29")
)

// CommentText turns a comment's HTML into this blog's light formatting.
func CommentText(content string) string { return lightBlock(Tokenize(content), 0) }

func lightBlock(tokens Tokens, depth int) string {
	parts := strings.Split(light(tokens, depth), "```")
	for i := 0; i < len(parts); i += 2 { // Blank lines within code are the writer's.
		parts[i] = emptyLines.ReplaceAllString(parts[i], "\n\n")
	}
	return strings.TrimSpace(strings.Join(parts, "```"))
}

func light(tokens Tokens, depth int) string {
	if depth > maxCommentDepth {
		return tokens.Text()
	}
	var out strings.Builder
	afterBreak := false
	for len(tokens) > 0 {
		el := tokens.Element()
		tokens = tokens[len(el):]
		switch t := el[0]; {
		case t.Type == html.TextToken && afterBreak:
			out.WriteString(strings.TrimPrefix(t.Data, "\n"))
		case t.Type == html.TextToken:
			out.WriteString(t.Data)
		case t.Type != html.CommentToken && t.DataAtom == 0: // No tag, but words such as List<T>.
			out.WriteString(t.Raw + light(el[1:], depth+1))
		case t.IsStart():
			around := neighbours{before: out.String()[max(0, out.Len()-1):], after: tokens[:min(1, len(tokens))].Text()}
			out.WriteString(lightElement(el, depth+1, around))
		}
		afterBreak = el[0].Is("br") || el[0].Is("li")
	}
	return out.String()
}

func lightElement(el Tokens, depth int, around neighbours) string {
	switch name := el[0].Data; name {
	case "br":
		return "\n"
	case "script", "style":
		return ""
	case "pre", "code", "tt", "kbd":
		code := strings.Trim(el.Text(), "\n")
		if name == "pre" || strings.ContainsAny(code, "\n`") {
			return "\n```\n" + code + "\n```\n"
		}
		return enclose(code, "`", "`")
	case "blockquote":
		return "\n\n> " + strings.ReplaceAll(lightBlock(el.Inner(), depth), "\n", "\n> ") + "\n\n"
	case "a":
		return lightLink(el.Get("href"), el.Inner(), depth)
	case "img", "iframe", "video", "audio":
		return " " + strings.TrimSpace(el.Get("alt")+" "+el.Get("src")) + " "
	}
	inner := light(el.Inner(), depth)
	switch name := el[0].Data; name {
	case "strong", "b":
		return emphasize(inner, "**", around)
	case "em", "i", "cite":
		return emphasize(inner, "*", around)
	case "del", "s", "strike": // Unmarked, struck words would say what the writer took back.
		return enclose(inner, "~~", "~~")
	case "q":
		return enclose(inner, "“", "”")
	case "abbr", "acronym":
		return inner + enclose(el.Get("title"), " (", ")")
	case "li":
		return "- " + strings.TrimSpace(inner) + "\n"
	case "td", "th":
		return strings.TrimSpace(inner) + " "
	default:
		if BlockElements[name] {
			return "\n\n" + strings.TrimSpace(inner) + "\n\n"
		}
		return inner
	}
}

// neighbours is the text on either side of an element.
type neighbours struct{ before, after string }

// emphasize leaves out marks that would show as asterisks.
func emphasize(text, mark string, around neighbours) string {
	inWord := wordStart.MatchString(around.before) && !strings.HasPrefix(text, " ") ||
		wordStart.MatchString(around.after) && !strings.HasSuffix(text, " ")
	if inWord || strings.ContainsAny(text, "*\n`") || strings.Contains(text, "://") || !hasLetter.MatchString(text) {
		return text
	}
	return enclose(text, mark, mark)
}

// enclose puts marks around text, inside its outer spaces.
func enclose(text, opening, closing string) string {
	words := strings.TrimSpace(text)
	if words == "" {
		return text
	}
	return strings.Replace(text, words, opening+words+closing, 1)
}

func lightLink(rawURL string, inner Tokens, depth int) string {
	rawURL = strings.TrimSpace(rawURL)
	label := cmp.Or(strings.TrimSpace(inner.Text()), strings.TrimSpace(light(inner, depth)))
	switch {
	case rawURL == "" || label == "" || label == strings.TrimPrefix(rawURL, "mailto:"):
		return cmp.Or(label, rawURL)
	case linkable.MatchString(rawURL) && !strings.ContainsAny(label, "[]\n"):
		return "[" + label + "](" + linkMarks.Replace(rawURL) + ")"
	}
	return label + " (" + rawURL + ")"
}
