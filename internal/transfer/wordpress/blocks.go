package wordpress

import (
	"encoding/json"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"example.com/redink/internal/transfer/foreign"
)

const maxPatternDepth = 4

// restrictedBlock names the blocks with which plugins keep text from some readers.
var restrictedBlock = regexp.MustCompile(`paywall|premium-content|member(?:s|ship|press|ful)\b.*/|^pmpro/|^codoc/|` +
	`restrict|protected|private|subscriber-view|hide-?content`)

// block is one of the comments that open and close the block editor's blocks.
type block struct {
	name, attrs    string
	closes, isVoid bool
}

type blockAttrs struct {
	Ref      json.Number `json:"ref"`
	URL      string      `json:"url"`
	Metadata struct {
		Visibility any `json:"blockVisibility"`
	} `json:"metadata"`
	// The Block Visibility plugin's settings.
	Visibility struct {
		Hide     bool  `json:"hideBlock"`
		Controls []any `json:"controlSets"`
	} `json:"blockVisibility"`
}

func blockOf(t foreign.Token) (block, bool) {
	if t.Type != html.CommentToken {
		return block{}, false
	}
	var b block
	text := strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(t.Raw, "<!--"), "-->"))
	text, b.closes = strings.CutPrefix(text, "/")
	text, isBlock := strings.CutPrefix(text, "wp:")
	text, b.isVoid = strings.CutSuffix(text, "/")
	b.name, b.attrs, _ = strings.Cut(text, " ")
	return b, isBlock
}

// nesting is how the comment changes the number of open blocks.
func (b block) nesting() int {
	switch {
	case b.closes:
		return -1
	case b.isVoid:
		return 0
	}
	return 1
}

// resolveBlocks takes out hidden blocks, and fills in those whose text is kept elsewhere.
func (b *body) resolveBlocks(text string, depth int) string {
	if !strings.Contains(text, "wp:") {
		return text
	}
	var out strings.Builder
	hidden := 0
	for _, t := range foreign.Tokenize(text) {
		mark, isBlock := blockOf(t)
		switch {
		case hidden > 0 && isBlock:
			hidden += mark.nesting()
		case hidden > 0:
		case !isBlock || mark.closes:
			out.WriteString(t.Raw)
		default:
			var attrs blockAttrs
			_ = json.Unmarshal([]byte(mark.attrs), &attrs) // Most have none, and other blocks use these names for other things.
			b.isRestricted = b.isRestricted || len(attrs.Visibility.Controls) > 0 ||
				restrictedBlock.MatchString(mark.name) || foreign.NamesALock(mark.name)
			switch {
			case attrs.Visibility.Hide || attrs.Metadata.Visibility == false:
				b.hadHidden, hidden = true, mark.nesting()
			case mark.isVoid:
				out.WriteString(b.voidBlock(mark.name, attrs, depth))
			default:
				out.WriteString("<!-- wp:" + mark.name + " -->")
			}
		}
	}
	return out.String()
}

// voidBlock is the HTML of a block that WordPress drew each time it was shown.
func (b *body) voidBlock(name string, attrs blockAttrs, depth int) string {
	pattern, isKnown := b.site.patterns[word(attrs.Ref)]
	switch {
	case name == "block" && isKnown && depth < maxPatternDepth && b.insert(len(pattern)):
		return b.resolveBlocks(pattern, depth+1)
	case name == "footnotes" && b.footnotes != "":
		stored := b.footnotes
		b.footnotes = "" // Their ids can be given only once.
		return footnotes(stored)
	case name == "social-link":
		return foreign.Wrap("li", foreign.Link(attrs.URL, ""))
	case bareURL.MatchString(attrs.URL):
		return foreign.Embed(attrs.URL)
	}
	b.dynamicBlocks[name] = true
	return ""
}

func footnotes(stored string) string {
	var notes []struct {
		ID      string `json:"id"`
		Content string `json:"content"`
	}
	if json.Unmarshal([]byte(stored), &notes) != nil {
		return foreign.Wrap("p", html.EscapeString(stored))
	}
	var items strings.Builder
	for _, note := range notes {
		items.WriteString(foreign.Wrap("li", note.Content+" "+foreign.Link("#"+note.ID+"-link", "↩︎"), "id", note.ID))
	}
	return foreign.Wrap("div", foreign.Wrap("ol", items.String()), "class", "footnotes")
}
