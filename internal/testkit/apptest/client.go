package apptest

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"example.com/redink/handlers/session"
	"example.com/redink/internal/blog"
)

// UserAgent passes for a browser's, whose visits count as reads.
const UserAgent = "Mozilla/5.0"

// Client is one person or program. It keeps cookies and follows no redirect.
type Client struct {
	HTTP   *http.Client
	Header http.Header // sent with every request
	Origin string

	t testing.TB
}

// Visitor is someone new.
func (b *Blog) Visitor() *Client {
	jar, err := cookiejar.New(nil)
	Must(b.t, err)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	header := http.Header{"User-Agent": {UserAgent}}
	return &Client{HTTP: &http.Client{Jar: jar, CheckRedirect: stay}, Header: header, Origin: b.URL, t: b.t}
}

// Author is the author, signed in with a session.
func (b *Blog) Author() *Client {
	b.t.Helper()
	c := b.Visitor()
	c.Form(b.Config.Base.Link("/login"), "email", AuthorEmail, "password", AuthorPassword).Expect(http.StatusSeeOther)
	return c
}

// API is the author's program, with a token.
func (b *Blog) API() *Client {
	b.t.Helper()
	secret, err := b.Auth.CreateToken(b.t.Context(), rand.Text(), string(blog.AllScope))
	Must(b.t, err)
	return b.Visitor().With("Authorization", "Bearer "+secret)
}

// With returns the same person, sending one more header.
func (c *Client) With(name, value string) *Client {
	next := *c
	next.Header = c.Header.Clone()
	next.Header.Set(name, value)
	return &next
}

// HTMX returns the same person, asking for fragments.
func (c *Client) HTMX() *Client { return c.With("HX-Request", "true") }

// WithoutScripts returns the same person, whose pages then come whole rather than shared and completed by a script.
func (c *Client) WithoutScripts() *Client {
	origin, err := url.Parse(c.Origin)
	Must(c.t, err)
	c.HTTP.Jar.SetCookies(origin, []*http.Cookie{{Name: session.ScriptsCookie, MaxAge: -1}})
	return c
}

// Get asks for a path.
func (c *Client) Get(path string) *Reply {
	c.t.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Form posts pairs of names and values.
func (c *Client) Form(path string, pairs ...string) *Reply {
	c.t.Helper()
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return c.With("Content-Type", "application/x-www-form-urlencoded").
		Do(http.MethodPost, path, strings.NewReader(form.Encode()))
}

// Object is a JSON object.
type Object = map[string]any

// JSON posts a value.
func (c *Client) JSON(path string, value any) *Reply {
	c.t.Helper()
	body, err := json.Marshal(value)
	Must(c.t, err)
	return c.With("Content-Type", "application/json").Do(http.MethodPost, path, bytes.NewReader(body))
}

// Do sends any request.
func (c *Client) Do(method, path string, body io.Reader) *Reply {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.Origin+path, body)
	Must(c.t, err)
	maps.Copy(request.Header, c.Header)
	response, err := c.HTTP.Do(request)
	Must(c.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	Must(c.t, err)
	return &Reply{Status: response.StatusCode, Header: response.Header, Body: string(text), request: method + " " +
		path, t: c.t}
}

// Reply is a response, read whole.
type Reply struct {
	Status int
	Header http.Header
	Body   string

	request string
	t       testing.TB
}

// Expect stops the test unless the status is the one given.
func (r *Reply) Expect(status int) *Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%.200s: status %d, want %d\n%.1500s", r.request, r.Status, status, r.Body)
	}
	return r
}

// Has fails the test unless the body holds each text.
func (r *Reply) Has(texts ...string) *Reply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Body, text) {
			r.t.Errorf("%.200s: the reply lacks %q\n%.3000s", r.request, text, r.Body)
		}
	}
	return r
}

// Lacks fails the test if the body holds any of the texts.
func (r *Reply) Lacks(texts ...string) *Reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.Body, text) {
			r.t.Errorf("%.200s: the reply holds %q", r.request, text)
		}
	}
	return r
}

// Find selects from the body as HTML.
func (r *Reply) Find(selector string) *goquery.Selection {
	r.t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(r.Body))
	Must(r.t, err)
	return doc.Find(selector)
}

// Texts returns the trimmed text of each element that matches.
func (r *Reply) Texts(selector string) []string {
	r.t.Helper()
	return r.Find(selector).Map(func(_ int, s *goquery.Selection) string { return strings.TrimSpace(s.Text()) })
}

// Envelope is the frame of every JSON reply.
type Envelope struct {
	Code    int
	Message string
	Data    json.RawMessage
}

// Envelope decodes the body as JSON.
func (r *Reply) Envelope() (envelope Envelope) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Body), &envelope); err != nil {
		r.t.Fatalf("%.200s: not JSON: %v\n%.500s", r.request, err, r.Body)
	}
	return envelope
}

// Data expects a successful JSON reply, and returns its data.
func Data[T any](r *Reply) (data T) {
	r.t.Helper()
	Must(r.t, json.Unmarshal(r.Expect(http.StatusOK).Envelope().Data, &data))
	return data
}
