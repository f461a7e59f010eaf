package markup

import (
	"regexp"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
)

// ToMarkdown rewrites sanitized HTML as Markdown and loses nothing: a block that would not come back
// from Markdown as it was stays HTML, which Markdown allows.
func ToMarkdown(clean string) (string, error) {
	doc, err := parse(clean)
	if err != nil {
		return "", err
	}
	convert := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(),
	))
	var blocks []string
	previous := ""
	for _, block := range topBlocks(doc.body) {
		block = emptyCell.ReplaceAllString(block, "$1$2")
		source, err := convert.ConvertString(block)
		// Two lists in a row would run together.
		continuesList := len(block) > 3 && strings.HasPrefix(previous, block[:3]) &&
			(block[:3] == "<ul" || block[:3] == "<ol")
		if err != nil || continuesList || !comesBack(source, block) {
			// An empty line would end the HTML block.
			source = emptyLine.ReplaceAllString(block, "&#10;$1\n")
		}
		blocks, previous = append(blocks, source), block
	}
	return strings.Join(blocks, "\n\n"), nil
}

var (
	emptyLine = regexp.MustCompile(`\n([ \t]*)\n`)
	// emptyCell holds only the break that gives the editor's caret a place.
	emptyCell = regexp.MustCompile(`(<t[dh](?: [^>]*)?>)<br/?>(</t[dh]>)`)
)

// topBlocks returns the HTML of each block of body, and of each run of text between them.
func topBlocks(body *html.Node) []string {
	var blocks []string
	run := newElement("div")
	endRun := func() {
		if block := strings.TrimSpace(serialize(run)); block != "" {
			blocks = append(blocks, block)
		}
		run = newElement("div")
	}
	for body.FirstChild != nil {
		n := body.FirstChild
		body.RemoveChild(n)
		standsAlone := n.Type == html.ElementNode && n.Data != "br" && (blockElements[n.Data] || n.Data == "iframe")
		if standsAlone {
			endRun()
		}
		if run.AppendChild(n); standsAlone {
			endRun()
		}
	}
	endRun()
	return blocks
}

var layoutBreaks = strings.NewReplacer(">\n", ">", "\n<", "<")

func comesBack(source, block string) bool {
	back, err := FromMarkdown(source)
	if err == nil {
		back, _, err = Sanitize(back)
	}
	return err == nil && layoutBreaks.Replace(strings.TrimSpace(back)) == layoutBreaks.Replace(block)
}
