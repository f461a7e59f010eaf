package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// A query's words past either limit are ignored.
const (
	maxQueryBytes = 2048
	maxQueryWords = 128
)

// query is a reader's text, taken apart.
type query struct {
	typed   []clause // each word, unspaced run and quoted phrase
	phrases []clause // each unquoted stretch, and then each run, that may be several words
}

// clause is a word, or words that follow one another.
type clause []*word

// offset is how many positions after the first word the word at index i comes.
func (c clause) offset(i int) int { return c[i].position - c[0].position }

// word is one token of a query, with the other terms that may stand for it.
type word struct {
	text        string
	position    int
	stem        string   // empty when no other form will do
	root        string   // what its other forms and completions all begin with
	unfinished  bool     // the reader may still be typing it
	prefix      bool     // completions match
	corrections []string // what it may be a typo of
	quoted      bool
	unspaced    bool
}

// fit is how well a term stands for a word.
type fit int

const (
	noFit fit = iota
	looseFit
	wholeFit
)

func (w *word) fit(term string) fit {
	related := strings.HasPrefix(term, w.root)
	switch {
	case term == w.text, related && w.stem != "" && stem(term) == w.stem:
		return wholeFit
	case related && w.prefix && strings.HasPrefix(term, w.text) && !hasSign(term),
		slices.Contains(w.corrections, term):
		return looseFit
	}
	return noFit
}

func hasSign(term string) bool { return strings.ContainsAny(term, "#+") }

func stem(term string) string {
	env := snowballstem.NewEnv(term)
	english.Stem(env)
	return env.Current()
}

func isLatinWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
}

func newWord(text string, quoted bool) *word {
	w := &word{text: text, root: text, quoted: quoted}
	if quoted || len(text) < 2 || !isLatinWord(text) {
		return w
	}
	w.stem = stem(text)
	w.root = w.stem
	// These last letters can be the stemmer's own: happy gives happi, and hoping gives hope.
	if last := len(w.root) - 1; last >= 2 && strings.IndexByte("eily", w.root[last]) >= 0 {
		w.root = w.root[:last]
	}
	for !strings.HasPrefix(text, w.root) {
		w.root = w.root[:len(w.root)-1]
	}
	return w
}

// parse reads a query. Any text is valid: an unclosed quote runs to the end.
func parse(text string) query {
	text = text[:min(len(text), maxQueryBytes)]
	var p parser
	for text != "" {
		at := strings.IndexAny(text, `"＂“”„「」『』`)
		if at < 0 {
			p.read(text, true)
			break
		}
		p.read(text[:at], false)
		quote, size := utf8.DecodeRuneInString(text[at:])
		p.quoted = !p.quoted && !strings.ContainsRune("”」』", quote)
		text = text[at+size:]
	}
	for _, c := range p.typed {
		if c.mayBeSeveralWords() {
			p.phrases = append(p.phrases, c)
		}
	}
	return p.query
}

type parser struct {
	query
	words  int
	quoted bool
}

// read adds the clauses of a stretch of the query that holds no quotation mark.
func (p *parser) read(text string, endsQuery bool) {
	var previous token
	var stretch clause
	before := len(p.typed)
	tokenize(text, func(t token) {
		if p.words++; p.words > maxQueryWords {
			return
		}
		if previous.position == 0 || !p.quoted && !joined(text, previous, t) {
			p.typed = append(p.typed, nil)
		}
		w := newWord(string(t.term), p.quoted)
		w.position, w.unspaced = t.position, t.unspaced
		current := &p.typed[len(p.typed)-1]
		w.unfinished = endsQuery && t.end == len(text) && !t.unspaced && !hasSign(w.text)
		// A lone letter is first tried as a word, or C would find every text with a "can" in it.
		w.prefix = w.unfinished && (len(w.text) > 1 || len(*current) > 0)
		*current, stretch, previous = append(*current, w), append(stretch, w), t
	})
	if len(p.typed) > before+1 {
		p.phrases = append(p.phrases, stretch)
	}
}

// joined reports that two tokens were typed as one thing, such as 東京 or redis.call.
func joined(text string, a, b token) bool {
	if a.unspaced || b.unspaced {
		return a.unspaced && b.unspaced && b.position == a.position+1
	}
	return a.end < b.start && slices.Contains([]string{".", "_", "-", "'", "’"}, text[a.end:b.start])
}
