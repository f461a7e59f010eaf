package staticsite

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark-emoji/definition"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

// rule respells one thing that a generator's Markdown reads differently from this blog's.
type rule struct {
	sign    func(text string) bool // a text without it is left alone
	rewrite func(c *converter, text string, layout markup.Layout) string
}

// holding is a sign that is far quicker to look for than a pattern.
func holding(parts ...string) func(string) bool {
	return func(text string) bool { return foreign.HoldsAny(text, parts...) }
}

// replacing is a rule for each match of a pattern outside code. Every match holds the given part.
func replacing(part, pattern string, replace func(c *converter, groups []string) string) rule {
	sign := regexp.MustCompile(pattern)
	return rule{func(text string) bool { return strings.Contains(text, part) && sign.MatchString(text) },
		func(c *converter, text string, layout markup.Layout) string {
			return foreign.ReplaceMasked(text, layout.Prose, sign, func(groups []string) string { return replace(c, groups) })
		}}
}

var (
	tightHeadings = replacing("#", `(?m)^(#{1,6})([^#\s])`, func(_ *converter, groups []string) string {
		return groups[1] + " " + groups[2]
	})
	emoji = replacing(":", `:([a-z0-9_+-]+):`, func(_ *converter, groups []string) string {
		if found, isKnown := definition.Github().Get(groups[1]); isKnown && found.IsUnicode() {
			return string(found.Unicode)
		}
		return groups[0]
	})
	// textAfterPicture is not to be taken for HTML because another rule has given the picture a size.
	textAfterPicture = replacing("<img ", `(?m)^(<img [^>\n]*>)\n([^\s<])`, func(_ *converter, groups []string) string {
		return groups[1] + "\n\n" + groups[2]
	})
	embeds = rule{foreign.MayEmbed, func(_ *converter, text string, layout markup.Layout) string {
		return foreign.Embeds(text, layout.Prose, "\n\n")
	}}
	// definitions are a term on one line, and what it means on lines that start with a colon.
	definitions = replacing("\n: ", `(?m)(\A|\n\n)([^\s:#>|<*-][^\n]*)\n((?:\n?: +[^\n]+(?:\n|\z))+)`,
		func(_ *converter, groups []string) string {
			list := "<dt>" + inlineHTML(groups[2]) + "</dt>"
			for line := range strings.Lines(groups[3]) {
				list += foreign.Wrap("dd", inlineHTML(strings.TrimSpace(strings.TrimPrefix(line, ":"))))
			}
			return groups[1] + "<dl>" + list + "</dl>\n\n"
		})
)

// rules are those of the site's generator, as the site configures it.
func (s *site) rules() (rules []rule) {
	add := func(applies bool, more ...rule) {
		if applies {
			rules = append(rules, more...)
		}
	}
	engine := strings.ToLower(s.config.str("markdown"))
	isKramdown := s.generator == jekyll && (engine == "" || engine == "kramdown")
	hasPlugin := func(name string) bool { return slices.Contains(s.config.get("plugins", "gems").texts(), name) }
	add(true, wrappedFormulas)
	add(s.generator == jekyll && !strings.HasPrefix(engine, "commonmark"), markdownAfterHTML)
	add(s.generator == jekyll && (!isKramdown && !strings.HasPrefix(engine, "commonmark") && engine != "gfm" ||
		s.hasPlainKramdown()), tightHeadings)
	add(isKramdown, kramdownRules...)
	add(s.generator == hugo && s.config.get("markup/goldmark/parser/attribute/block").isOn(), hugoBlockAttributes)
	add(s.generator == hugo && !s.config.get("markup/goldmark/extensions/definitionList").isOff(), definitions)
	add(s.generator == zenn, zennRules...)
	add(s.generator == zenn || isKramdown, textAfterPicture)
	add(s.generator == qiita || s.config.get("enableEmoji").isOn() || hasPlugin("jemoji"), emoji)
	add(s.generator.hasTags(), s.mathsRules()...)
	add(true, embeds)
	add(s.whole, headingIDs) // of a loose folder, the generator is only a guess
	return rules
}

func (s *site) hasPlainKramdown() bool {
	return strings.EqualFold(s.config.str("kramdown/input"), "kramdown")
}

// keepsBreaks reports whether a single line break stayed one.
func (s *site) keepsBreaks() bool {
	switch config := s.config; s.generator {
	case hugo:
		return config.get("markup/goldmark/renderer/hardWraps").isOn() ||
			slices.Contains(config.get("blackfriday/extensions", "markup/blackfriday/extensions").texts(), "hardLineBreak")
	case jekyll:
		return config.get("kramdown/hardWrap").isOn() ||
			slices.Contains(config.get("redcarpet/extensions").texts(), "hard_wrap") ||
			slices.Contains(config.get("commonmark/options").texts(), "HARDBREAKS")
	case hexo:
		return !config.get("marked/breaks", "markdown/render/breaks", "kramed/breaks").isOff() &&
			!strings.Contains(s.packages, "hexo-renderer-pandoc")
	}
	return true
}

// respell turns the generator's Markdown into this blog's, and changes no more of it than that takes.
func (c *converter) respell(text string) string {
	var layout markup.Layout
	for _, each := range c.site.dialect {
		if !each.sign(text) {
			continue
		}
		if layout.Prose == "" {
			var err error
			if layout, err = markup.LayoutOf(text); err != nil {
				break // saving refuses it, in words
			}
		}
		if changed := each.rewrite(c, text, layout); changed != text {
			text, layout = changed, markup.Layout{}
		}
	}
	if text = strings.TrimRight(text, "\n"); c.site.whole && c.site.keepsBreaks() && text != "" &&
		!markup.SetsBreaks(text) {
		return markup.KeepBreaks + text
	}
	return text
}

// omitsHTML reports whether the text has HTML that Hugo left out of the page, as it does unless told otherwise.
func (s *site) omitsHTML(text string) bool {
	if s.generator != hugo || !s.isConfigured || s.config.get("markup/goldmark/renderer/unsafe").isOn() ||
		s.config.str("markup/defaultMarkdownHandler") != "" || !strings.Contains(text, "</") {
		return false
	}
	pieces, _ := markup.RawHTMLIn(hugoTag.ReplaceAllString(text, "")) // saving refuses what cannot be read
	return slices.ContainsFunc(pieces, func(piece string) bool { return !strings.HasPrefix(piece, "<!--") })
}

var hugoTag = regexp.MustCompile(`(?s)\{\{<\s*(?:rawhtml|unsafe|html)\s*>\}\}.*?\{\{<\s*/.*?\}\}|\{\{[<%].*?[>%]\}\}`)
