package search

import (
	"cmp"
	"slices"
)

// Span is a piece of a text, marked if it is what the reader searched for.
type Span struct {
	Text  string
	Match bool
}

// mark is where, in bytes, a text matches a clause.
type mark struct {
	start, end, clause int
}

// Highlight splits all of text into spans, which joined together are text again.
func (t Terms) Highlight(text string) []Span {
	var spans []Span
	done := 0
	for marks := t.marks(text); len(marks) > 0; {
		start, end := marks[0].start, marks[0].end
		for ; len(marks) > 0 && marks[0].start <= end; marks = marks[1:] {
			end = max(end, marks[0].end)
		}
		if start > done {
			spans = append(spans, Span{Text: text[done:start]})
		}
		spans, done = append(spans, Span{Text: text[start:end], Match: true}), end
	}
	if done < len(text) {
		spans = append(spans, Span{Text: text[done:]})
	}
	return spans
}

// marks returns every match in text, in the order of their starts.
func (t Terms) marks(text string) []mark {
	if len(t.clauses) == 0 {
		return nil
	}
	type attempt struct{ clause, start, position, matched int }
	var marks []mark
	var open []attempt
	tokenize(text, func(tok token) {
		for i, c := range t.clauses {
			if c[0].mayFit(tok.term) {
				open = append(open, attempt{clause: i, start: tok.start, position: tok.position})
			}
		}
		kept := open[:0]
		for _, a := range open {
			c := t.clauses[a.clause]
			if tok.position != a.position+c.offset(a.matched) || c[a.matched].fit(string(tok.term)) == noFit {
				continue
			}
			if a.matched++; a.matched == len(c) {
				marks = append(marks, mark{start: a.start, end: tok.end, clause: a.clause})
			} else {
				kept = append(kept, a)
			}
		}
		open = kept
	})
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(a.start, b.start) })
	return marks
}

// mayFit rules out most terms without allocating.
func (w *word) mayFit(term []byte) bool {
	return len(w.corrections) > 0 || len(term) >= len(w.root) && string(term[:len(w.root)]) == w.root
}
