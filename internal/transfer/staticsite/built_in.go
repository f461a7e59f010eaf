package staticsite

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strings"

	"example.com/redink/internal/transfer/foreign"
)

// builtIn converts a tag that comes with Hugo, Jekyll or Hexo, other than a reference.
func (c *converter) builtIn(tag call) (output, bool) {
	switch name := tag.name; {
	case tag.isVerbatim && name == "highlight":
		return block(c.code(tag.get("lang", 0), "", tag.token))
	case tag.isVerbatim && (name == "codeblock" || name == "code"):
		return block(c.captionedCode(tag.token, tag.arguments))
	case tag.isVerbatim && name == "comment":
		return output{hiddenComment(tag.inner), strings.Contains(tag.inner, "\n")}, true
	case tag.isVerbatim && (name == "raw" || name == "verbatim"):
		return output{text: tag.inner}, true
	case tag.encloses && (name == "blockquote" || name == "quote" || name == "pullquote"):
		return block(c.quote(tag.token, tag.content))
	case name == "youtube":
		return block(player("https://www.youtube-nocookie.com/embed/", "YouTube", tag.arguments))
	case name == "vimeo":
		return block(player("https://player.vimeo.com/video/", "Vimeo", tag.arguments))
	case name == "figure" && tag.named["src"] != "":
		tag.named["caption"] = cmp.Or(tag.named["caption"], tag.content)
		return block(figure(tag.named))
	case name == "include_code":
		return block(c.includedCode(tag))
	case name == "qr": // readers get what the code held
		return inline(c.linkOrText(strings.TrimSpace(cmp.Or(tag.named["text"], tag.content))))
	}
	return block(c.embed(pageOf(tag)))
}

// pageOf is the address of what a tag embeds, if the tag is known.
func pageOf(tag call) string {
	first, id := tag.get("", 0), tag.get("id", 0)
	switch {
	case id == "" && tag.oneOf("url", "src") == "", tag.encloses:
		return ""
	case !embedTags[tag.name]:
		return ""
	case strings.Contains(cmp.Or(tag.oneOf("url", "src"), first), "//"):
		return cmp.Or(tag.oneOf("url", "src"), first)
	}
	switch tag.name {
	case "x", "tweet", "twitter", "x_simple", "twitter_simple":
		if len(tag.list) == 2 {
			return "https://x.com/" + first + "/status/" + tag.list[1]
		}
		return "https://x.com/" + cmp.Or(tag.named["user"], "i") + "/status/" + id
	case "instagram", "instagram_simple":
		return "https://www.instagram.com/p/" + id + "/"
	case "jsfiddle":
		return "https://jsfiddle.net/" + id + "/"
	case "bilibili":
		return "https://www.bilibili.com/video/" + id
	case "speakerdeck":
		return "https://speakerdeck.com/player/" + id
	case "asciinema":
		return "https://asciinema.org/a/" + id
	}
	return ""
}

var embedTags = foreign.Set(`x tweet twitter x_simple twitter_simple instagram instagram_simple jsfiddle bilibili
	speakerdeck asciinema iframe embed linkcard link-card blogcard card codepen spotify soundcloud`)

// embed shows another site's page as a player where there is one, and otherwise as a card.
func (c *converter) embed(page string) string {
	if page == "" {
		return ""
	}
	if strings.HasPrefix(page, "//") {
		page = "https:" + page
	}
	if c.isHTML() || strings.ContainsAny(page, " <>") {
		return foreign.LinkBlock("rd-card", page, "", "")
	}
	return page // alone on its line, it is one in Markdown
}

func (c *converter) linkOrText(text string) string {
	if isURL(text) {
		return c.link(text, text)
	}
	return html.EscapeString(text)
}

// includedCode is a file of Hexo's code folder, with the tag's title above it.
func (c *converter) includedCode(tag call) string {
	if len(tag.list) == 0 {
		return ""
	}
	name := tag.list[len(tag.list)-1]
	folder := path.Join(c.site.content, cmp.Or(c.site.config.str("codeDir"), "downloads/code"))
	code, err := readText(c.site.files, path.Join(folder, path.Clean("/"+name)))
	if err != nil || !c.site.spend(len(code)) {
		return ""
	}
	lines := strings.Split(code, "\n")
	from, to := 1, len(lines)
	tag.list = slices.DeleteFunc(tag.list[:len(tag.list)-1], func(word string) bool {
		option, line, _ := strings.Cut(word, ":")
		if bound := map[string]*int{"from": &from, "to": &to}[option]; bound != nil {
			*bound = min(max(number(line), 1), len(lines))
			return true
		}
		return false
	})
	tag.named["lang"] = strings.TrimPrefix(path.Ext(name), ".")
	return c.captionedCode(token{inner: strings.Join(lines[from-1:max(from, to)], "\n")}, tag.arguments)
}
