package search

import bleve "github.com/blevesearch/bleve_index_api"

// inverter turns texts into the engine's lists of where each term occurs. The documents of a batch share one, and with
// it each term's spelling and each position, since allocating those would be most of the work.
type inverter struct {
	terms     map[string]*term
	positions []*bleve.TokenLocation

	// These are of the field at hand.
	distinct    []*term
	occurrences []occurrence
}

type term struct {
	text  string
	bytes []byte
	count int // this and list are of the field at hand
	list  *bleve.TokenFreq
}

type occurrence struct {
	term  *term
	place *bleve.TokenLocation
}

func newInverter() *inverter { return &inverter{terms: map[string]*term{}} }

// invert indexes texts as one field, spaced so that no phrase runs from one into the next.
func (v *inverter) invert(name string, texts ...string) *field {
	v.distinct, v.occurrences = v.distinct[:0], v.occurrences[:0]
	base := 0
	for _, text := range texts {
		last := base
		tokenize(text, func(t token) {
			if last = base + t.position; len(text) > openingBytes {
				v.add(t.term, &bleve.TokenLocation{Position: last, Start: t.start})
			} else {
				v.add(t.term, v.at(last))
			}
		})
		base = last + 2
	}
	return &field{
		name: name, options: bleve.IndexField | bleve.IncludeTermVectors, length: len(v.occurrences), terms: v.lists(),
	}
}

func (v *inverter) add(spelling []byte, place *bleve.TokenLocation) {
	known := v.terms[string(spelling)]
	if known == nil {
		text := string(spelling)
		known = &term{text: text, bytes: []byte(text)}
		v.terms[text] = known
	}
	if known.count++; known.count == 1 {
		v.distinct = append(v.distinct, known)
	}
	v.occurrences = append(v.occurrences, occurrence{known, place})
}

func (v *inverter) at(position int) *bleve.TokenLocation {
	for len(v.positions) <= position {
		v.positions = append(v.positions, &bleve.TokenLocation{Position: len(v.positions)})
	}
	return v.positions[position]
}

// lists groups the field's occurrences by term, each term in its own stretch of one array.
func (v *inverter) lists() bleve.TokenFrequencies {
	byTerm := make(bleve.TokenFrequencies, len(v.distinct))
	lists, places := make([]bleve.TokenFreq, len(v.distinct)), make([]*bleve.TokenLocation, len(v.occurrences))
	for i, t := range v.distinct {
		t.list = &lists[i]
		t.list.Term, t.list.Locations = t.bytes, places[:0:t.count]
		t.list.SetFrequency(t.count)
		byTerm[t.text], places, t.count = t.list, places[t.count:], 0
	}
	for _, o := range v.occurrences {
		o.term.list.Locations = append(o.term.list.Locations, o.place)
	}
	return byTerm
}
