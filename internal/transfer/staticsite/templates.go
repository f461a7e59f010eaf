package staticsite

import (
	"errors"
	"path"
	"regexp"
	"strings"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
)

const (
	maxTemplateBytes = 16 << 10
	// maxExpansionBytes bounds all that the templates and included files of one post may make, on the way too.
	maxExpansionBytes = 8 << 20
)

var (
	errTooMuch = errors.New("the template makes too much text")
	lineBreaks = regexp.MustCompile(`\s*\n\s*`)
	firstTag   = regexp.MustCompile(`^<([a-zA-Z]\w*)`)
)

// expander runs a template that the site defines. None can loop, call another, or reach a file or the network.
type expander func(c *converter, tag call) (string, error)

// spend reports whether the post may grow by so many bytes.
func (s *site) spend(size int) bool {
	s.expanded += size
	return s.expanded <= maxExpansionBytes
}

// made counts a text that a template's function returns.
func (s *site) made(text string) (string, error) {
	if !s.spend(len(text)) {
		return "", errTooMuch
	}
	return text, nil
}

// replaced is strings.Replace, which is paid for before it runs.
func (s *site) replaced(text, old, with string, most int) (string, error) {
	if !s.spend(len(text) + strings.Count(text, old)*len(with)) {
		return "", errTooMuch
	}
	return strings.Replace(text, old, with, most), nil
}

// meteredText collects what a template writes.
type meteredText struct {
	site *site
	text strings.Builder
}

func (m *meteredText) Write(p []byte) (int, error) {
	if !m.site.spend(len(p)) {
		return 0, errTooMuch
	}
	return m.text.Write(p)
}

// ownTemplate expands a shortcode or an include from the site's template for it, if that is a simple one.
func (c *converter) ownTemplate(tag call) (output, bool) {
	for _, file := range c.templateFiles(tag) {
		expand, isKnown := c.site.templates[file]
		if !isKnown {
			expand = c.site.loadTemplate(file, tag.isHugo)
			c.site.templates[file] = expand
		}
		if expand == nil {
			continue
		}
		text, err := expand(c, tag)
		if !c.site.spend(maxTemplateBytes/16) || err != nil {
			break
		}
		if text = strings.TrimSpace(text); strings.HasPrefix(tag.text, "{{<") {
			return settled(text), true
		}
		return output{text, strings.Contains(text, "\n") && startsBlock(text)}, true
	}
	return output{}, false
}

// templateFiles are where the generator looks, in its order.
func (c *converter) templateFiles(tag call) (files []string) {
	s, name := c.site, path.Clean("/"+tag.get("", 0))
	switch {
	case tag.isHugo:
		for _, theme := range append([]string{".."}, s.config.get("theme").texts()...) {
			for _, folder := range []string{"layouts/shortcodes", "layouts/_shortcodes"} {
				file := path.Join(s.root, "themes", theme, folder, path.Clean("/"+tag.name))
				files = append(files, file+".html", file+".md")
			}
		}
	case tag.name == "include" || tag.name == "include_cached":
		files = []string{path.Join(s.content, "_includes", name)}
	case tag.name == "include_relative":
		files = []string{path.Join(path.Dir(c.file), name)}
	}
	return files
}

// loadTemplate returns nil if there is no such file.
func (s *site) loadTemplate(file string, isHugo bool) expander {
	if !exists(s.files, file) {
		return nil
	}
	text, err := readText(s.files, file)
	var expand expander
	switch {
	case err != nil:
	case len(text) > maxTemplateBytes:
		err = errTooMuch
	case isHugo:
		expand, err = s.parseShortcode(text)
	default:
		expand, err = s.parseInclude(text)
	}
	if err != nil {
		return func(*converter, call) (string, error) { return "", err }
	}
	return expand
}

func startsBlock(text string) bool {
	name := firstTag.FindStringSubmatch(text)
	return name != nil && foreign.BlockElements[strings.ToLower(name[1])]
}

// settled puts HTML on one line, where Markdown takes none of it for code or for its own.
func settled(text string) output {
	var line strings.Builder
	for tokens := foreign.Tokenize(text); len(tokens) > 0; {
		taken, piece := tokens[:1], lineBreaks.ReplaceAllString(tokens[0].Raw, " ")
		if tokens[0].Is("pre") {
			taken = tokens.Element()
			piece = strings.ReplaceAll(taken.HTML(), "\n", "&#10;")
		} else if tokens[0].Is("style") {
			taken, piece = tokens.Element(), ""
		}
		line.WriteString(piece)
		tokens = tokens[len(taken):]
	}
	text = strings.TrimSpace(line.String())
	return output{text, startsBlock(text)}
}

// markdownified renders Markdown for a place in a template. A single paragraph loses its tags.
func (s *site) markdownified(text string) (string, error) {
	rendered, err := markup.FromMarkdown(dedented(text))
	if err != nil {
		return "", err
	}
	if inner, isParagraph := strings.CutPrefix(rendered, "<p>"); isParagraph &&
		strings.Index(inner, "</p>") == len(inner)-5 {
		rendered = inner[:len(inner)-5]
	}
	return s.made(rendered)
}

// rooted is an address within the site, as it is written to start at the site's root.
func rooted(rawURL string) string {
	if isURL(rawURL) {
		return rawURL
	}
	return "/" + rawURL
}
