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

// listOfAttributes matches kramdown's {: .class #id key="value"}, and holds what is inside.
const listOfAttributes = `\{:((?: *(?:[.#][\w:-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[\w%]+)))+) *\}`

var (
	attribute    = regexp.MustCompile(`([.#])([\w:-]+)|([\w-]+)=["']?([^"'\n]*?)(?:["']| |$)`)
	calloutClass = regexp.MustCompile(`^(?:notice|prompt|box|alert|callout|block)-*(\w*)$|^(note|tip|warning|important)$`)
	quoteMarks   = regexp.MustCompile(`(?m)^> ?`)
	tableRule    = regexp.MustCompile(`^[+|: \t]*[-=][+|: \t=-]*$`)
	cellBorder   = regexp.MustCompile(`\\.|\|`)

	kramdownRules = []rule{
		replacing("{:", `\{::options[^}\n]*/\}|\{::nomarkdown[^}\n]*\}|\{:/(?:nomarkdown)?\}`, dropped),
		replacing("\n^", `(?m)^\^$`, dropped),
		replacing("*[", `(?m)^\*\[([^\]\n]+)\]: *([^\n]*)\n?`, func(c *converter, groups []string) string {
			c.report("*[" + groups[1] + "]")
			return hiddenComment(groups[1]+": "+groups[2]) + "\n"
		}),
		replacing("![", `(!\[[^\]\n]*\]\()([^()<>"'\n]* [^()<>"'\n]*\.\w{3,4})\)`,
			func(_ *converter, groups []string) string {
				return groups[1] + hrefEscapes.Replace(strings.TrimSpace(groups[2])) + ")"
			}),
		replacing("{:", `!\[([^\]\n]*)\]\(([^\s()]+)\)`+listOfAttributes, sizedImage),
		replacing("{:", `(?m)^(#{1,6} [^\n]+)\n`+listOfAttributes+`[ \t]*$`, func(_ *converter, groups []string) string {
			if id := attributesIn(groups[2])["id"]; plainID.MatchString(id) {
				return groups[1] + " {#" + id + "}"
			}
			return groups[1]
		}),
		replacing("{:", `(?m)^((?:[^\s{][^\n]*\n)+)`+listOfAttributes+`[ \t]*$`, func(c *converter, groups []string) string {
			return c.markedBlock(strings.TrimSuffix(groups[1], "\n"), attributesIn(groups[2]))
		}),
		replacing("{:", `(?m)^`+listOfAttributes+`[ \t]*\n((?:[^\s{][^\n]*(?:\n|\z))+)`,
			func(c *converter, groups []string) string {
				return c.markedBlock(strings.TrimSuffix(groups[2], "\n"), attributesIn(groups[1])) + "\n"
			}),
		replacing("{:", `(?m)^[ \t]*`+listOfAttributes+`[ \t]*\n|`+listOfAttributes,
			dropped),
		{holding("|"), kramdownTables},
		definitions,
	}
	hugoBlockAttributes = replacing("{", `(?m)^\{(?: *(?:[.#][\w-]+|[\w-]+="[^"\n]*"))+ *\}[ \t]*$\n?`,
		dropped)
)

func dropped(*converter, []string) string { return "" }

func attributesIn(list string) map[string]string {
	found := map[string]string{}
	for _, match := range attribute.FindAllStringSubmatch(list, -1) {
		name := cmp.Or(map[string]string{".": "class", "#": "id"}[match[1]], match[3])
		found[name] = strings.TrimSpace(found[name] + " " + match[2] + match[4])
	}
	return found
}

// sizedImage is HTML if the list gives the picture a size, which Markdown cannot.
func sizedImage(_ *converter, groups []string) string {
	given := attributesIn(groups[3])
	width, height := cmp.Or(given["width"], given["w"]), cmp.Or(given["height"], given["h"])
	if width+height+given["style"] == "" {
		return "![" + groups[1] + "](" + groups[2] + ")"
	}
	picture := foreign.Tag("img", "src", groups[2], "width", width, "height", height, "style", given["style"])
	return strings.TrimSuffix(picture, ">") + ` alt="` + html.EscapeString(groups[1]) + `">`
}

// markedBlock keeps a block's id, and makes a callout of it if its class was that of a theme's box.
func (c *converter) markedBlock(text string, given map[string]string) string {
	if id := given["id"]; id != "" {
		text = foreign.Tag("a", "id", id) + "</a>\n\n" + text
	}
	kind := ""
	for class := range strings.FieldsSeq(given["class"]) {
		if match := calloutClass.FindStringSubmatch(class); match != nil {
			kind = cmp.Or(calloutKinds[match[1]+match[2]], kind, "note")
		}
	}
	if kind == "" {
		return text
	}
	return c.container(kind, "", quoteMarks.ReplaceAllString(text, ""))
}

// kramdownTables respells the tables that are none in GitHub's Markdown: those with more rules than one, or no header.
func kramdownTables(_ *converter, text string, layout markup.Layout) string {
	editor, at := foreign.Edit(text), 0
	for part := range strings.SplitAfterSeq(layout.Prose, "\n\n") {
		body := strings.Trim(part, "\n")
		from := at + strings.Index(part, body)
		if table := respelledTable(strings.Split(body, "\n"), strings.Split(text[from:from+len(body)], "\n")); table != "" {
			editor.Replace(from, from+len(body), table)
		}
		at += len(part)
	}
	return editor.String()
}

// respelledTable is empty for lines that are no table, or need no change.
func respelledTable(masked, lines []string) string {
	var rows [][]string
	headRows, rules, alignments := 0, 0, []string(nil)
	for i, line := range masked {
		switch {
		case tableRule.MatchString(line) && strings.ContainsAny(line, "|+"):
			if rules++; headRows == 0 && len(rows) > 0 && i < len(masked)-1 && !strings.Contains(line, "=") {
				line = strings.ReplaceAll(line, "+", "|")
				headRows, alignments = len(rows), cellsOf(line, line)
			}
		case !strings.Contains(line, "|") || strings.IndexAny(line, " \t>") == 0:
			return ""
		default:
			rows = append(rows, cellsOf(line, lines[i]))
		}
	}
	switch {
	case len(rows) == 0, rules == 0 && (masked[0][0] != '|' || strings.Contains(masked[0], "$")),
		rules == 1 && headRows == 1 && len(alignments) == len(rows[0]) && !strings.Contains(masked[1], "+"):
		return ""
	case headRows != 1:
		return tableElement(rows, headRows)
	}
	columns := len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
	for len(alignments) < columns {
		alignments = append(alignments, "---")
	}
	rows[0] = append(rows[0], make([]string, columns-len(rows[0]))...)
	var table []string
	for _, row := range slices.Insert(rows, 1, alignments[:columns]) {
		table = append(table, "| "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(table, "\n")
}

func cellsOf(masked, line string) (cells []string) {
	from := 0
	for _, border := range cellBorder.FindAllStringIndex(masked, -1) {
		if masked[border[0]] == '|' {
			if border[0] > 0 {
				cells = append(cells, strings.TrimSpace(line[from:border[0]]))
			}
			from = border[1]
		}
	}
	if last := strings.TrimSpace(line[from:]); last != "" {
		cells = append(cells, last)
	}
	return cells
}

func tableElement(rows [][]string, headRows int) string {
	var table strings.Builder
	for i, row := range rows {
		name := map[bool]string{true: "th", false: "td"}[i < headRows]
		table.WriteString("<tr>")
		for _, cell := range row {
			table.WriteString("<" + name + ">" + inlineHTML(cell) + "</" + name + ">")
		}
		table.WriteString("</tr>\n")
	}
	return "<table>\n" + table.String() + "</table>"
}
