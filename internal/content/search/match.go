package search

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/blevesearch/bleve/v2/index/scorch"
	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// documents is a set of one segment's documents, by their numbers in it.
type documents []bool

func liveDocuments(part *scorch.SegmentSnapshot) documents {
	live := make(documents, part.Segment().Count())
	deleted := part.Deleted()
	for number := range live {
		live[number] = deleted == nil || !deleted.ContainsInt(number)
	}
	return live
}

func (d documents) empty() bool { return !slices.Contains(d, true) }

func (d documents) count() (count int) {
	for _, isIn := range d {
		if isIn {
			count++
		}
	}
	return count
}

// matcher runs a query on one segment. Reading the postings directly costs one pass however
// many terms a prefix stands for, so no cap on them is needed and no match is dropped.
type matcher struct {
	segment    segment.Segment
	candidates documents

	list     segment.PostingsList // these two are reused from term to term
	iterator segment.PostingsIterator
}

// evidence is what one document holds of one clause.
type evidence struct {
	inTitle, inTags, whole bool
	count                  uint32
	byte                   int32 // of a phrase in a long body
}

// match narrows the candidates to those that meet every need, and scores them by number.
func (m *matcher) match(ctx context.Context, terms Terms, includePrivate bool) ([]score, error) {
	if !includePrivate {
		err := m.visit(ctx, privateField, &word{text: privateField}, m.candidates, false, func(p segment.Posting, _ fit) {
			m.candidates[p.Number()] = false
		})
		if err != nil {
			return nil, err
		}
	}
	scores := make([]score, len(m.candidates))
	known := make([][]evidence, len(terms.clauses)) // neighbouring needs share clauses
	for _, n := range terms.needs {
		for _, i := range n {
			var err error
			if known[i] == nil {
				known[i], err = m.gather(ctx, terms.clauses[i])
			}
			if err != nil {
				return nil, err
			}
		}
		for number := range m.candidates {
			var sum evidence
			for _, i := range n {
				sum.add(known[i][number])
			}
			m.candidates[number] = m.candidates[number] && sum.count > 0
			scores[number].add(sum)
		}
		if m.candidates.empty() {
			return nil, nil
		}
	}
	for _, phrase := range terms.clauses[:terms.phrases] {
		found, err := m.gather(ctx, phrase)
		if err != nil {
			return nil, err
		}
		for number, e := range found {
			scores[number].addPhrase(e)
		}
	}
	return scores, nil
}

// gather returns, by number, what each candidate holds of c.
func (m *matcher) gather(ctx context.Context, c clause) ([]evidence, error) {
	found := make([]evidence, len(m.candidates))
	for _, name := range textFields {
		err := m.occurrences(ctx, name, c, func(number uint64, e evidence) {
			e.inTitle, e.inTags = name == titleField, name == tagsField
			found[number].add(e)
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (e *evidence) add(more evidence) {
	e.inTitle, e.inTags, e.whole = e.inTitle || more.inTitle, e.inTags || more.inTags, e.whole || more.whole
	e.count, e.byte = e.count+more.count, cmp.Or(e.byte, more.byte)
}

func (s *score) addPhrase(e evidence) {
	if e.count > 0 {
		s.phrases, s.phraseByte = s.phrases+1, cmp.Or(s.phraseByte, e.byte)
	}
	if e.inTitle {
		s.inTitle++
	}
}

func (s *score) add(e evidence) {
	if e.inTitle {
		s.inTitle++
	} else if e.inTags {
		s.inTags++
	}
	if e.whole {
		s.whole++
	}
	s.mentions += int16(bits.Len32(e.count))
}

// occurrences reports, by number, what each candidate holds of c in the named field.
func (m *matcher) occurrences(ctx context.Context, name string, c clause, report func(uint64, evidence)) error {
	if len(c) == 1 {
		return m.visit(ctx, name, c[0], m.candidates, false, func(p segment.Posting, how fit) {
			report(p.Number(), evidence{whole: how == wholeFit, count: uint32(p.Frequency())})
		})
	}
	starts, err := m.starts(ctx, name, c)
	for number, places := range starts {
		report(number, evidence{whole: true, count: uint32(len(places)), byte: places[0].byte})
	}
	return err
}

// place is where a clause begins. Only in a long body is the byte of one of its words known.
type place struct{ position, byte int32 }

func byPosition(a, b place) int { return cmp.Compare(a.position, b.position) }

// starts returns, for each candidate that holds c in the named field, the places at which it begins, in order.
func (m *matcher) starts(ctx context.Context, name string, c clause) (map[uint64][]place, error) {
	// Positions are slow to read, so first find the documents that hold all the words anywhere.
	among, counts, order := m.candidates, make([]uint64, len(c)), make([]int, len(c))
	for i, w := range c {
		holders := make(documents, len(among))
		err := m.visit(ctx, name, w, among, false, func(p segment.Posting, _ fit) {
			holders[p.Number()], counts[i] = true, counts[i]+p.Frequency()
		})
		if among, order[i] = holders, i; err != nil || among.empty() {
			return nil, err
		}
	}
	// The rarest word leaves the fewest places to keep, and the fewest documents to read the others in.
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(counts[a], counts[b]) })
	var starts map[uint64][]place // given the words so far
	for _, i := range order {
		kept := map[uint64][]place{}
		err := m.visit(ctx, name, c[i], among, true, func(p segment.Posting, _ fit) {
			before, now := starts[p.Number()], kept[p.Number()]
			for _, location := range p.Locations() {
				start := place{position: int32(location.Pos()) - int32(c.offset(i)), byte: int32(location.Start())}
				for len(before) > 0 && before[0].position < start.position {
					before = before[1:]
				}
				if starts == nil || len(before) > 0 && before[0].position == start.position {
					now = append(now, start)
				}
			}
			if len(now) > 0 {
				kept[p.Number()] = now
			}
		})
		if err != nil || len(kept) == 0 {
			return nil, err
		}
		clear(among)
		for number, places := range kept {
			slices.SortFunc(places, byPosition)
			among[number] = true
		}
		starts = kept
	}
	return starts, nil
}

// visit calls see for each document of among and each term in it that fits w.
func (m *matcher) visit(
	ctx context.Context, name string, w *word, among documents, positions bool, see func(segment.Posting, fit),
) error {
	dictionary, err := m.segment.Dictionary(name)
	if err != nil {
		return err
	}
	terms, err := fittingTerms(dictionary, w)
	if err != nil {
		return err
	}
	for term, how := range terms {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.list, err = dictionary.PostingsList([]byte(term), nil, m.list); err != nil {
			return err
		}
		m.iterator = m.list.Iterator(true, false, positions, m.iterator)
		for next := 0; next < len(among); next++ {
			skip := slices.Index(among[next:], true)
			if skip < 0 {
				break
			}
			if positions && ctx.Err() != nil { // One document's can take milliseconds.
				return ctx.Err()
			}
			posting, err := m.iterator.Advance(uint64(next + skip))
			if err != nil {
				return err
			}
			if posting == nil {
				break
			}
			if next = int(posting.Number()); among[next] {
				see(posting, how)
			}
		}
	}
	return nil
}

func fittingTerms(dictionary segment.TermDictionary, w *word) (map[string]fit, error) {
	terms := map[string]fit{w.text: wholeFit}
	for _, term := range w.corrections {
		terms[term] = looseFit
	}
	if w.stem == "" && !w.prefix {
		return terms, nil
	}
	related := dictionary.AutomatonIterator(nil, []byte(w.root), []byte(w.root+"\xff"))
	for {
		entry, err := related.Next()
		if entry == nil || err != nil {
			return terms, err
		}
		if how := w.fit(entry.Term); how != noFit {
			terms[entry.Term] = how
		}
	}
}
