// Package param reads a request's parameters as people and programs really send them.
package param

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

// Values are a request's parameters, from its query and from a form or JSON body. Names match in any
// letter case. An accessor returns nil for one that is absent, and Err reports the first that was malformed.
type Values struct {
	values map[string]any
	err    error
}

// multipartMemory is above the body limit of every form that has no file.
const multipartMemory = 32 << 20

// Read parses the request. A body that was cut short is an error, never a set of empty values.
func Read(c echo.Context) *Values {
	r, p := c.Request(), &Values{values: map[string]any{}}
	p.addForm(r.URL.Query())
	switch kind := web.MediaType(r); {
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
		if kind := web.MediaType(c.Request()); kind == echo.MIMEApplicationJSON || kind == echo.MIMEApplicationForm {
			if err := Read(c).Err(); err != nil {
				return err
			}
		}
		return next(c)
	}
}

func (p *Values) addPostedForm(r *http.Request) {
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
		p.Raw(name)
	}
}

// garbled stands for a value that is not UTF-8. It is an error only once it is asked for, since
// other sites add parameters of their own to a link.
type garbled struct{}

func (p *Values) addForm(form url.Values) {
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

func (p *Values) addJSON(r *http.Request) {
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
	maps.Copy(p.values, FromObject(object).values)
}

// FromObject reads the fields of a JSON object as parameters.
func FromObject(object map[string]any) *Values {
	p := &Values{values: map[string]any{}}
	for name, value := range object {
		p.values[strings.ToLower(name)] = value
	}
	return p
}

func (p *Values) failToRead(err error, message string) {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		p.Fail(err)
	}
	p.Fail(blog.InvalidField("", message, "Cause", err.Error()))
}

// Fail records a problem, unless it is nil or there is one already.
func (p *Values) Fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// Err is the first problem met so far.
func (p *Values) Err() error { return p.err }

// Raw returns a parameter of whatever type it was sent as.
func (p *Values) Raw(name string) any {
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

// Members returns the names within a parameter that is a JSON object, or that a form spells NAME.MEMBER, and the
// values to read them from. A form's names come in lower case.
func (p *Values) Members(name string) (members []string, values *Values) {
	object, isObject := p.Raw(name).(map[string]any)
	if !isObject {
		object = map[string]any{}
		for key := range p.values {
			if member, isMember := strings.CutPrefix(key, strings.ToLower(name)+"."); isMember {
				object[member] = p.Raw(key)
			}
		}
	}
	return slices.Sorted(maps.Keys(object)), FromObject(object)
}

// Rename changes the start of each name that has it.
func (p *Values) Rename(start, to string) {
	for _, name := range slices.Collect(maps.Keys(p.values)) {
		if rest, hasStart := strings.CutPrefix(name, strings.ToLower(start)); hasStart {
			p.values[strings.ToLower(to)+rest] = p.values[name]
		}
	}
}

// Text returns a string parameter.
func (p *Values) Text(name string) *string {
	switch value := p.Raw(name).(type) {
	case nil:
	case string:
		return &value
	default:
		p.Fail(blog.InvalidField(name, "invalid.notText"))
	}
	return nil
}

// String is Text for a parameter whose absence means the same as an empty value.
func (p *Values) String(name string) string { return Or(p.Text(name), "") }

// Literal is a scalar as it would be typed into a form, or "" if it is absent.
func (p *Values) Literal(name string) string {
	switch value := p.Raw(name).(type) {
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
func (p *Values) Int(name string, least, most int64) *int64 {
	text := p.Literal(name)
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
func (p *Values) Bool(name string) *bool {
	switch p.Literal(name) {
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
func (p *Values) Time(name string, zone *time.Location) *time.Time {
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
func (p *Values) List(name string, split func(string) []string) *[]string {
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
func (p *Values) Paging(defaultSize int) blog.Paging {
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

// Query reads a search. It is not trimmed: a final space says that the last word is complete.
func (p *Values) Query() string {
	query := blog.CleanText(p.String("q"))
	if err := blog.CheckLength("q", query, blog.MaxQuery); err != nil {
		p.Fail(err)
	}
	return query
}
