package staticsite

import (
	"regexp"
	"slices"
	"strings"
)

// token is a run of text, or one shortcode, Liquid tag or Liquid expression.
type token struct {
	text       string // as written
	isTag      bool
	isHugo     bool
	name       string // empty for an expression
	args       string
	closing    bool
	isVerbatim bool // its content, inner, is not scanned
	inner      string
	indent     string // the white space before it, if it starts its line
	span       int    // how many tokens on its closing tag is
}

const (
	maxTagBytes  = 4000
	maxSpanBytes = 4000
)

var (
	fenceOpening = regexp.MustCompile("^(?:[ \t>]|[-+*] |\\d+[.)] )*(?:(`{3,})[^`]*|(~{3,}).*)\n?$")
	listItem     = regexp.MustCompile(`^\s*(?:[-+*:]|\d+[.)]|\[\^.+\]:)\s`)
	codeElement  = regexp.MustCompile(`(?i)^<(pre|code)[\s>]`)
	tagParts     = regexp.MustCompile(`(?s)^(/?)\s*([\w./-]+)\s*(.*)$`)
	rawBlock     = regexp.MustCompile(`(?s)\{%-?\s*raw\s*-?%\}(.*?)\{%-?\s*endraw\s*-?%\}`)
	rawLine      = regexp.MustCompile(`(?m)^[ \t]*(\{%-?\s*(?:end)?raw\s*-?%\})[ \t]*\n`)
	// Hugo shows a shortcode that is written as a comment. What cannot be written so, an export wraps in "plain".
	escapedShortcode = regexp.MustCompile(`(?s)\{\{% plain "(\{+[<%])" %\}\}|(\{\{[<%])/\*(.*?)\*/([>%]\}\})`)
	// verbatimEnds close the tags whose content is no markup.
	verbatimEnds = endsOf("raw", "verbatim", "comment", "highlight", "codeblock", "code", "mermaid", "katex",
		"math", "mathjax", "latex")
)

func endsOf(names ...string) map[string]*regexp.Regexp {
	ends := map[string]*regexp.Regexp{}
	for _, name := range names {
		ends[name] = regexp.MustCompile(`\{%-?\s*end` + name + `\s*-?%\}|\{\{[<%]\s*/\s*` + name + `\s*[>%]\}\}`)
	}
	return ends
}

func unescapeShortcodes(text string) string {
	return escapedShortcode.ReplaceAllString(text, "$1$2$3$4")
}

// scanner splits a post's text into tokens, passing over its code.
type scanner struct {
	text       string
	at         int
	isMarkdown bool
	generator  generator
	inList     bool
	afterText  bool            // the line before was prose, which indented code cannot interrupt
	neverEnds  map[string]bool // ends that were sought in vain, so that nothing is searched twice
	prose      []byte
	tokens     []token
}

func scan(text string, isMarkdown bool, generator generator) []token {
	s := scanner{text: text, isMarkdown: isMarkdown, generator: generator, neverEnds: map[string]bool{}}
	for s.at < len(text) {
		if s.isMarkdown && (s.at == 0 || text[s.at-1] == '\n') && s.codeBlock() {
			continue
		}
		switch rest := text[s.at:]; {
		case rest[0] == '{' && (s.tag(rest) || s.comment(rest)):
		case rest[0] == '<' && s.codeElement(rest):
		case rest[0] == '`' && s.isMarkdown:
			s.codeSpan(rest)
		case strings.HasPrefix(rest, "\\`"):
			s.keep(2)
		default:
			s.keep(1)
		}
	}
	return append(s.tokens, token{text: string(s.prose)})
}

func (s *scanner) keep(length int) {
	s.prose = append(s.prose, s.text[s.at:s.at+length]...)
	s.at += length
}

// keepCode leaves code as its readers saw it: without the escapes that only hid it from the generator.
func (s *scanner) keepCode(length int) {
	s.prose = append(s.prose, s.shown(s.text[s.at:s.at+length])...)
	s.at += length
}

func (s *scanner) shown(code string) string {
	switch {
	case !strings.Contains(code, "{"):
	case s.generator == hugo:
		return unescapeShortcodes(code)
	case s.generator == jekyll && rawBlock.MatchString(code):
		return rawBlock.ReplaceAllString(rawLine.ReplaceAllString(code, "$1"), "$1")
	}
	return code
}

func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// codeBlock passes over a fenced block or a line of indented code, if one starts here.
func (s *scanner) codeBlock() bool {
	line := firstLine(s.text[s.at:])
	isBlank, isIndented := strings.TrimSpace(line) == "", strings.HasPrefix(line, "    ") || line[0] == '\t'
	if isIndented && !isBlank && !s.afterText && !s.inList {
		s.keepCode(len(line))
		return true
	}
	if s.afterText = !isBlank; !isBlank {
		s.inList = listItem.MatchString(line) || s.inList && (isIndented || line[0] == ' ')
	}
	marks := fenceOpening.FindStringSubmatch(line)
	if marks == nil {
		return false
	}
	fence, length := marks[1]+marks[2], len(line)
	for inner := range strings.Lines(s.text[s.at+length:]) {
		length += len(inner)
		if bare := strings.Trim(inner, " \t>\n"); strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "" {
			break
		}
	}
	s.keepCode(length)
	s.afterText = false
	return true
}

func backticks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }

func (s *scanner) codeSpan(rest string) {
	opening := backticks(rest)
	paragraph, _, _ := strings.Cut(rest[:min(len(rest), maxSpanBytes)], "\n\n")
	for at := opening; at < len(paragraph); {
		next := strings.IndexByte(paragraph[at:], '`')
		if next < 0 {
			break
		}
		run := backticks(paragraph[at+next:])
		if at += next + run; run == opening {
			s.keepCode(at)
			return
		}
	}
	s.keep(opening)
}

func (s *scanner) codeElement(rest string) bool {
	match := codeElement.FindStringSubmatch(rest[:min(len(rest), len("<code>"))])
	if match == nil || s.neverEnds[match[0]] {
		return false
	}
	end := strings.Index(rest, "</"+match[1]+">")
	if end < 0 {
		s.neverEnds[match[0]] = true
		return false
	}
	s.keepCode(end)
	return true
}

func (s *scanner) indent() (indent string, startsLine bool) {
	before := strings.TrimRight(s.text[:s.at], " \t")
	if before != "" && before[len(before)-1] != '\n' {
		return "", false
	}
	return s.text[len(before):s.at], true
}

func (s *scanner) tag(rest string) bool {
	t, end := token{isTag: true}, ""
	switch {
	case strings.HasPrefix(rest, "{{<"):
		t.isHugo, end = true, ">}}"
	case strings.HasPrefix(rest, "{{%"):
		t.isHugo, end = true, "%}}"
	case strings.HasPrefix(rest, "{{"):
		end = "}}"
	case strings.HasPrefix(rest, "{%"):
		end = "%}"
	default:
		return false
	}
	inside, _, found := strings.Cut(rest[len(end):min(len(rest), maxTagBytes)], end)
	if !found {
		return false
	}
	t.text = rest[:len(inside)+2*len(end)]
	if t.isHugo && strings.HasPrefix(inside, "/*") {
		s.prose = append(s.prose, asText(unescapeShortcodes(t.text))...)
		s.at += len(t.text)
		return true
	}
	t.args = strings.TrimSpace(strings.Trim(inside, "-"))
	if parts := tagParts.FindStringSubmatch(t.args); parts != nil && end != "}}" {
		t.closing, t.name, t.args = parts[1] != "", parts[2], parts[3]
		if name, isEnd := strings.CutPrefix(t.name, "end"); isEnd && !t.isHugo && name != "" {
			t.closing, t.name = true, name
		}
	} else if t.isHugo || end != "}}" {
		return false
	}
	t.indent, _ = s.indent()
	s.takeVerbatim(&t, rest)
	s.add(t)
	return true
}

func (s *scanner) add(tag token) {
	s.tokens = append(s.tokens, token{text: string(s.prose)}, tag)
	s.prose, s.at = s.prose[:0], s.at+len(tag.text)
}

// comment takes a comment of Hexo's templates or of Jekyll's Markdown, which readers never saw.
func (s *scanner) comment(rest string) bool {
	start, end := "{::comment}", "{:/"
	if s.generator == hexo {
		start, end = "{#", "#}"
	}
	if !strings.HasPrefix(rest, start) || s.neverEnds[end] {
		return false
	}
	inner, after, found := strings.Cut(rest[len(start):], end)
	if s.neverEnds[end] = !found; !found {
		return false
	}
	if s.generator != hexo { // kramdown ends it with {:/} or {:/comment}
		after = strings.TrimPrefix(strings.TrimPrefix(after, "comment"), "}")
	}
	s.add(token{text: rest[:len(rest)-len(after)], isTag: true, isVerbatim: true, name: "comment", inner: inner})
	return true
}

// takeVerbatim extends a tag such as highlight to its end.
func (s *scanner) takeVerbatim(t *token, rest string) {
	end := verbatimEnds[t.name]
	if end == nil || t.closing || s.neverEnds[t.name] {
		return
	}
	found := end.FindStringIndex(rest[len(t.text):])
	if found == nil {
		s.neverEnds[t.name] = true
		return
	}
	t.inner, t.text, t.isVerbatim = rest[len(t.text):len(t.text)+found[0]], rest[:len(t.text)+found[1]], true
	if !slices.Contains([]string{"raw", "verbatim"}, t.name) {
		t.inner = s.shown(t.inner)
	}
}

var tagLike = regexp.MustCompile(`<([/!?a-zA-Z])`)

// asText keeps a tag that is shown as written from being taken for HTML.
func asText(tag string) string { return tagLike.ReplaceAllString(tag, "&lt;$1") }
