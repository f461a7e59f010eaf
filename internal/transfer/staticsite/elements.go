package staticsite

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/content/markup"
)

var (
	codeOption   = regexp.MustCompile(`^(lang|mark|line_number|line_threshold|first_line|highlight|wrap):(.*)$`)
	codeName     = regexp.MustCompile(`^[\w+#.-]+$`)
	videoID      = regexp.MustCompile(`^[\w-]+$`)
	dimension    = regexp.MustCompile(`^\d+(?:px|%)?$`)
	titleAndAlt  = regexp.MustCompile(`^(.*?) *['"]([^'"]+)['"]$`)
	labelEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", "&lt;", "\n", " ")
	hrefEscapes  = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "\n", "")
)

func (c *converter) link(rawURL, label string) string {
	switch {
	case rawURL == "":
		return ""
	case c.isHTML():
		return `<a href="` + html.EscapeString(rawURL) + `">` + html.EscapeString(label) + "</a>"
	}
	return "[" + labelEscapes.Replace(label) + "](" + hrefEscapes.Replace(rawURL) + ")"
}

func (c *converter) image(rawURL, alt, title string) string {
	if c.isHTML() || title != "" {
		return imageElement(rawURL, alt, title)
	}
	return "![" + labelEscapes.Replace(alt) + "](" + hrefEscapes.Replace(rawURL) + ")"
}

func imageElement(rawURL, alt, title string) string {
	element := fmt.Sprintf(`<img src="%s" alt="%s"`, html.EscapeString(rawURL), html.EscapeString(alt))
	if title != "" {
		element += ` title="` + html.EscapeString(title) + `"`
	}
	return element + ">"
}

// imageTag reads Hexo's order: classes, address, width and height, then title and alternative text.
func (c *converter) imageTag(args arguments) string {
	if named := args.named; named["src"] != "" {
		return c.image(named["src"], named["alt"], cmp.Or(named["caption"], named["title"]))
	}
	at := slices.IndexFunc(args.list, func(arg string) bool { return strings.ContainsAny(arg, "./") })
	if at < 0 {
		return ""
	}
	words := args.from(at + 1)
	for i := 0; i < 2 && len(words) > 0 && dimension.MatchString(words[0]); i++ {
		words = words[1:]
	}
	text := strings.Join(words, " ")
	if parts := titleAndAlt.FindStringSubmatch(text); parts != nil {
		return c.image(args.list[at], parts[2], strings.Trim(parts[1], `"'`))
	}
	return c.image(args.list[at], text, "")
}

func figure(named map[string]string) string {
	picture := imageElement(named["src"], named["alt"], "")
	if named["link"] != "" {
		picture = `<a href="` + html.EscapeString(named["link"]) + `">` + picture + "</a>"
	}
	credit := named["attr"]
	if credit != "" && named["attrlink"] != "" {
		credit = "[" + credit + "](" + hrefEscapes.Replace(named["attrlink"]) + ")"
	}
	caption := strings.Join(strings.Fields(named["title"]+" "+named["caption"]+" "+credit), " ")
	if caption != "" {
		picture += "<figcaption>" + inlineHTML(caption) + "</figcaption>"
	}
	return "<figure>" + picture + "</figure>"
}

// inlineHTML renders a line of Markdown, for a place inside HTML where none is read.
func inlineHTML(line string) string {
	rendered, err := markup.FromMarkdown(line)
	if inner, isParagraph := strings.CutPrefix(rendered, "<p>"); err == nil && isParagraph {
		return strings.TrimSuffix(inner, "</p>\n")
	}
	return html.EscapeString(line)
}

func player(rawURL, host string, args arguments) string {
	id := args.get("id", 0)
	if parsed, err := url.Parse(id); err == nil && parsed.Host != "" {
		id = cmp.Or(parsed.Query().Get("v"), path.Base(parsed.Path))
	}
	if !videoID.MatchString(id) {
		return ""
	}
	if args.get("", 1) == "playlist" {
		id = "videoseries?list=" + id
	} else if start := number(args.named["start"]); start > 0 {
		id += fmt.Sprint("?start=", start)
	}
	return fmt.Sprintf(`<iframe src="%s%s" title="%s" width="560" height="315" allowfullscreen></iframe>`,
		rawURL, id, html.EscapeString(cmp.Or(args.named["title"], host)))
}

// captionedCode reads Hexo's order: a title, an address and its text, with options anywhere.
func (c *converter) captionedCode(t token, args arguments) string {
	lang := cmp.Or(args.named["lang"], args.named["language"])
	words := slices.DeleteFunc(args.list, func(word string) bool {
		option := codeOption.FindStringSubmatch(word)
		if option != nil && option[1] == "lang" {
			lang = option[2]
		}
		return option != nil
	})
	return c.code(lang, c.attribution(append(words, args.named["title"])), t)
}

func (c *converter) code(lang, caption string, t token) string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimRight(leadingBlanks.ReplaceAllString(t.inner, ""), " \t\n"), "\n") {
		lines = append(lines, strings.TrimPrefix(line, t.indent))
	}
	code := strings.Join(lines, "\n")
	if !codeName.MatchString(lang) {
		lang = ""
	}
	if c.isHTML() {
		if caption != "" {
			caption = "<p>" + caption + "</p>"
		}
		// A bare line end would take the indent of the tag.
		return caption + `<pre><code class="language-` + lang + `">` +
			strings.ReplaceAll(html.EscapeString(code), "\n", "&#10;") + "</code></pre>"
	}
	fence := strings.Repeat("`", max(3, markup.LongestRun(code, '`')+1))
	return strings.TrimLeft(caption+"\n\n"+fence+lang+"\n"+code+"\n"+fence, "\n")
}

// attribution words a source as Hexo takes it: some text, then perhaps an address and its title.
func (c *converter) attribution(words []string) string {
	at := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "://") })
	if at < 0 {
		return asText(strings.TrimSpace(strings.Join(words, " ")))
	}
	title := cmp.Or(strings.TrimSpace(strings.Join(words[at+1:], " ")), words[at])
	return strings.TrimSpace(asText(strings.Join(words[:at], " ")) + " " + c.link(words[at], title))
}

func (c *converter) quote(t token, inner string) string {
	args, credit := t.arguments(), ""
	for _, name := range []string{"author", "source", "cite", "link", "title"} {
		if text := args.named[name]; text != "" && t.isHugo {
			args.list = append(args.list, text)
		}
	}
	if t.name != "pullquote" && len(args.list) > 0 { // whose argument is only a class
		credit = "— " + c.attribution(args.list)
	}
	if c.isHTML() {
		if credit != "" {
			credit = "<p>" + credit + "</p>"
		}
		return "<blockquote>" + inner + credit + "</blockquote>"
	}
	lines := strings.Split(strings.Trim(strings.TrimRight(inner, " \t\n")+"\n\n"+credit, "\n"), "\n")
	for i, line := range lines {
		if lines[i] = "> " + strings.TrimPrefix(line, t.indent); line == "" {
			lines[i] = ">"
		}
	}
	return strings.Join(lines, "\n")
}
