package web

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

	"example.com/redink/internal/blog"
	view "example.com/redink/views/admin"
)

// Anyone can post to the admin, so little of a refused form is held in memory. Its files are read and dropped.
const (
	unsentTextLimit  = 1 << 20
	unsentBodyLimit  = 52 << 20
	unsentFieldLimit = 1000
)

// IsAdminForm reports whether a page of the admin posted the request, and waits for another page.
func IsAdminForm(c echo.Context) bool {
	r := c.Request()
	_, hasToken := tokenOf(c)
	isForm := mediaType(r) == echo.MIMEApplicationForm || mediaType(r) == echo.MIMEMultipartForm
	return r.Method == http.MethodPost && isForm && IsUnder(r.URL.Path, "/admin") && !IsHTMX(c) && !hasToken
}

// ReturnForm answers a post that failed with the cause, and with a form that sends the same again. Nothing is
// stored, and nothing is sent until its button is pressed. The request must be known not to be another site's.
func ReturnForm(c echo.Context, cause error) error {
	r := c.Request()
	if r.ContentLength > unsentBodyLimit {
		return showFailure(c, cause, nil)
	}
	r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, unsentBodyLimit)
	fields, err := postedFields(r)
	if err != nil || len(fields) > unsentFieldLimit {
		return showFailure(c, cause, nil)
	}
	query := r.URL.Query()
	maps.DeleteFunc(query, func(name string, _ []string) bool { return isPassword(name) })
	for i, field := range fields {
		if isPassword(field.Name) {
			fields[i] = view.UnsentField{Name: field.Name, Type: "password"}
		}
	}
	return showFailure(c, cause, &view.UnsentForm{
		Path:   (&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).RequestURI(),
		Type:   mediaType(r),
		Fields: fields,
	})
}

func showFailure(c echo.Context, cause error, form *view.UnsentForm) error {
	status, problem := Reject(c, cause)
	return Render(c, status, view.FailurePage(c.Request().URL.Path, problem, form))
}

func isPassword(name string) bool { return strings.Contains(strings.ToLower(name), "password") }

// postedFields fails unless it has the whole form: a part of one could do what the author never asked for.
func postedFields(r *http.Request) ([]view.UnsentField, error) {
	if mediaType(r) == echo.MIMEMultipartForm && r.MultipartForm == nil {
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

var errTargetGone = &blog.Error{Kind: blog.Missing, Message: "form.targetGone"}

// aboutAction words an error for one who pressed a button in the admin, and asked for no address.
func aboutAction(c echo.Context, problem *blog.Error) *blog.Error {
	if r := c.Request(); problem == blog.ErrMissing && r.Method == http.MethodPost && IsUnder(r.URL.Path, "/admin") {
		return errTargetGone
	}
	return problem
}
