package staticsite

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
)

const (
	maxFileBytes  = 4 * blog.MaxBodyBytes
	maxTableBytes = 256 << 10
)

// fence is how a file marks its front matter.
type fence int

const (
	noFence fence = iota
	yamlFence
	closingFence // only the closing ---, as Hexo allows
	hugoFence    // TOML or JSON
)

// document is a file split into its front matter and its text.
type document struct {
	front value
	fence fence
	body  string
}

var (
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	opening   = regexp.MustCompile(`\A\s*(-{3,}|\+{3})[ \t]*\n`)
	yamlEnd   = regexp.MustCompile(`(?m)^(?:-{3,}|\.{3})[ \t]*$\n?`)
	tomlEnd   = regexp.MustCompile(`(?m)^\+{3}[ \t]*$\n?`)
	jsonStart = regexp.MustCompile(`\A\s*\{\s*"`)
	usualKey  = regexp.MustCompile(`(?i)\A\s*(?:[\w-]+[:：].*\n(?:[ \t-].*\n)*)*?` +
		`(?:title|date|layout|tags|categories|published|draft|password|hidden|private|encrypt)[ \t]*[:：]`)
	yamlFault  = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	tomlKeyRow = regexp.MustCompile(`^\s*["']?([\w-]+)["']?\s*=`)
	// An input method or a paste gives a wide colon or an odd space, which looks like the plain one but is not YAML.
	oddColon = regexp.MustCompile(`(?m)^([\w-]+)(?:：|:[\x{A0}\x{3000}])[ \x{A0}\x{3000}]*`)
	oddDash  = regexp.MustCompile(`(?m)^( *-)[\x{A0}\x{3000}]+`)
)

func problem(file string, line int, message string, args ...any) error {
	return &source.Problem{File: file, Line: line, Cause: source.Say(message, args...)}
}

// readText returns a file as UTF-8 with plain line ends and no byte-order mark.
func readText(fsys fs.FS, file string) (string, error) {
	opened, err := fsys.Open(file)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, maxFileBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxFileBytes {
		return "", problem(file, 0, "staticsite.tooLarge", "Megabytes", maxFileBytes>>20)
	}
	text, number := lineEnds.Replace(strings.TrimPrefix(string(data), "\uFEFF")), 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", problem(file, number, "staticsite.notUTF8")
		}
	}
	return text, nil
}

func readDocument(fsys fs.FS, file string) (doc document, err error) {
	text, err := readText(fsys, file)
	if err != nil {
		return doc, err
	}
	start, end, parse := 0, yamlEnd, parseYAML
	switch marks := opening.FindStringSubmatch(text); {
	case marks != nil && marks[1] == "+++":
		doc.fence, start, end, parse = hugoFence, len(marks[0]), tomlEnd, parseTOML
	case marks != nil:
		doc.fence, start = yamlFence, len(marks[0])
	case jsonStart.MatchString(text):
		return splitJSON(file, text)
	case usualKey.MatchString(text) && yamlEnd.MatchString(text):
		doc.fence = closingFence
	default:
		return document{body: text}, nil
	}
	linesBefore, closing := strings.Count(text[:start], "\n"), end.FindStringIndex(text[start:])
	if closing == nil {
		return doc, problem(file, linesBefore, "staticsite.unclosed", "Marks", strings.TrimSpace(text[:start]))
	}
	doc.body = text[start+closing[1]:]
	// The copy lets the body be freed while the front matter is kept.
	doc.front, err = parse(file, strings.Clone(text[start:start+closing[0]]), linesBefore)
	doc.front = doc.front.over(doc.front.get("params"))
	return doc, err
}

func splitJSON(file, text string) (document, error) {
	var table json.RawMessage
	decoder := json.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&table); err != nil {
		return document{}, problem(file, 1, "staticsite.broken", "Format", "JSON", "Cause", err.Error())
	}
	front, err := parseYAML(file, string(table), 0)
	return document{front: front.over(front.get("params")), fence: hugoFence, body: text[decoder.InputOffset():]}, err
}

func parseYAML(file, text string, linesBefore int) (value, error) {
	parsed, err := parseAnyYAML(file, text, linesBefore)
	if err != nil {
		return value{}, err
	}
	return asTable(file, parsed)
}

func asTable(file string, parsed value) (value, error) {
	if parsed.text != "" || parsed.list != nil {
		return value{}, problem(file, parsed.line, "staticsite.notTable")
	}
	return parsed, nil
}

func parseAnyYAML(file, text string, linesBefore int) (value, error) {
	if len(text) > maxTableBytes {
		return value{}, problem(file, linesBefore+1, "staticsite.tableTooLarge", "Kilobytes", maxTableBytes>>10)
	}
	text = oddDash.ReplaceAllString(oddColon.ReplaceAllString(text, "$1: "), "$1 ")
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		line, cause := 1, err.Error()
		if match := yamlFault.FindStringSubmatch(cause); match != nil {
			line, _ = strconv.Atoi(match[1])
			cause = cause[len(match[0]):]
		}
		return value{}, problem(file, linesBefore+max(line, 1), "staticsite.broken", "Format", "YAML", "Cause", cause)
	}
	return anchors{}.fromYAML(&root, linesBefore), nil
}

func parseTOML(file, text string, linesBefore int) (value, error) {
	if len(text) > maxTableBytes {
		return value{}, problem(file, linesBefore+1, "staticsite.tableTooLarge", "Kilobytes", maxTableBytes>>10)
	}
	var decoded map[string]any
	if err := toml.Unmarshal([]byte(text), &decoded); err != nil {
		line := 1
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = fault.Position()
		}
		return value{}, problem(file, linesBefore+line, "staticsite.broken", "Format", "TOML", "Cause",
			strings.TrimPrefix(err.Error(), "toml: "))
	}
	table := fromTOML(decoded)
	for i, row := range strings.Split(text, "\n") {
		if match := tomlKeyRow.FindStringSubmatch(row); match != nil {
			if field, ok := table.keys[foldKey(match[1])]; ok && field.line == 0 {
				field.line = linesBefore + i + 1
				table.keys[foldKey(match[1])] = field
			}
		}
	}
	return table, nil
}
