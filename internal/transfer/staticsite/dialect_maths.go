package staticsite

import (
	"html"
	"regexp"
	"slices"
	"strings"
)

var (
	escapedMark = regexp.MustCompile("\\\\([\\\\`*_{}\\[\\]()#+.!|<>-])")
	// escapedTeX is what an author writes only to get TeX through Markdown.
	escapedTeX = regexp.MustCompile(`\\\\\\\\|\\\\[{}]|\\\*|\\_[{\\]|[})]\\_|(?:^|[^a-zA-Z])[a-zA-Z]\\_`)

	// doubledMarks are MathJax's \( and \[, as they had to be typed.
	doubledMarks = replacing(`\\`, `\\\\\(((?:[^\n]|\n[^\n])+?)\\\\\)|\\\\\[((?:[^\n]|\n[^\n])+?)\\\\\]`,
		func(_ *converter, groups []string) string {
			if groups[1] != "" {
				return `\(` + unescapedTeX(groups[1]) + `\)`
			}
			return `\[` + unescapedTeX(groups[2]) + `\]`
		})
	escapedFormulas = replacing("$", `\$\$(?:[^$\n]|\n[^$\n])+\n?\$\$|\$[^$\n]+\$`,
		func(c *converter, groups []string) string {
			if c.site.generator == jekyll && strings.HasPrefix(groups[0], "$$") { // kramdown itself protects these
				return groups[0]
			}
			return unescapedTeX(groups[0])
		})
	// wrappedFormulas are in HTML only to be out of Markdown's reach. MathJax found them there all the same.
	wrappedFormulas = replacing("</",
		`(?m)^<(?:div|p|center)\b[^>]*>\s*(?:\$\$([^$\x1a]+)\$\$|\\\[([^$<\x1a]+)\\\])\s*</(?:div|p|center)>[ \t]*$`,
		func(c *converter, groups []string) string {
			return c.code("math", "", token{inner: html.UnescapeString(groups[1] + groups[2])})
		})
	ownMarks       = []string{"$", "$$", `\(`, `\[`}
	mathsRenderers = regexp.MustCompile(`hexo-(?:renderer-(?:pandoc|kramed|markdown-it-plus)|filter-mathjax)|katex`)
)

func unescapedTeX(tex string) string {
	if !escapedTeX.MatchString(tex) {
		return tex
	}
	return escapedMark.ReplaceAllString(tex, "$1")
}

// mathsRules read the delimiters that Hugo is told to pass through. Where no renderer protected formulas, they undo
// the escapes by which the author did.
func (s *site) mathsRules() (rules []rule) {
	passthrough := s.config.get("markup/goldmark/extensions/passthrough")
	if !passthrough.get("enable").isOn() {
		if mathsRenderers.MatchString(s.packages) {
			return nil
		}
		return []rule{doubledMarks, escapedFormulas}
	}
	for kind, marks := range [][2]string{{"$$", "$$"}, {"$`", "`$"}} {
		for _, pair := range passthrough.get("delimiters/" + []string{"block", "inline"}[kind]).list {
			given := pair.texts()
			if len(given) != 2 || slices.Contains(ownMarks, given[0]) {
				continue
			}
			pattern := regexp.QuoteMeta(given[0]) + `((?:[^\n]|\n[^\n])+?)` + regexp.QuoteMeta(given[1])
			rules = append(rules, replacing(given[0], pattern, func(_ *converter, groups []string) string {
				return marks[0] + groups[1] + marks[1]
			}))
		}
	}
	return rules
}
