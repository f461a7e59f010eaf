package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/blevesearch/bleve/v2/index/scorch"
)

// Query asks for one page of results. A Limit of zero gives only the total.
type Query struct {
	Text           string
	Offset, Limit  int
	IncludePrivate bool
}

// Result is one page of matching documents, best first.
type Result struct {
	IDs   []int64
	Total int // on all pages
	Terms Terms
	// CatchingUp says that the index may lack many documents.
	CatchingUp bool
}

const (
	maxForgivenWords = 12 // in a longer query no typo is looked for
	minTypoLetters   = 4
	twoTypoLetters   = 8
	maxTypoLetters   = 24
)

// score depends on its own document alone, so that no other, private or not, can move a result.
type score struct {
	phrases         int16 // stretches of the query found as they were typed
	inTitle, inTags int16 // needs met there
	whole           int16 // needs met by more than a prefix or a typo
	mentions        int16 // grows with the logarithm of the occurrences
	phraseByte      int32 // for the snippet; it plays no part in ranking
}

type hit struct {
	score
	entry
}

func bestFirst(a, b hit) int {
	return cmp.Or(
		cmp.Compare(b.phrases, a.phrases), cmp.Compare(b.inTitle, a.inTitle), cmp.Compare(b.inTags, a.inTags),
		cmp.Compare(b.whole, a.whole), cmp.Compare(b.mentions, a.mentions),
		cmp.Compare(b.date, a.date), cmp.Compare(b.id, a.id),
	)
}

// sortBest puts the best count hits at the front, in order. What follows them is of no use afterwards.
func sortBest(hits []hit, count int) {
	const fewEnough = 100
	if count == 0 || count > fewEnough || count >= len(hits) {
		slices.SortFunc(hits, bestFirst)
		return
	}
	best := hits[:count]
	slices.SortFunc(best, bestFirst)
	for _, h := range hits[count:] {
		if bestFirst(h, best[count-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, h, bestFirst)
			copy(best[at+1:], best[at:])
			best[at] = h
		}
	}
}

// Search finds the documents that hold all the words of q, and puts first those that hold them as typed.
// It fails only if ctx ends or the index cannot be read, never because of the text.
func (x *Index) Search(ctx context.Context, q Query) (Result, error) {
	catchingUp := x.catchingUp.Load() // first, since the rest may be indexed while this runs
	parsed := parse(q.Text)
	if len(parsed.typed) == 0 {
		return Result{}, nil
	}
	terms := parsed.terms(false)
	var hits []hit
	err := x.read(func(snapshot *scorch.IndexSnapshot) (err error) {
		s := searcher{snapshot: snapshot, known: x.known, includePrivate: q.IncludePrivate}
		if hits, err = s.find(ctx, terms); err != nil || len(hits) > 0 {
			return err
		}
		loosened, err := s.loosen(ctx, slices.Concat(parsed.typed...))
		if lenient := parsed.terms(true); err == nil && (loosened || len(lenient.clauses) > len(terms.clauses)) {
			terms = lenient
			hits, err = s.find(ctx, terms)
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}
	sortBest(hits, min(max(q.Offset, 0), len(hits))+min(max(q.Limit, 0), len(hits)))
	terms.phraseBytes = map[int64]int{}
	result := Result{Total: len(hits), Terms: terms, CatchingUp: catchingUp}
	hits = hits[min(max(q.Offset, 0), len(hits)):]
	for _, h := range hits[:min(max(q.Limit, 0), len(hits))] {
		result.IDs = append(result.IDs, h.id)
		if h.phraseByte > 0 {
			result.Terms.phraseBytes[h.id] = int(h.phraseByte)
		}
	}
	return result, nil
}

type searcher struct {
	snapshot       *scorch.IndexSnapshot
	known          *directory
	includePrivate bool
}

func (s searcher) find(ctx context.Context, terms Terms) ([]hit, error) {
	var hits []hit
	for _, part := range s.snapshot.Segments() {
		m := matcher{segment: part.Segment(), candidates: liveDocuments(part)}
		scores, err := m.match(ctx, terms, s.includePrivate)
		if err != nil {
			return nil, err
		}
		if m.candidates.empty() {
			continue
		}
		entries, err := s.known.entries(s.snapshot, part)
		if err != nil {
			return nil, err
		}
		hits = slices.Grow(hits, m.candidates.count())
		for number, matched := range m.candidates {
			if matched {
				hits = append(hits, hit{score: scores[number], entry: entries[number]})
			}
		}
	}
	return hits, ctx.Err()
}

// loosen widens the words of a query that found nothing, and reports whether it changed any.
// A word that some visible document holds is not taken for a typo.
func (s searcher) loosen(ctx context.Context, words []*word) (bool, error) {
	loosened := false
	if last := words[len(words)-1]; last.unfinished && !last.prefix {
		last.prefix, loosened = true, true
	}
	if len(words) > maxForgivenWords {
		return loosened, nil
	}
	for _, w := range words {
		if w.quoted || !isLatinWord(w.text) || len(w.text) < minTypoLetters || len(w.text) > maxTypoLetters {
			continue
		}
		hits, err := s.find(ctx, Terms{clauses: []clause{{w}}, needs: []need{{0}}})
		if err == nil && len(hits) == 0 {
			err = s.correct(w)
		}
		if err != nil {
			return false, err
		}
		loosened = loosened || len(w.corrections) > 0
	}
	return loosened, nil
}

// correct takes every near term. Choosing among them would let private documents sway the choice.
func (s searcher) correct(w *word) error {
	edits := 1
	if len(w.text) >= twoTypoLetters {
		edits = 2
	}
	for _, name := range textFields {
		near, err := s.snapshot.FieldDictFuzzy(name, w.text, edits, "")
		if err != nil {
			return err
		}
		entry, err := near.Next()
		for ; entry != nil && err == nil; entry, err = near.Next() {
			if !slices.Contains(w.corrections, entry.Term) {
				w.corrections = append(w.corrections, entry.Term)
			}
		}
		if err := errors.Join(err, near.Close()); err != nil {
			return err
		}
	}
	return nil
}
