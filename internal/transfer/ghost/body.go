package ghost

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// body turns a post's content into plain HTML, and keeps what the author should be told.
type body struct {
	keepsGated   bool // in a post that arrives as a draft for not being public
	isForMembers bool
	hasPaywall   bool
	hadGated     bool
	unknownCards map[string]bool
}

// paywallMark is how Ghost renders the end of a public preview.
const paywallMark = "<!--members-only-->"

func (b *body) render(p *post) (text string, err error) {
	switch {
	case strings.TrimSpace(string(p.HTML)) != "":
		text = string(p.HTML)
	case p.Lexical != "":
		text, err = b.lexical(string(p.Lexical))
	case p.Mobiledoc != "":
		text, err = b.mobiledoc(string(p.Mobiledoc))
	default:
		text = plainParagraphs(string(p.Plaintext))
	}
	b.hasPaywall = strings.Contains(text, paywallMark)
	text = b.withoutGated(strings.ReplaceAll(ownURL.Replace(text), "\r\n", "\n"))
	if b.isForMembers { // otherwise its paywall card had no effect
		text = strings.Replace(text, paywallMark, markup.Divider, 1)
	}
	text = strings.ReplaceAll(text, paywallMark, "")
	return foreign.Tidy(simplifyCards(foreign.Tokenize(text))), err
}

func plainParagraphs(text string) string {
	var out strings.Builder
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		out.WriteString(foreign.Wrap("p", html.EscapeString(paragraph)))
	}
	return out.String()
}

// withoutGated cuts the cards that visitors did not see. Like Ghost, it goes by the text, so that no open tag can
// hide a mark.
func (b *body) withoutGated(text string) string {
	if b.keepsGated {
		return text
	}
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "<!--kg-gated-block:begin")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		audience, rest, _ := strings.Cut(rest, "-->")
		audience = strings.ReplaceAll(audience, `"`, "")
		if text = rest; !strings.Contains(audience, "nonMember:true") && !b.showsTo(audience, out.String()) {
			b.hadGated = true
			_, text, _ = strings.Cut(rest, "<!--kg-gated-block:end")
			_, text, _ = strings.Cut(text, "-->")
		}
	}
}

// showsTo reports whether a card for some members can stay: one that free members saw, in a place that only members
// read.
func (b *body) showsTo(audience, above string) bool {
	return b.isForMembers && strings.Contains(audience, "status:free") &&
		(!b.hasPaywall || strings.Contains(above, paywallMark))
}

func (b *body) notes() []source.Note {
	var notes []source.Note
	if b.hadGated {
		notes = append(notes, source.Say("ghost.gatedCards"))
	}
	if len(b.unknownCards) > 0 {
		notes = append(notes,
			source.Say("ghost.unknownCards", "Names", strings.Join(slices.Sorted(maps.Keys(b.unknownCards)), ", ")))
	}
	return notes
}
