package wordpress

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// maxInserted bounds what shared blocks and galleries add to one post, as each may be named any number of times.
const maxInserted = 8 << 20

var bareURL = regexp.MustCompile(`^https?://[^\s<>"]+$`)

// body is a post's content on its way to plain HTML, and what was found in it.
type body struct {
	site *site
	item *item

	html          string
	footnotes     string
	pages         int
	inserted      int
	isRestricted  bool
	hasDisabled   bool // a part that a page builder did not show
	hadHidden     bool
	lacksImages   bool
	shortcodes    map[string]bool
	dynamicBlocks map[string]bool
}

func (s *site) body(it *item) *body {
	b := &body{site: s, item: it, pages: 1, shortcodes: map[string]bool{}, dynamicBlocks: map[string]bool{}}
	b.footnotes = it.meta("footnotes")
	text := b.resolveBlocks(it.content(), 0)
	text = b.expandShortcodes(convertFormulas(text))
	b.html = foreign.Tidy(b.finish(foreign.Tokenize(paragraphs(text))))
	return b
}

// finish does what WordPress or its style sheet did as a page was shown.
func (b *body) finish(tokens foreign.Tokens) string {
	var out strings.Builder
	for i := 0; i < len(tokens); i++ {
		t, el := tokens[i], tokens[i:].Element()
		switch block := blockFor(el); {
		case block != "":
			out.WriteString(block)
			i += len(el) - 1
		case t.Is(".wp-block-spacer"), t.Is(".wp-block-cover__background"):
			i += len(el) - 1
		case t.Is("p") && len(el) == 2 && t.Get("id") == "":
			i++
		case t.Type == html.CommentToken && strings.TrimSpace(t.Data) == "nextpage":
			b.pages++
			out.WriteString("<hr>")
		default:
			out.WriteString(t.Raw)
		}
	}
	return out.String()
}

// insert counts text that the post takes from elsewhere, and reports whether there is room for it.
func (b *body) insert(size int) bool {
	b.inserted += size
	return b.inserted <= maxInserted
}

func (b *body) notes() []source.Note {
	var notes []source.Note
	list := func(names map[string]bool) string { return strings.Join(slices.Sorted(maps.Keys(names)), ", ") }
	if len(b.shortcodes) > 0 {
		notes = append(notes, source.Say("wordpress.shortcodes", "Names", list(b.shortcodes)))
	}
	if len(b.dynamicBlocks) > 0 {
		notes = append(notes, source.Say("wordpress.dynamicBlocks", "Names", list(b.dynamicBlocks)))
	}
	if b.hadHidden {
		notes = append(notes, source.Say("wordpress.hiddenBlocks"))
	}
	if b.lacksImages {
		notes = append(notes, source.Say("wordpress.noGalleryImages"))
	}
	return notes
}
