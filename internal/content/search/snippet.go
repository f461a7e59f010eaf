package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	ellipsis = "…"
	// maxWordBytes is how far a cut moves to spare a word.
	maxWordBytes = 48
	// maxSightings bounds the places tried for each spelling of a word.
	maxSightings = 32
)

// Snippet returns about length characters of text around its best match, or from its start if it
// has none, with an ellipsis wherever text was cut.
func (t Terms) Snippet(text string, length int) []Span {
	text = strings.TrimSpace(text)
	if text == "" || length <= 0 {
		return nil
	}
	lead := length / 4
	best := t.bestMark(text, length-lead)
	from := backward(text, best.start, lead)
	to := forward(text, from, length)
	if to == len(text) {
		from = min(from, backward(text, to, length))
	}
	from, to = cutBefore(text, from), cutBefore(text, to)
	if to < best.end || to <= from {
		to = cutAfter(text, max(best.end, from+1))
	}
	spans := t.Highlight(strings.TrimSpace(text[from:to]))
	if from > 0 {
		spans = slices.Insert(spans, 0, Span{Text: ellipsis})
	}
	if to < len(text) {
		spans = append(spans, Span{Text: ellipsis})
	}
	return spans
}

// bestMark returns the first match that has the most clauses within reach characters of it.
// To be quick, it analyzes only the places where a plain scan sights a word of the query.
func (t Terms) bestMark(text string, reach int) mark {
	var best mark
	most, tried := 0, 0
	sightings := t.sightings(text)
	for _, at := range sightings {
		if at < tried {
			continue
		}
		from, to := cutBefore(text, at), forward(text, at, reach)
		tried = at + (to-at)/2
		marks := t.marks(text[from:cutAfter(text, to)])
		if count := distinctClauses(marks); count > most {
			best, most = mark{start: from + marks[0].start, end: from + marks[0].end}, count
		}
		if most == len(t.clauses) {
			break
		}
	}
	// The scan cannot see through accents and other widths, nor a phrase longer than reach.
	if most == 0 && (len(sightings) > 0 || mayHideMatch(text)) {
		if marks := t.marks(text); len(marks) > 0 {
			return marks[0]
		}
	}
	return best
}

func distinctClauses(marks []mark) int {
	seen := map[int]bool{}
	for _, m := range marks {
		seen[m.clause] = true
	}
	return len(seen)
}

// mayHideMatch reports that text has characters which the analyzer may spell differently.
func mayHideMatch(text string) bool {
	for _, r := range text {
		if r >= utf8.RuneSelf && !isKanaOrHan(r) && !strings.ContainsRune("、。ー「」‘’“”–—…", r) {
			return true
		}
	}
	return false
}

// sightings returns, in order, the offsets at which a clause may begin.
func (t Terms) sightings(text string) []int {
	var offsets []int
	for _, c := range t.clauses {
		for _, spelling := range append([]string{c.opening()}, c[0].corrections...) {
			first, _ := utf8.DecodeRuneInString(spelling)
			offsets = sight(offsets, text, spelling, first)
			if upper := unicode.ToUpper(first); upper != first {
				offsets = sight(offsets, text, spelling, upper)
			}
		}
	}
	slices.Sort(offsets)
	return offsets
}

// opening is how every match of c begins: with its first word's root, or its first unspaced run.
func (c clause) opening() string {
	var run strings.Builder
	for i, w := range c {
		if c.offset(i) != i || !w.unspaced {
			break
		}
		run.WriteString(w.text)
	}
	if run.Len() == 0 {
		return c[0].root
	}
	return run.String()
}

// sight appends the offsets at which a word begins with first and reads as spelling in any case.
func sight(offsets []int, text, spelling string, first rune) []int {
	for at, limit := 0, len(offsets)+maxSightings; len(offsets) < limit; at++ {
		skip := strings.IndexRune(text[at:], first)
		if at += skip; skip < 0 || at+len(spelling) > len(text) {
			break
		}
		midWord := at > 0 && isASCIIWord(first) && isASCIIWord(rune(text[at-1]))
		if !midWord && strings.EqualFold(text[at:at+len(spelling)], spelling) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

func forward(text string, at, characters int) int {
	for ; characters > 0 && at < len(text); characters-- {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}

func backward(text string, at, characters int) int {
	for ; characters > 0 && at > 0; characters-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return at
}

// canCut reports an offset that is plainly inside neither a word nor a grapheme.
func canCut(text string, at int) bool {
	if at == 0 || at == len(text) {
		return true
	}
	r, _ := utf8.DecodeRuneInString(text[at:])
	return unicode.IsSpace(r) || isKanaOrHan(r)
}

// cutBefore returns the nearest place to cut at or before at: between words if one is near,
// otherwise between graphemes.
func cutBefore(text string, at int) int {
	edge := at
	for !canCut(text, edge) {
		edge--
	}
	if at-edge <= maxWordBytes {
		return edge
	}
	before, _ := graphemeAround(text, edge, at)
	return before
}

// cutAfter is cutBefore in the other direction.
func cutAfter(text string, at int) int {
	for edge := at; edge <= at+maxWordBytes; edge++ {
		if canCut(text, edge) {
			return edge
		}
	}
	_, after := graphemeAround(text, cutBefore(text, at-1), at-1)
	return after
}

// graphemeAround returns the bounds of the grapheme that holds byte at, counting from a known edge.
func graphemeAround(text string, edge, at int) (start, end int) {
	for state := -1; edge <= at; {
		var grapheme string
		grapheme, _, _, state = uniseg.FirstGraphemeClusterInString(text[edge:], state)
		start, edge = edge, edge+len(grapheme)
	}
	return start, edge
}
