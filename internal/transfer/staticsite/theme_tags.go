package staticsite

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

var (
	// calloutKinds are this blog's five, by the words that themes have for them.
	calloutKinds = kindsOf(map[string]string{
		"note":      "note info information default primary secondary abstract summary example question blue notice",
		"tip":       "tip tips hint success green done",
		"important": "important purple",
		"warning":   "warning warn attention orange yellow",
		"caution":   "caution danger error failure bug red",
	})
	calloutTags = foreign.Set("admonition alert callout box message subnote")
	calloutLook = foreign.Set("simple modern flat disabled no-icon light true false")
	toggleTags  = foreign.Set(`details detail collapse collapsible fold folding spoiler expand hideToggle toggle
		accordion`)
	// wrapperTags only arrange what they enclose.
	wrapperTags = foreign.Set(`rawhtml unsafe html markdown center columns column gallery grouppicture gp tabpane tabgroup
		lead timeline`)
	hexoTab    = regexp.MustCompile(`(?m)^[ \t]*<!--\s*(?:tab ?([^@\n]*?)(?:@[^\n]*?)?|endtab)\s*-->[ \t]*$`)
	texMarks   = regexp.MustCompile(`^(?:\$\$?|\\\(|\\\[|\\begin\{)`)
	commaSplit = regexp.MustCompile(`\s*,\s*`)
)

func kindsOf(words map[string]string) map[string]string {
	kinds := map[string]string{}
	for kind, list := range words {
		for word := range strings.FieldsSeq(list) {
			kinds[word] = kind
		}
	}
	return kinds
}

// themeTag converts the tags that the most used themes and plugins have in common.
func (c *converter) themeTag(tag call) (output, bool) {
	if !tag.encloses {
		return c.loneThemeTag(tag)
	}
	content := dedented(tag.content)
	switch name := tag.name; {
	case calloutTags[name] || calloutKinds[name] != "":
		return block(c.callout(tag, content))
	case toggleTags[name]:
		title := cmp.Or(tag.oneOf("summary", "title", "label"), strings.Join(slices.DeleteFunc(tag.plain(), isLook), " "))
		return block(c.container("details", title, content))
	case name == "tabs" || name == "subtabs" || name == "subsubtabs":
		return block(dedented(hexoTab.ReplaceAllStringFunc(content, func(mark string) string {
			return "\n" + c.strong(hexoTab.FindStringSubmatch(mark)[1]) + "\n"
		})))
	case name == "tab" || name == "tabItem":
		title := cmp.Or(tag.oneOf("title", "name", "label", "header", "tabName"), strings.Join(tag.plain(), " "))
		return block(strings.TrimLeft(c.strong(title)+"\n\n"+content, "\n"))
	case name == "mermaid" && c.isHTML():
		return block(foreign.Wrap("pre", html.EscapeString(content), "class", "rd-diagram"))
	case name == "mermaid":
		return block(c.code("mermaid", "", token{inner: content}))
	case name == "katex" || name == "math" || name == "mathjax" || name == "latex":
		return c.formula(content, strings.Contains(tag.content, "\n") || strings.Contains(tag.args, "display"))
	case name == "centerquote" || name == "cq":
		return block(c.quote(token{name: "pullquote"}, content))
	case name == "button" && tag.oneOf("href", "url", "link") != "":
		return block(foreign.LinkBlock("rd-button", tag.oneOf("href", "url", "link"), content, ""))
	case wrapperTags[name]:
		return output{content, strings.Contains(tag.content, "\n")}, true
	}
	return output{}, false
}

func (c *converter) loneThemeTag(tag call) (output, bool) {
	listed := append(commaSplit.Split(tag.args, 3), "")
	switch first := tag.get("src", 0); tag.name {
	case "katex", "mathjax": // it only loads a script
		return output{}, tag.args == ""
	case "toc", "table_of_contents":
		return block(`<p class="rd-toc">[toc]</p>`)
	case "label", "mark":
		if _, words, isNext := strings.Cut(tag.args, "@"); isNext {
			first = words
		}
		return inline(foreign.Wrap("mark", html.EscapeString(strings.TrimSpace(first))))
	case "button", "btn":
		if !tag.isHugo {
			return inline(c.link(strings.Trim(listed[0], `"'`), cmp.Or(listed[1], listed[0])))
		}
	case "video", "audio":
		if strings.ContainsAny(first, "./") {
			return block(foreign.Media(tag.name, first))
		}
	case "pdf":
		return inline(c.link(first, first))
	}
	return output{}, false
}

func isLook(word string) bool {
	return calloutLook[word] || calloutKinds[word] != "" || word == "open" || word == "close"
}

func (c *converter) callout(tag call, content string) string {
	words, kind := tag.plain(), calloutKinds[strings.ToLower(tag.oneOf("type", "kind", "color", "context", "style"))]
	for ; len(words) > 0 && isLook(strings.ToLower(words[0])); words = words[1:] {
		kind = cmp.Or(kind, calloutKinds[strings.ToLower(words[0])])
	}
	words = slices.DeleteFunc(words, func(word string) bool { return calloutLook[word] || strings.Contains(word, "fa-") })
	return c.container(cmp.Or(kind, calloutKinds[tag.name], "note"), cmp.Or(tag.named["title"], strings.Join(words, " ")),
		content)
}

// container is a toggle, or a callout of the kind that is named.
func (c *converter) container(name, title, content string) string {
	title = strings.Join(strings.Fields(title), " ")
	switch {
	case c.isHTML() && name == "details":
		return "<details>" + foreign.Wrap("summary", html.EscapeString(title)) + content + "</details>"
	case c.isHTML():
		return foreign.Wrap("aside", foreign.Wrap("header", html.EscapeString(title))+content, "class", "rd-"+name)
	}
	fence := strings.Repeat(":", max(3, markup.LongestRun(content, ':')+1))
	if strings.HasSuffix(content, ">") { // HTML runs on to a blank line
		content += "\n"
	}
	return strings.TrimSpace(fence+name+" "+asText(title)) + "\n" + content + "\n" + fence
}

func (c *converter) strong(words string) string {
	if words = strings.TrimSpace(words); words == "" || c.isHTML() {
		return foreign.Wrap("p", foreign.Wrap("strong", html.EscapeString(words)))
	}
	return "**" + asText(words) + "**"
}

func (c *converter) formula(tex string, isDisplay bool) (output, bool) {
	switch {
	case c.isHTML():
		return inline(foreign.Formula(strings.Trim(tex, "$")))
	case texMarks.MatchString(tex):
		return output{tex, isDisplay}, true
	case isDisplay:
		return block(c.code("math", "", token{inner: tex}))
	}
	return inline("$`" + tex + "`$")
}
