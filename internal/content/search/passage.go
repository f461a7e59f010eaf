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
	"slices"
	"strings"
	"sync"
	"syscall"
	"unicode/utf8"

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
	// Without O_NONBLOCK, which means nothing for a file, Go spends four system calls on setting and clearing it.
	file, err := os.OpenFile(x.textPath(id), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	header := stamp + "\n"
	opening, goesOn, err := readPassage(file, 0, len(header)+openingBytes)
	opening, isCurrent := strings.CutPrefix(opening, header)
	if err != nil || !isCurrent {
		return "", err
	}
	if !goesOn || terms.isSightedIn(opening) {
		return opening, nil
	}
	at, err := x.locate(ctx, terms, id)
	if err != nil || at < openingBytes-marginBytes {
		return opening, err
	}
	passage, _, err := readPassage(file, len(header)+at-marginBytes, len(header)+at+marginBytes)
	return passage, err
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

var passageBuffers = sync.Pool{New: func() any { return new([]byte) }}

// readPassage reads whole characters from a file that is newly opened unless from is past its start,
// with an ellipsis wherever the text goes on.
func readPassage(file *os.File, from, to int) (passage string, goesOn bool, err error) {
	buffer := passageBuffers.Get().(*[]byte)
	defer passageBuffers.Put(buffer)
	size := to - from
	*buffer = slices.Grow((*buffer)[:0], size+1)[:size+1] // the last byte shows whether there is more
	// ReadAt would ask a second time, only to be told that the file has ended.
	if from > 0 {
		if _, err := file.Seek(int64(from), io.SeekStart); err != nil {
			return "", false, err
		}
	}
	n, err := file.Read(*buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", false, err
	}
	if passage = string((*buffer)[:min(n, size)]); !utf8.ValidString(passage) { // which is far quicker than mending
		passage = strings.ToValidUTF8(passage, "")
	}
	if from > 0 {
		passage = ellipsis + passage
	}
	if n > size {
		passage += ellipsis
	}
	return passage, n > size, nil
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
