package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
)

// Params are a request's parameters, from its query and from a form or JSON body. Names match in any
// letter case. An accessor returns nil for one that is absent, and Err reports the first that was malformed.
type Params struct {
	values map[string]any
	err    error
}

// multipartMemory is above the body limit of every form that has no file.
const multipartMemory = 32 << 20

// ReadParams parses the request. A body that was cut short is an error, never a set of empty values.
func ReadParams(c echo.Context) *Params {
	r, p := c.Request(), &Params{values: map[string]any{}}
	p.addForm(r.URL.Query())
	switch kind := mediaType(r); {
	case r.Method != http.MethodPost || r.ContentLength == 0:
	case kind == echo.MIMEApplicationJSON:
		p.addJSON(r)
	case kind == echo.MIMEApplicationForm || kind == echo.MIMEMultipartForm:
		p.addPostedForm(r)
	default:
		p.Fail(errContentType)
	}
	return p
}

var errContentType = blog.InvalidField("", "invalid.contentType")

// CheckBody is the middleware that refuses a malformed form or JSON body, even on a route that needs none.
// Uploads are left to their handlers, which may stream them.
func CheckBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if kind := mediaType(c.Request()); kind == echo.MIMEApplicationJSON || kind == echo.MIMEApplicationForm {
			if err := ReadParams(c).Err(); err != nil {
				return err
			}
		}
		return next(c)
	}
}

func (p *Params) addPostedForm(r *http.Request) {
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(multipartMemory)
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		p.failToRead(err, "invalid.form")
	}
	p.addForm(r.PostForm)
	for name := range r.PostForm {
		if strings.HasPrefix(name, "{") { // JSON, which curl labels as a form unless told otherwise
			p.Fail(errContentType)
		}
		p.value(name)
	}
}

// garbled stands for a value that is not UTF-8. It is an error only once it is asked for, since
// other sites add parameters of their own to a link.
type garbled struct{}

func (p *Params) addForm(form url.Values) {
	for name, values := range form {
		p.values[strings.ToLower(name)] = formValues(values)
		if !utf8.ValidString(strings.Join(values, " ")) {
			p.values[strings.ToLower(name)] = garbled{}
		}
	}
}

// formValues are all the values of one name. The last is the one that counts, so a checkbox or a
// button can override a hidden field before it.
type formValues []string

func (p *Params) addJSON(r *http.Request) {
	text, err := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(text)) // for the next to read it
	if err != nil {
		p.failToRead(err, "invalid.json")
		return
	}
	if !utf8.Valid(text) {
		p.Fail(blog.InvalidField("", "invalid.encoding"))
		return
	}
	var object map[string]any
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))); len(text) > 0 {
		if err := json.Unmarshal(text, &object); err != nil {
			p.failToRead(err, "invalid.json")
		}
	}
	for name, value := range object {
		p.values[strings.ToLower(name)] = value
	}
}

func (p *Params) failToRead(err error, message string) {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		p.Fail(err)
	}
	p.Fail(blog.InvalidField("", message, "Cause", err.Error()))
}

// Fail records a problem, unless there is one already.
func (p *Params) Fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// Err is the first problem met so far.
func (p *Params) Err() error { return p.err }

func (p *Params) value(name string) any {
	switch value := p.values[strings.ToLower(name)].(type) {
	case formValues:
		return value[len(value)-1]
	case garbled:
		p.Fail(blog.InvalidField(strings.ToValidUTF8(name, "?"), "invalid.encoding"))
		return nil
	default:
		return value
	}
}

// Text returns a string parameter.
func (p *Params) Text(name string) *string {
	switch value := p.value(name).(type) {
	case nil:
	case string:
		return &value
	default:
		p.Fail(blog.InvalidField(name, "invalid.notText"))
	}
	return nil
}

// String is Text for a parameter whose absence means the same as an empty value.
func (p *Params) String(name string) string { return Or(p.Text(name), "") }

// literal is a scalar as it would be typed into a form, or "" if it is absent.
func (p *Params) literal(name string) string {
	switch value := p.value(name).(type) {
	case nil:
		return ""
	case string:
		return strings.ToLower(strings.TrimSpace(norm.NFKC.String(value)))
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(value)
	}
	return "?"
}

// Int returns a whole number from least to most.
func (p *Params) Int(name string, least, most int64) *int64 {
	text := p.literal(name)
	if text == "" {
		return nil
	}
	number, err := parseInt(name, text, least, most)
	if err != nil {
		p.Fail(err)
		return nil
	}
	return &number
}

// Bool returns a switch.
func (p *Params) Bool(name string) *bool {
	switch p.literal(name) {
	case "":
	case "true", "1", "on", "yes":
		return new(true)
	case "false", "0", "off", "no":
		return new(false)
	default:
		p.Fail(blog.InvalidField(name, "invalid.notSwitch"))
	}
	return nil
}

// Time returns a date, which is in zone unless it names an offset. An empty one is the zero time.
func (p *Params) Time(name string, zone *time.Location) *time.Time {
	text := p.Text(name)
	if text == nil {
		return nil
	}
	if strings.TrimSpace(*text) == "" {
		return &time.Time{}
	}
	parsed, err := blog.ParseTime(name, *text, zone)
	if err != nil {
		p.Fail(err)
		return nil
	}
	return &parsed
}

// List returns a JSON array of strings, or the pieces into which split cuts text.
func (p *Params) List(name string, split func(string) []string) *[]string {
	list := []string{}
	switch value := p.values[strings.ToLower(name)].(type) {
	case nil:
		return nil
	case string:
		list = split(value)
	case formValues:
		for _, text := range value {
			list = append(list, split(text)...)
		}
	case []any:
		for _, item := range value {
			text, isText := item.(string)
			if !isText {
				p.Fail(blog.InvalidField(name, "invalid.notList"))
			}
			list = append(list, text)
		}
	default:
		p.Fail(blog.InvalidField(name, "invalid.notList"))
	}
	return &list
}

// Paging reads pageNo and count.
func (p *Params) Paging(defaultSize int) blog.Paging {
	return blog.Paging{
		No:   int(Or(p.Int("pageNo", 1, blog.MaxPageNo), 1)),
		Size: int(Or(p.Int("count", 1, blog.MaxPageSize), int64(defaultSize))),
	}
}

// Or returns the value, or fallback if it is absent.
func Or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
