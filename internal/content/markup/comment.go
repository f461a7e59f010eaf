package markup

import (
	"cmp"
	"html"
	"regexp"
	"strings"
	"unicode"

	"example.com/redink/internal/blog"
)

// A comment is not Markdown, which would swallow angle brackets, backslashes and entities. It has these
// few marks, and everything else shows as typed.
var (
	codeFence    = regexp.MustCompile("^```[\\w#+.-]*[ \t]*$")
	commentMarks = regexp.MustCompile("`([^`\n]+)`" +
		`|\[([^\[\]\n]+)\]\(((?i:https?)://(?:[^\s()<>"]|\([^\s()<>"]*\))+)\)` +
		`|((?i:https?)://)` +
		`|\B\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*\B` +
		`|\B\*([^\s*](?:[^*\n]*[^\s*])?)\*\B`)
)

// Comment renders a comment's text: code, quotes, links and emphasis. White space is left for CSS to keep.
func Comment(text string) string {
	var out strings.Builder
	lines, isMixed := strings.Split(text, "\n"), blog.HasRightToLeft(text)
	// Knowing how many lines follow the last fence spares each unclosed one a search to the end.
	unfenced := 0
	for unfenced < len(lines) && !closesFence(lines[len(lines)-1-unfenced]) {
		unfenced++
	}
	for len(lines) > 0 {
		if end := fenceEnd(lines, unfenced); end > 0 {
			out.WriteString(`<pre tabindex="0"><code>` + html.EscapeString(strings.Join(lines[1:end], "\n")) + "</code></pre>")
			lines = lines[end+1:]
			continue
		}
		quoted, end := isQuoted(lines[0]), 1
		for end < len(lines) && isQuoted(lines[end]) == quoted && fenceEnd(lines[end:], unfenced) == 0 {
			end++
		}
		writeCommentBlock(&out, lines[:end], quoted, isMixed)
		lines = lines[end:]
	}
	return out.String()
}

// fenceEnd is the line that closes a code block which the first line opens, or 0.
func fenceEnd(lines []string, unfenced int) int {
	if strings.HasPrefix(lines[0], "```") && codeFence.MatchString(lines[0]) {
		for i := 1; i < len(lines)-unfenced; i++ {
			if closesFence(lines[i]) {
				return i
			}
		}
	}
	return 0
}

func closesFence(line string) bool { return strings.TrimRight(line, " \t") == "```" }

func isQuoted(line string) bool { return line == ">" || strings.HasPrefix(line, "> ") }

// With isMixed, a block is split where its lines change direction, and each part names its own.
func writeCommentBlock(out *strings.Builder, lines []string, quoted, isMixed bool) {
	element := "p"
	if quoted {
		element = "blockquote"
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line[1:], " ")
		}
	}
	for len(lines) > 0 {
		end, attribute := len(lines), ""
		if isMixed {
			var direction string
			direction, end = leadingDirection(lines)
			attribute = ` dir="` + direction + `"`
		}
		if text := strings.Trim(strings.Join(lines[:end], "\n"), "\n"); text != "" || quoted {
			out.WriteString("<" + element + attribute + ">" + commentInline(text) + "</" + element + ">")
		}
		lines = lines[end:]
	}
}

// leadingDirection is that of the first lines, and how many share it. A line without letters goes with any.
func leadingDirection(lines []string) (direction string, count int) {
	for ; count < len(lines); count++ {
		if !strings.ContainsFunc(lines[count], unicode.IsLetter) {
			continue
		}
		own := blog.Direction(lines[count])
		if direction != "" && own != direction {
			break
		}
		direction = own
	}
	return cmp.Or(direction, "auto"), count
}

func commentInline(text string) string {
	if !strings.ContainsAny(text, "`*/") {
		return html.EscapeString(text)
	}
	var out strings.Builder
	for at := commentMarks.FindStringSubmatchIndex(text); at != nil; at = commentMarks.FindStringSubmatchIndex(text) {
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		out.WriteString(html.EscapeString(text[:at[0]]))
		done := at[1]
		switch {
		case group(1) != "":
			out.WriteString("<code>" + html.EscapeString(group(1)) + "</code>")
		case group(2) != "":
			out.WriteString(commentLink(group(3), group(2)))
		case group(4) != "":
			if length := urlLength([]byte(text[at[0]:])); length > 0 {
				done = at[0] + length
				out.WriteString(commentLink(text[at[0]:done], text[at[0]:done]))
			} else {
				out.WriteString(group(4))
			}
		case !strings.ContainsFunc(group(0), unicode.IsLetter): // such as (*^_^*) or 2 *3* 4
			out.WriteString(html.EscapeString(group(0)))
		case group(5) != "":
			out.WriteString("<strong>" + commentInline(group(5)) + "</strong>")
		default:
			out.WriteString("<em>" + commentInline(group(6)) + "</em>")
		}
		text = text[done:]
	}
	return out.String() + html.EscapeString(text)
}

func commentLink(rawURL, label string) string {
	return `<a href="` + html.EscapeString(rawURL) + `" rel="nofollow ugc">` + html.EscapeString(label) + "</a>"
}
