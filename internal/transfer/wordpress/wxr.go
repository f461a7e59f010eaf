package wordpress

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// Elements are known by their local names, as the namespaces differ by version and by scheme.

// item is a post of any type, WordPress's own bookkeeping included.
type item struct {
	Titles        []field   `xml:"title"`
	Encoded       []field   `xml:"encoded"`
	Links         []field   `xml:"link"`
	GUID          string    `xml:"guid"`
	Creator       string    `xml:"creator"`
	PubDate       string    `xml:"pubDate"`
	ID            word      `xml:"post_id"`
	Date          string    `xml:"post_date"`
	DateGMT       string    `xml:"post_date_gmt"`
	Modified      string    `xml:"post_modified"`
	ModifiedGMT   string    `xml:"post_modified_gmt"`
	CommentStatus word      `xml:"comment_status"`
	Name          string    `xml:"post_name"`
	Status        word      `xml:"status"`
	Parent        word      `xml:"post_parent"`
	Order         word      `xml:"menu_order"`
	Type          word      `xml:"post_type"`
	Password      string    `xml:"post_password"`
	Sticky        word      `xml:"is_sticky"`
	AttachmentURL string    `xml:"attachment_url"`
	Terms         []field   `xml:"category"`
	Meta          []meta    `xml:"postmeta"`
	Comments      []comment `xml:"comment"`
	line          int
}

// field is an element whose local name does not say enough.
type field struct {
	XMLName xml.Name
	Domain  string `xml:"domain,attr"`
	Slug    string `xml:"nicename,attr"`
	Value   string `xml:",chardata"`
}

type meta struct {
	Key   word   `xml:"meta_key"`
	Value string `xml:"meta_value"`
}

type comment struct {
	ID       word   `xml:"comment_id"`
	Parent   word   `xml:"comment_parent"`
	UserID   word   `xml:"comment_user_id"`
	Author   string `xml:"comment_author"`
	Email    string `xml:"comment_author_email"`
	Date     string `xml:"comment_date"`
	DateGMT  string `xml:"comment_date_gmt"`
	Content  string `xml:"comment_content"`
	Approved word   `xml:"comment_approved"`
	Type     word   `xml:"comment_type"`
}

// word is a keyword or an id, in which case and surrounding space mean nothing.
type word string

func (w *word) UnmarshalText(text []byte) error {
	*w = word(strings.ToLower(strings.TrimSpace(string(text))))
	return nil
}

// within is the value of the first field whose namespace has the part, or that has no namespace if part is empty.
func within(fields []field, part string) string {
	for _, f := range fields {
		if f.XMLName.Space == part || part != "" && strings.Contains(f.XMLName.Space, part) {
			return f.Value
		}
	}
	return ""
}

func (it *item) title() string   { return foreign.Plain(within(it.Titles, "")) }
func (it *item) link() string    { return strings.TrimSpace(within(it.Links, "")) }
func (it *item) content() string { return within(it.Encoded, "content") }
func (it *item) excerpt() string { return within(it.Encoded, "excerpt") }

func (it *item) meta(key word) string {
	for _, m := range it.Meta {
		if m.Key == key {
			return strings.TrimSpace(m.Value)
		}
	}
	return ""
}

// element is a child of the channel, not yet read.
type element struct {
	xml.StartElement
	decoder *xml.Decoder
	file    string
}

func (e element) decode(into any) error {
	if it, ok := into.(*item); ok {
		it.line, _ = e.decoder.InputPos()
	}
	return e.problem(e.decoder.DecodeElement(into, &e.StartElement))
}

func (e element) skip() error { return e.problem(e.decoder.Skip()) }

func (e element) problem(err error) error {
	if err == nil {
		return nil
	}
	line, _ := e.decoder.InputPos()
	cause := source.Say("wordpress.brokenXML", "Cause", err.Error())
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = source.Say("wordpress.brokenXML", "Cause", syntax.Msg)
	} else if errors.Is(err, foreign.ErrTooLarge) {
		cause = source.Say("wordpress.tooLarge", "Limit", foreign.MaxItemMB)
	}
	return &source.Problem{File: e.file, Line: line, Cause: cause}
}

// walk gives visit each child of the channel, which it must decode or skip.
func walk(ctx context.Context, in source.Input, visit func(element) error) error {
	file, err := in.FS.Open(in.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	stream := foreign.NewStream(file)
	e := element{decoder: xml.NewDecoder(withoutControls{stream}), file: in.File}
	e.decoder.Entity, e.decoder.CharsetReader = xml.HTMLEntity, declaredEncoding
	for ctx.Err() == nil {
		stream.NextItem()
		token, err := e.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return e.problem(err)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local != "rss" && start.Name.Local != "channel" {
			e.StartElement = start
			if err := visit(e); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func declaredEncoding(label string, text io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") { // Its byte-order mark has had it decoded already.
		return text, nil
	}
	return charset.NewReaderLabel(label, text)
}

// withoutControls drops the control characters that WordPress exports although XML forbids them.
type withoutControls struct{ io.Reader }

func (r withoutControls) Read(p []byte) (int, error) {
	for {
		n, err := r.Reader.Read(p)
		kept := p[:0]
		for _, b := range p[:n] {
			if b >= ' ' || b == '\n' || b == '\t' || b == '\r' {
				kept = append(kept, b)
			}
		}
		if len(kept) > 0 || n == 0 || err != nil {
			return len(kept), err
		}
	}
}
