package markup

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

const diffPrefix = "diff-"

// code is stored as <pre data-marked="2-3" data-first-line="1"><code class="language-go">, with language-diff-go for
// a diff of Go. A file name is the caption of a <figure class="rd-code"> around that.
type code struct{ plain }

func (code) matches(n *html.Node) bool { return n.Data == "pre" || isMarked(n, "figure", "rd-code") }
func (code) classes() string           { return "rd-code" }

// fenceOf returns the text of a fenced block whose language is the one given.
func fenceOf(c *conversion, n ast.Node, language string) (string, bool) {
	fence, isFence := n.(*ast.FencedCodeBlock)
	if !isFence || !strings.EqualFold(string(fence.Language(c.source)), language) {
		return "", false
	}
	return string(fence.Lines().Value(c.source)), true
}

func writeFence(info, text string) string {
	fence := strings.Repeat("`", max(3, LongestRun(text, '`')+1))
	return fence + info + "\n" + text + fence
}

// The options of a fence, as Zenn, Qiita, Docusaurus, MkDocs and Hugo write them.
var (
	fenceLanguage = regexp.MustCompile(`^(?:(diff)[ _-]+)?([\w+#.-]*)(?::([^\s{]+))?(?:[\s{]|$)`)
	fenceTitle    = regexp.MustCompile(`\b(?:title|filename|file)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s,}]+))`)
	fenceMarks    = regexp.MustCompile(`\{([\d ,-]+)\}|\bhl_lines\s*=\s*(\[[^\]]*\]|"[^"]*"|[\d-]+)`)
	fenceNumbers  = regexp.MustCompile(`(?i)\b(?:showLineNumbers|linenums|linenos)\b(?:\s*=\s*"?(\w+))?`)
	fenceStart    = regexp.MustCompile(`(?i)\blinenostart\s*=\s*"?(\d+)`)
	lineRange     = regexp.MustCompile(`(\d{1,6})(?:-(\d{1,6}))?`)
)

func (code) read(c *conversion, n ast.Node) ast.Node {
	fence, isFence := n.(*ast.FencedCodeBlock)
	if !isFence || fence.Info == nil {
		return nil
	}
	info := string(fence.Info.Value(c.source))
	option := func(pattern *regexp.Regexp) string {
		return strings.Join(append(pattern.FindStringSubmatch(info), "")[1:], "")
	}
	language, name := "", ""
	if parts := fenceLanguage.FindStringSubmatch(info); parts != nil && !fenceNumbers.MatchString(parts[2]) {
		language, name = strings.Trim(parts[1]+"-"+parts[2], "-"), parts[3]
	} else if strings.HasPrefix(info, "diff ") {
		language = "diff"
	} else if first := strings.FieldsFunc(info, func(r rune) bool { return r == ',' || r == ' ' }); len(first) > 0 &&
		parts == nil && languageName.MatchString(first[0]) {
		language = first[0] // as in rust,ignore
	}
	if language != "" {
		language = languagePrefix + language
	}
	name, info = cmp.Or(option(fenceTitle), name), fenceTitle.ReplaceAllString(info, "")
	firstLine := ""
	if numbers := option(fenceNumbers); fenceNumbers.MatchString(info) && numbers != "false" {
		firstLine = cmp.Or(option(fenceStart), number.FindString(numbers), "1")
	}
	marked := strings.Join(lineRange.FindAllString(option(fenceMarks), -1), ",")
	pre := newTag("pre", "data-marked", marked, "data-first-line", firstLine).
		with(newTag("code", "class", language).with(literal(string(fence.Lines().Value(c.source)))))
	if name == "" {
		return pre
	}
	return newTag("figure", "class", "rd-code").with(newTag("figcaption").with(literal(name)), pre)
}

func (code) write(_ *writer, n *html.Node) string {
	pre, options := n, ""
	if n.Data == "figure" {
		pre, options = childNamed(n, "pre"), ` title="`+rawText(childNamed(n, "figcaption"))+`"`
	}
	if pre == nil || childNamed(pre, "code") == nil {
		return ""
	}
	if marked := attr(pre, "data-marked"); marked != "" {
		options += " {" + marked + "}"
	}
	if first := attr(pre, "data-first-line"); first != "" {
		options += strings.TrimSuffix(" showLineNumbers="+first, "=1")
	}
	language := languageOf(childNamed(pre, "code"))
	if inner, isDiff := strings.CutPrefix(language, diffPrefix); isDiff {
		language = "diff " + inner
	}
	return writeFence(strings.TrimSpace(language+options), strings.TrimSuffix(rawText(pre), "\n")+"\n")
}

func (code) render(r *renderer, pre *html.Node) {
	code := childNamed(pre, "code")
	if code == nil {
		return
	}
	language, isDiff := strings.CutPrefix(strings.ToLower(languageOf(code)), diffPrefix)
	if language != "" {
		setAttr(pre, "data-language", language)
	}
	source, isPlain := sourceOf(code)
	var changes []string
	if isDiff && isPlain {
		source, changes = splitDiff(source)
		setText(code, source)
	}
	r.code.highlight(code, language)
	if isPlain && (isDiff || hasAttr(pre, "data-marked") || hasAttr(pre, "data-first-line")) {
		markLines(pre, code, changes)
	}
}

// splitDiff takes the signs off a diff, so that its code can be highlighted and copied. It names an element for each
// line.
func splitDiff(diff string) (source string, changes []string) {
	lines := strings.Split(diff, "\n")
	// Some leave out the space before a line that has not changed.
	hasMargin := !slices.ContainsFunc(lines, func(line string) bool {
		return line != "" && !strings.ContainsAny(line[:1], "+-@ ")
	})
	for i, line := range lines {
		change := map[string]string{"+": "ins", "-": "del"}[truncate(line, 1)]
		if change != "" || hasMargin && strings.HasPrefix(line, " ") {
			lines[i] = line[1:]
		}
		changes = append(changes, change)
	}
	return strings.Join(lines, "\n"), changes
}

// markLines puts each line of highlighted code in an element of its own.
func markLines(pre, code *html.Node, changes []string) {
	pieces := slices.Collect(code.ChildNodes())
	code.FirstChild, code.LastChild = nil, nil
	var lines []*html.Node
	isLineStart := true
	for _, piece := range pieces {
		for part := range strings.Lines(rawText(piece)) {
			if isLineStart {
				lines = append(lines, newElement("span"))
			}
			parent := lines[len(lines)-1]
			if class := attr(piece, "class"); class != "" {
				parent = newElement("span", "class", class)
				lines[len(lines)-1].AppendChild(parent)
			}
			appendText(parent, part)
			isLineStart = strings.HasSuffix(part, "\n")
		}
	}
	for _, marked := range lineRange.FindAllStringSubmatch(attr(pre, "data-marked"), -1) {
		from, _ := strconv.Atoi(marked[1]) // The pattern has only digits.
		to, _ := strconv.Atoi(cmp.Or(marked[2], marked[1]))
		for i := max(from, 1); i <= min(to, len(lines)); i++ {
			lines[i-1].Data = "mark"
		}
	}
	first, err := strconv.Atoi(attr(pre, "data-first-line"))
	for i, line := range lines {
		if changes != nil {
			line.Data = cmp.Or(changes[i], line.Data)
		}
		if err == nil {
			setAttr(line, "data-line", strconv.Itoa(first+i))
		}
		code.AppendChild(line)
	}
	setAttr(code, "class", "rd-lines "+attr(code, "class"))
}
