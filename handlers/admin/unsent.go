package admin

import (
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	view "example.com/redink/views/admin"
)

// Anyone can post to the admin, so little of a refused form is held in memory. Its files are read and dropped.
const (
	unsentTextLimit  = 1 << 20
	unsentBodyLimit  = 52 << 20
	unsentFieldLimit = 1000
)

// IsPlainForm reports whether a page of the admin posted the request, and waits for another page.
func IsPlainForm(c echo.Context) bool {
	r := c.Request()
	_, hasToken := web.Token(c)
	isForm := web.MediaType(r) == echo.MIMEApplicationForm || web.MediaType(r) == echo.MIMEMultipartForm
	return r.Method == http.MethodPost && isForm && web.IsUnder(r.URL.Path, "/admin") && !web.IsHTMX(c) && !hasToken
}

// ReturnForm answers a post that failed with the cause, and with a form that sends the same again. Nothing is
// stored, and nothing is sent until its button is pressed. The request must be known not to be another site's.
func ReturnForm(c echo.Context, cause error) error {
	r := c.Request()
	if r.ContentLength > unsentBodyLimit {
		return ShowFailure(c, cause, nil)
	}
	r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, unsentBodyLimit)
	fields, err := postedFields(r)
	if err != nil || len(fields) > unsentFieldLimit {
		return ShowFailure(c, cause, nil)
	}
	query := r.URL.Query()
	maps.DeleteFunc(query, func(name string, _ []string) bool { return isPassword(name) })
	for i, field := range fields {
		if isPassword(field.Name) {
			fields[i] = view.UnsentField{Name: field.Name, Type: "password"}
		}
	}
	return ShowFailure(c, cause, &view.UnsentForm{
		Path:   (&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).RequestURI(),
		Type:   web.MediaType(r),
		Fields: fields,
	})
}

// ShowFailure answers a plain form with the cause of its failure, and with the form if that is given.
func ShowFailure(c echo.Context, cause error, form *view.UnsentForm) error {
	status, problem := web.Reject(c, cause)
	return web.Render(c, status, view.FailurePage(c.Request().URL.Path, problem, form))
}

func isPassword(name string) bool { return strings.Contains(strings.ToLower(name), "password") }

// postedFields fails unless it has the whole form: a part of one could do what the author never asked for.
func postedFields(r *http.Request) ([]view.UnsentField, error) {
	if web.MediaType(r) == echo.MIMEMultipartForm && r.MultipartForm == nil {
		parts, err := r.MultipartReader()
		if err != nil {
			return nil, err
		}
		return streamedFields(parts)
	}
	if r.PostForm == nil && r.ContentLength <= unsentTextLimit {
		r.Body = http.MaxBytesReader(nil, r.Body, unsentTextLimit)
		if err := r.ParseForm(); err != nil {
			return nil, err
		}
	}
	// A handler that streamed the body, or could not read it, has left no fields.
	if len(r.PostForm) == 0 && r.ContentLength != 0 {
		return nil, io.ErrUnexpectedEOF
	}
	return parsedFields(r), nil
}

func parsedFields(r *http.Request) (fields []view.UnsentField) {
	for _, name := range slices.Sorted(maps.Keys(r.PostForm)) {
		for _, value := range r.PostForm[name] {
			fields = append(fields, view.UnsentField{Name: name, Value: value})
		}
	}
	if r.MultipartForm != nil {
		for name, files := range r.MultipartForm.File {
			fields = append(fields, view.UnsentField{Name: name, Value: files[0].Filename, Type: "file"})
		}
	}
	return fields
}

func streamedFields(parts *multipart.Reader) (fields []view.UnsentField, err error) {
	for room := unsentTextLimit; room >= 0 && len(fields) <= unsentFieldLimit; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return fields, nil
		} else if err != nil {
			return nil, err
		}
		field := view.UnsentField{Name: part.FormName(), Value: part.FileName(), Type: "file"}
		if field.Value == "" {
			text, err := io.ReadAll(io.LimitReader(part, int64(room)+1))
			if err != nil {
				return nil, err
			}
			field.Value, field.Type = string(text), ""
		}
		fields, room = append(fields, field), room-len(field.Name)-len(field.Value)
	}
	return nil, multipart.ErrMessageTooLarge
}
