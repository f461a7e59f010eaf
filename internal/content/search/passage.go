package search

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/blevesearch/bleve/v2/index/scorch"
)

// Each public document's body lies in a file of its own, after a line with its stamp, so that a snippet can read
// the passage that it needs. The engine's stored fields can only be read whole.
const (
	textFolder = "text"
	// openingBytes is what a snippet reads first. The index of a longer body also says at which byte each word is.
	openingBytes = 32 << 10
	// marginBytes is what it reads on each side of a match further on.
	marginBytes = 2 << 10
	// sightBytes is as long as a phrase is looked for in the opening.
	sightBytes = 128
)

func (x *Index) textPath(id int64) string { return filepath.Join(x.dir, textFolder, recordID(id)) }

func (x *Index) keepText(doc Document) error {
	if !doc.Public {
		return x.dropText(doc.ID)
	}
	return os.WriteFile(x.textPath(doc.ID), []byte(doc.Stamp+"\n"+doc.Body), 0o600)
}

func (x *Index) dropText(id int64) error {
	if err := os.Remove(x.textPath(id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Shows reports whether the index holds a public document with this very stamp.
func (x *Index) Shows(id int64, stamp string) bool {
	file, err := os.Open(x.textPath(id))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	header, _ := bufio.NewReader(file).ReadString('\n')
	return header == stamp+"\n"
}

// Passage returns the part of a public document's body from which to cut a Snippet, a few kilobytes however long
// the body is. It is empty unless the index holds the document with this very stamp.
func (x *Index) Passage(ctx context.Context, terms Terms, id int64, stamp string) (string, error) {
	file, err := os.Open(x.textPath(id))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	header, size := stamp+"\n", int(info.Size())
	opening, err := readPassage(file, 0, len(header)+openingBytes, size)
	opening, isCurrent := strings.CutPrefix(opening, header)
	if err != nil || !isCurrent {
		return "", err
	}
	if size <= len(header)+openingBytes || terms.isSightedIn(opening) {
		return opening, nil
	}
	at, err := x.locate(ctx, terms, id)
	if err != nil || at < openingBytes-marginBytes {
		return opening, err
	}
	return readPassage(file, len(header)+at-marginBytes, len(header)+at+marginBytes, size)
}

// isSightedIn reports, quickly, that text holds the query as typed. A common word then needs no look-up.
func (t Terms) isSightedIn(text string) bool {
	typed := Terms{clauses: t.clauses[:min(1, len(t.clauses))]}
	for _, at := range typed.sightings(text) {
		if len(typed.marks(text[cutBefore(text, at):min(len(text), at+sightBytes)])) > 0 {
			return true
		}
	}
	return false
}

// readPassage reads whole characters from a file of the given size, with an ellipsis wherever the text goes on.
func readPassage(file *os.File, from, to, size int) (string, error) {
	buffer := make([]byte, max(0, min(to, size)-from))
	n, err := file.ReadAt(buffer, int64(from))
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	passage := strings.ToValidUTF8(string(buffer[:n]), "")
	if from > 0 {
		passage = ellipsis + passage
	}
	if to < size {
		passage += ellipsis
	}
	return passage, nil
}

// locate returns the byte at which a long body best matches, or 0.
func (x *Index) locate(ctx context.Context, terms Terms, id int64) (at int, err error) {
	if at, isKnown := terms.phraseBytes[id]; isKnown {
		return at, nil
	}
	err = x.read(func(snapshot *scorch.IndexSnapshot) error {
		for _, part := range snapshot.Segments() {
			numbers, err := part.Segment().DocNumbers([]string{recordID(id)})
			if err != nil {
				return err
			}
			if numbers.IsEmpty() || part.Deleted() != nil && part.Deleted().Contains(numbers.Minimum()) {
				continue
			}
			m := matcher{segment: part.Segment(), candidates: make(documents, part.Segment().Count())}
			m.candidates[numbers.Minimum()] = true
			at, err = m.locate(ctx, terms)
			return err
		}
		return nil
	})
	return at, err
}

// locate finds in the only candidate's body the rarest clause that it needs.
func (m *matcher) locate(ctx context.Context, terms Terms) (int, error) {
	var rarest clause
	fewest := uint32(math.MaxUint32)
	for _, c := range terms.clauses[terms.phrases:] {
		var sum evidence
		if err := m.occurrences(ctx, bodyField, c, func(_ uint64, e evidence) { sum.add(e) }); err != nil {
			return 0, err
		}
		if sum.count > 0 && sum.count < fewest {
			rarest, fewest = c, sum.count
		}
	}
	starts, err := m.starts(ctx, bodyField, rarest)
	for _, places := range starts {
		return int(places[0].byte), err
	}
	return 0, err
}
