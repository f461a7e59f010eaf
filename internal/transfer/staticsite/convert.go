package staticsite

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
)

const (
	maxNamesInNote = 20
	maxTagDepth    = 10
)

// labelKeys are the arguments that may hold the words for an address.
var labelKeys = []string{"title", "text", "label", "name", "caption", "alt"}

// converter turns the shortcodes and Liquid tags of one post into plain Markdown or HTML.
type converter struct {
	*entry
	unconverted []string
	lock        string         // the first tag that looks like one
	variables   map[string]any // that the post assigns
}

// call is a tag with what it encloses, which has been converted.
type call struct {
	token
	arguments
	content  string
	encloses bool
}

// output is what takes the place of a tag.
type output struct {
	text    string
	isBlock bool // it stands apart from the text
}

func block(text string) (output, bool)  { return output{text, true}, text != "" }
func inline(text string) (output, bool) { return output{text: text}, text != "" }

func (c *converter) convert(text string) string {
	if !strings.Contains(text, "{") || !c.site.generator.hasTags() || c.front.get("disableNunjucks").isOn() ||
		c.front.get("renderWithLiquid").isOff() {
		return text
	}
	tokens := scan(text, !c.isHTML(), c.site.generator)
	open := map[string][]int{}
	for i, t := range tokens {
		switch starts := open[t.name]; {
		case t.name == "" || t.isVerbatim || strings.HasSuffix(t.args, " /"):
		case !t.closing:
			open[t.name] = append(starts, i)
		case len(starts) > 0:
			tokens[starts[len(starts)-1]].span = i - starts[len(starts)-1]
			open[t.name] = starts[:len(starts)-1]
		}
	}
	return c.render(tokens, 0)
}

func (c *converter) render(tokens []token, depth int) string {
	var out strings.Builder
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if !t.isTag {
			out.WriteString(t.text)
			continue
		}
		if c.lock == "" && !t.closing && t.isLock() {
			c.lock = blog.Truncate(t.name, 40)
		}
		if c.isOnlyText(t) {
			out.WriteString(asText(t.text))
			continue
		}
		tag := call{token: t, arguments: t.arguments(), content: t.inner, encloses: t.isVerbatim}
		if t.span > 0 && i+t.span < len(tokens) && depth < maxTagDepth {
			tag.content, tag.encloses = c.render(tokens[i+1:i+t.span], depth+1), true
			i += t.span
		}
		result := c.replacement(tag)
		if result.isBlock {
			// Blank lines around a block keep it apart from the text beside it. Text tokens surround every tag.
			result.text = blankLine(out.String(), t.indent) + strings.ReplaceAll(result.text, "\n", "\n"+t.indent) +
				gapBefore(tokens[i+1:])
		}
		out.WriteString(result.text)
	}
	return out.String()
}

// isOnlyText reports whether the site's generator gave the tag's braces no meaning.
func (c *converter) isOnlyText(t token) bool {
	return c.site.generator == hugo && c.site.isConfigured && !t.isHugo
}

// replacement prefers one of this blog's blocks to the site's own HTML, which needs the site's styles.
func (c *converter) replacement(tag call) output {
	if tag.closing {
		return output{}
	}
	for _, way := range []func(call) (output, bool){c.liquidTag, c.builtIn, c.reference, c.themeTag, c.ownTemplate} {
		if result, isConverted := way(tag); isConverted {
			return result
		}
	}
	return c.remains(tag)
}

// blankLine is what must follow the text for a new block to start at the given indent.
func blankLine(text, indent string) string {
	switch text = strings.TrimSuffix(text, indent); {
	case text == "" || strings.HasSuffix(text, "\n\n"):
		return ""
	case strings.HasSuffix(text, "\n"):
		return "\n" + indent
	}
	return "\n\n"
}

func gapBefore(rest []token) string {
	switch {
	case len(rest) == 0 || len(rest) == 1 && rest[0].text == "" || strings.HasPrefix(rest[0].text, "\n\n"):
		return ""
	case strings.HasPrefix(rest[0].text, "\n"):
		return "\n"
	}
	return "\n\n"
}

// remains is what is kept of a tag with no equivalent: any address in it, and what it encloses.
func (c *converter) remains(tag call) output {
	name := tag.name
	if strings.HasPrefix(name, "include") {
		name += " " + tag.get("", 0)
	}
	c.report(cmp.Or(name, strings.Join(strings.Fields(tag.args), " ")))
	if tag.name == "for" || tag.name == "tablerow" { // Its body means nothing without the loop.
		return output{}
	}
	if strings.Contains(strings.ToLower(tag.name), "comment") && tag.encloses { // such as commentout, which showed nothing
		return output{hiddenComment(tag.content), strings.Contains(tag.content, "\n")}
	}
	var parts []string
	for _, text := range tag.values() {
		switch label := cmp.Or(tag.oneOf(labelKeys...), text); {
		case strings.ContainsAny(text, " \n"):
		case foreign.IsImage(text):
			parts = append(parts, c.image(text, tag.oneOf(labelKeys...), ""))
		case isURL(text) && len(text) > 1:
			parts = append(parts, c.link(text, label))
		}
	}
	words := strings.Join(parts, " ")
	if !strings.Contains(tag.content, "\n") {
		return output{text: strings.TrimSpace(cmp.Or(words, asText(tag.oneOf("text", "content"))) + " " + tag.content)}
	}
	return output{strings.Trim(cmp.Or(words, asText(tag.oneOf("title")))+"\n\n"+dedented(tag.content), "\n"), true}
}

func (c *converter) report(name string) {
	if name = blog.Truncate(name, 40); len(c.unconverted) < maxNamesInNote && !slices.Contains(c.unconverted, name) {
		c.unconverted = append(c.unconverted, name)
	}
}

// dedented takes off the blank lines around a text, and the indent that all its lines share.
func dedented(text string) string {
	lines := strings.Split(strings.TrimRight(leadingBlanks.ReplaceAllString(text, ""), " \t\n"), "\n")
	shared := len(lines[0])
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			shared = min(shared, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.Join(lines, "\n")
}

func hiddenComment(text string) string { return "<!--" + html.EscapeString(" "+text+" ") + "-->" }
