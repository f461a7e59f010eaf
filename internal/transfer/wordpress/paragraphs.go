package wordpress

import (
	"strings"

	"golang.org/x/net/html"

	"example.com/redink/internal/transfer/foreign"
)

var (
	// Line breaks within these are left as they are.
	opaqueElements = foreign.Set("audio iframe math object picture pre script select style svg textarea video")
	// These can hold no paragraphs.
	lineElements = foreign.Set("dt h1 h2 h3 h4 h5 h6 legend p summary")
	shownInline  = foreign.Set("audio embed iframe img input math object picture select svg textarea video")
)

// paragraphs marks up the classic editor's text, in which a blank line ends a paragraph and a line break is one.
// What is within a block is marked up already.
func paragraphs(text string) string {
	var w paragraphWriter
	blocks := 0
	for tokens := foreign.Tokenize(text); len(tokens) > 0; {
		t, taken := tokens[0], tokens[:1]
		if t.IsStart() && opaqueElements[t.Data] {
			taken = tokens.Element()
		}
		tokens = tokens[len(taken):]
		mark, isBlock := blockOf(t)
		switch {
		case isBlock:
			w.flush()
			if mark.name != "shortcode" && mark.name != "freeform" {
				blocks = max(0, blocks+mark.nesting())
			}
		case blocks > 0:
			w.out.WriteString(taken.HTML())
		case t.Type == html.TextToken:
			w.text(t.Raw)
		case t.Type == html.CommentToken && strings.TrimSpace(t.Data) != "nextpage":
		case t.Type == html.CommentToken || foreign.BlockElements[t.Data]:
			w.flush()
			w.out.WriteString(taken.HTML())
			w.follow(t, len(taken) > 1)
		default:
			w.inline(taken.HTML(), shownInline[t.Data])
			w.afterBreak = t.Is("br")
		}
	}
	w.flush()
	return w.out.String()
}

// paragraphWriter gathers the text between two block-level tags.
type paragraphWriter struct {
	out        strings.Builder
	open       []string
	done       []paragraph
	current    strings.Builder
	shows      bool
	newlines   int // since the last of current
	afterBreak bool
}

type paragraph struct {
	html  string
	shows bool // false for stray tags alone
}

func (w *paragraphWriter) follow(t foreign.Token, isWhole bool) {
	last := len(w.open) - 1
	switch {
	case t.Type == html.EndTagToken:
		// An item or a cell may be left open, so the match can be a little further up.
		for i := last; i >= max(0, last-8); i-- {
			if w.open[i] == t.Data {
				w.open = w.open[:i]
				break
			}
		}
	case t.Type != html.StartTagToken || isWhole || t.Data == "hr" || t.Data == "col":
	case last >= 0 && (w.open[last] == "p" || w.open[last] == "li" && t.Data == "li"):
		w.open[last] = t.Data
	default:
		w.open = append(w.open, t.Data)
	}
}

func (w *paragraphWriter) text(text string) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 {
			w.newlines++
			line = strings.TrimLeft(line, " \t")
		}
		if line == "" {
			continue
		}
		// An address on a line of its own was embedded, so a player gets a paragraph to itself.
		words := strings.TrimSpace(line)
		isPlayer := (w.newlines > 0 || w.current.Len() == 0) && bareURL.MatchString(words) &&
			!strings.HasPrefix(foreign.Embed(words), "<p>")
		if isPlayer {
			w.newlines = 2
		}
		w.inline(line, words != "")
		if isPlayer && i < len(lines)-1 {
			w.newlines = 2
		}
	}
}

func (w *paragraphWriter) inline(markup string, shows bool) {
	switch {
	case w.newlines > 1:
		w.endParagraph()
	case w.newlines == 1 && w.shows && !w.afterBreak:
		w.current.WriteString("<br>\n")
	}
	w.current.WriteString(markup)
	w.shows, w.newlines, w.afterBreak = w.shows || shows, 0, w.afterBreak && !shows
}

func (w *paragraphWriter) endParagraph() {
	if w.shows || strings.TrimSpace(w.current.String()) != "" {
		w.done = append(w.done, paragraph{w.current.String(), w.shows})
	}
	w.current.Reset()
	w.shows = false
}

func (w *paragraphWriter) flush() {
	w.endParagraph()
	parent := ""
	if len(w.open) > 0 {
		parent = w.open[len(w.open)-1]
	}
	for i, p := range w.done {
		switch {
		case lineElements[parent] && i > 0:
			w.out.WriteString("<br><br>\n" + p.html)
		case p.shows && !lineElements[parent] && (parent == "" || parent == "blockquote" || len(w.done) > 1):
			w.out.WriteString("<p>" + strings.Trim(p.html, " \t") + "</p>\n")
		default:
			w.out.WriteString(p.html)
		}
	}
	w.done, w.newlines = w.done[:0], 0
}
