package staticsite

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
)

const (
	maxNamesInNote = 20
	maxQuoteDepth  = 10
)

var (
	argument   = regexp.MustCompile("(?:([\\w-]+)=)?(?:\"((?:[^\"\\\\]|\\\\.)*)\"|`([^`]*)`|'([^']*)'|(\\S+))")
	quoted     = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)')$`)
	urlFilter  = regexp.MustCompile(`^(?:relative_url|absolute_url|prepend: *site\.(?:baseurl|url))$`)
	codeOption = regexp.MustCompile(`^(lang|mark|line_number|line_threshold|first_line|highlight|wrap):(.*)$`)
	codeName   = regexp.MustCompile(`^[\w+#.-]+$`)
)

// converter turns the shortcodes and Liquid tags of one post into plain Markdown or HTML.
type converter struct {
	*entry
	unconverted []string
	lock        string // the first tag that looks like one
}

func (c *converter) convert(text string) string {
	tokens := scan(text, !c.isHTML(), c.site.generator)
	open := map[string][]int{}
	for i, t := range tokens {
		switch starts := open[t.name]; {
		case t.name != "blockquote" && t.name != "quote" && t.name != "pullquote":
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
		text, isBlock := "", true
		if t.span > 0 && i+t.span < len(tokens) && depth < maxQuoteDepth {
			text = c.quote(t, c.render(tokens[i+1:i+t.span], depth+1))
			i += t.span
		} else if text = c.block(t); text == "" {
			text, isBlock = c.inline(t), false
		}
		if isBlock {
			// Blank lines around a block keep it apart from the text beside it. Text tokens surround every tag.
			text = blankLine(out.String(), t.indent) + strings.ReplaceAll(text, "\n", "\n"+t.indent) + gapBefore(tokens[i+1:])
		}
		out.WriteString(text)
	}
	return out.String()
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

// arguments are those of a tag: by position, and for Hugo by name.
type arguments struct {
	list  []string
	named map[string]string
}

func (t token) arguments() arguments {
	args := arguments{named: map[string]string{}}
	for _, match := range argument.FindAllStringSubmatch(strings.TrimSuffix(t.args, " /"), -1) {
		text := strings.ReplaceAll(match[2], `\"`, `"`) + match[3] + match[4] + match[5]
		switch {
		case match[1] == "":
			args.list = append(args.list, text)
		case t.isHugo:
			args.named[match[1]] = text
		default:
			args.list = append(args.list, match[0])
		}
	}
	return args
}

func (a arguments) get(name string, position int) string {
	if position < len(a.list) {
		return a.list[position]
	}
	return a.named[name]
}

func (a arguments) from(position int) []string { return a.list[min(position, len(a.list)):] }

// block converts a tag that stands apart from the text, or returns nothing.
func (c *converter) block(t token) string {
	args := t.arguments()
	switch {
	case t.closing:
	case t.isVerbatim && t.name == "highlight":
		return c.code(args.get("lang", 0), "", t)
	case t.isVerbatim && (t.name == "codeblock" || t.name == "code"):
		return c.captionedCode(t, args)
	case t.isVerbatim && t.name == "comment" && strings.Contains(t.inner, "\n"):
		return hiddenComment(t.inner)
	case t.name == "youtube":
		return player("https://www.youtube-nocookie.com/embed/", "YouTube", args)
	case t.name == "vimeo":
		return player("https://player.vimeo.com/video/", "Vimeo", args)
	case t.name == "figure" && args.named["src"] != "":
		return figure(args.named)
	}
	return ""
}

// inline converts any other tag. One with no equivalent stays as it was written.
func (c *converter) inline(t token) string {
	args, text, converted := t.arguments(), "", false
	switch {
	case t.closing:
	case t.isVerbatim && t.name == "comment":
		return hiddenComment(t.inner)
	case t.isVerbatim:
		return t.inner
	case t.name == "":
		text, converted = c.expression(t.args)
		if !converted && c.site.generator == hugo && !strings.Contains(t.args, "site.") {
			return t.text // Hugo gives bare braces no meaning
		}
	default:
		text = c.reference(t, args)
		converted = text != ""
	}
	if converted {
		return text
	}
	if c.lock == "" && t.isLock() {
		c.lock = blog.Truncate(t.name, 40)
	}
	if name := blog.Truncate(cmp.Or(t.name, strings.Join(strings.Fields(t.text), " ")),
		40); len(c.unconverted) < maxNamesInNote && !slices.Contains(c.unconverted, name) {
		c.unconverted = append(c.unconverted, name)
	}
	return asText(t.text)
}

// reference converts a tag that points at a post, a file or an image, or returns nothing.
func (c *converter) reference(t token, args arguments) string {
	first, label := args.get("path", 0), strings.Join(args.from(1), " ")
	if first == "" && args.named["src"] == "" {
		return ""
	}
	switch t.name {
	case "ref", "relref", "post_url", "post_path":
		return c.find(first).rawURL
	case "post_link":
		target := c.find(first)
		return c.link(target.rawURL, cmp.Or(label, target.title, first))
	case "link":
		if last := slices.IndexFunc(args.list, isURL); len(args.list) > 1 && last > 0 { // Hexo's: text, then address
			return c.link(args.list[last], strings.Join(args.list[:last], " "))
		}
		if slices.Contains(textTypes, path.Ext(first)) || len(args.list) != 1 {
			return c.find(first).rawURL
		}
		return escapePath(path.Join("/", first))
	case "asset_path":
		return escapePath(first)
	case "asset_link":
		return c.link(first, cmp.Or(label, first))
	case "img", "asset_img":
		return c.imageTag(args)
	case "gist":
		rawURL := "https://gist.github.com/" + first
		if t.isHugo {
			rawURL += "/" + args.get("", 1)
		}
		return c.link(rawURL, rawURL)
	case "param":
		return c.front.str(strings.ReplaceAll(first, ".", "/"))
	}
	return ""
}

func isURL(text string) bool {
	return strings.HasPrefix(text, "/") || strings.Contains(text, "://")
}

// find returns the post that a name refers to, looking beside this one first.
func (c *converter) find(name string) link {
	name, fragment, hasFragment := strings.Cut(name, "#")
	target := cmp.Or(c.site.links[linkName(path.Join(path.Dir(c.relative()), name))], c.site.links[linkName(name)])
	if target.rawURL == "" && !c.site.whole { // the name starts with a folder that was left behind
		target = c.site.links["/"+path.Base(linkName(name))]
	}
	if name == "" {
		target = link{}
	}
	if hasFragment && (target.rawURL != "" || name == "") {
		target.rawURL += "#" + fragment
	}
	return target
}

// expression works out a Liquid expression that is a plain value or an address.
func (c *converter) expression(code string) (string, bool) {
	parts := strings.Split(code, "|")
	for _, filter := range parts[1:] {
		if !urlFilter.MatchString(strings.TrimSpace(filter)) {
			return "", false
		}
	}
	subject, text := strings.TrimSpace(parts[0]), ""
	table, key, _ := strings.Cut(subject, ".")
	switch literal := quoted.FindStringSubmatch(subject); {
	case table == "site" && (key == "baseurl" || key == "url"):
		return "", true
	case literal != nil:
		text = literal[1] + literal[2]
	case table == "site":
		text = c.site.config.get(strings.ReplaceAll(key, ".", "/")).text
	case table == "page":
		text = c.front.get(strings.ReplaceAll(key, ".", "/")).text
	}
	if len(parts) > 1 && text != "" && !isURL(text) {
		text = "/" + text
	}
	return text, text != "" && len(text) <= maxTagBytes
}

func hiddenComment(text string) string { return "<!--" + html.EscapeString(" "+text+" ") + "-->" }
