package search

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"time"

	bleve "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"

	"example.com/redink/internal/blog"
)

// Document is what the index is told of an article or a page.
type Document struct {
	ID          int64
	Stamp       string // the caller's mark of this revision, returned by Stamps
	Title, Body string // plain text; snippets are cut from Body
	Tags        []string
	Public      bool
	Date        time.Time
}

// Size is what the document counts towards BatchBytes.
func (d Document) Size() int { return recordBytes + len(d.Title) + len(d.Body) }

// StampOf marks an article's revision. It includes the time, since another database can hold the same id and version.
func StampOf(article blog.Article) string {
	return fmt.Sprintf("%d@%d", article.Version, article.Modified.Unix())
}

const (
	idField      = "_id" // the engine's own name for it
	titleField   = "title"
	tagsField    = "tags"
	bodyField    = "body"
	privateField = "private" // holds its own name as a term, in private documents only
	summaryField = "summary" // the date in eight bytes, then the stamp
)

var textFields = []string{titleField, tagsField, bodyField}

// summary is all that the index stores of a document.
type summary struct {
	id, date int64
	stamp    string
}

func readSummary(part segment.Segment, number int) (summary, error) {
	var info summary
	var idErr error
	err := part.VisitStoredFields(uint64(number), func(name string, _ byte, value []byte, _ []uint64) bool {
		if name == idField {
			info.id, idErr = strconv.ParseInt(string(value), 10, 64)
		} else {
			info.date, info.stamp = int64(binary.BigEndian.Uint64(value)), string(value[8:])
		}
		return true
	})
	if err != nil {
		return info, err
	}
	return info, idErr
}

func recordID(id int64) string { return strconv.FormatInt(id, 10) }

// record is a Document, already analyzed, in the form that the engine takes.
type record struct {
	id     string
	fields []*field
}

func newRecord(doc Document, words *inverter) *record {
	id := recordID(doc.ID)
	info := append(binary.BigEndian.AppendUint64(nil, uint64(doc.Date.UnixMicro())), doc.Stamp...)
	fields := []*field{
		keyword(idField, id, bleve.IndexField|bleve.StoreField),
		{name: summaryField, value: info, options: bleve.StoreField},
		words.invert(titleField, doc.Title),
		words.invert(tagsField, doc.Tags...),
		words.invert(bodyField, doc.Body),
	}
	if !doc.Public {
		fields = append(fields, keyword(privateField, privateField, bleve.IndexField))
	}
	return &record{id: id, fields: fields}
}

func (r *record) VisitFields(visit bleve.FieldVisitor) {
	for _, f := range r.fields {
		visit(f)
	}
}

func (r *record) ID() string                               { return r.id }
func (*record) Size() int                                  { return 0 }
func (*record) VisitComposite(bleve.CompositeFieldVisitor) {}
func (*record) HasComposite() bool                         { return false }
func (*record) NumPlainTextBytes() uint64                  { return 0 }
func (*record) AddIDField()                                {}
func (*record) StoredFieldsBytes() uint64                  { return 0 }
func (*record) Indexed() bool                              { return true }

type field struct {
	name    string
	value   []byte
	options bleve.FieldIndexingOptions
	length  int
	terms   bleve.TokenFrequencies
}

func keyword(name, value string, options bleve.FieldIndexingOptions) *field {
	term := &bleve.TokenFreq{Term: []byte(value)}
	term.SetFrequency(1)
	return &field{name: name, value: term.Term, options: options, length: 1, terms: bleve.TokenFrequencies{value: term}}
}

func (f *field) Name() string                                     { return f.name }
func (f *field) Value() []byte                                    { return f.value }
func (f *field) Options() bleve.FieldIndexingOptions              { return f.options }
func (f *field) AnalyzedLength() int                              { return f.length }
func (f *field) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
func (*field) ArrayPositions() []uint64                           { return nil }
func (*field) EncodedFieldType() byte                             { return 't' }
func (*field) Analyze()                                           {}
func (*field) NumPlainTextBytes() uint64                          { return 0 }
