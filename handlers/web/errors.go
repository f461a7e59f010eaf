package web

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
	"example.com/redink/views/site"
	"example.com/redink/views/ui"
)

// outcomes maps each kind of error to its HTTP status and its code in JSON.
var outcomes = map[blog.Kind]struct{ status, code int }{
	blog.Unavailable: {http.StatusServiceUnavailable, 110},
	blog.SignedOut:   {http.StatusUnauthorized, 120},
	blog.Forbidden:   {http.StatusForbidden, 130},
	blog.Invalid:     {http.StatusBadRequest, 140},
	blog.TooLarge:    {http.StatusRequestEntityTooLarge, 140},
	blog.Stale:       {http.StatusConflict, 150},
	blog.Missing:     {http.StatusNotFound, 160},
	blog.Gone:        {http.StatusGone, 160},
	blog.Refused:     {http.StatusConflict, 160},
	blog.Throttled:   {http.StatusTooManyRequests, 170},
	blog.Unexpected:  {http.StatusInternalServerError, 999},
}

const outageRetry = 5 * time.Second

var errWrongMethod = &blog.Error{Kind: blog.Missing, Message: "error.wrongMethod"}

func explain(err error) *blog.Error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &blog.Error{Kind: blog.TooLarge, Message: "invalid.requestTooLarge",
			Args: []any{"Megabytes", tooLarge.Limit >> 20}}
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return blog.ErrMissing
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return errWrongMethod
	}
	return blog.Explain(err)
}

// Reject prepares the answer to a failure that a form shows itself, so that what was typed stays.
// It returns the status to answer with, and the problem for the form.
func Reject(c echo.Context, err error) (int, *blog.Error) {
	problem := aboutAction(c, explain(err))
	wait := problem.RetryAfter
	if problem.Kind == blog.Unavailable {
		wait = outageRetry
	}
	if wait > 0 {
		c.Response().Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	}
	if problem.Cause != nil && !errors.Is(err, context.Canceled) {
		slog.ErrorContext(Context(c), "request failed", "method", c.Request().Method, "path", c.Request().URL.Path, "error",
			problem.Cause)
	}
	if problem == errWrongMethod {
		return http.StatusMethodNotAllowed, problem
	}
	return outcomes[problem.Kind].status, problem
}

// AnswerError turns an error into JSON, a fragment or a page.
func AnswerError(c echo.Context, err error) error {
	_, hasToken := Token(c)
	status, problem := Reject(c, err)
	r, message := c.Request(), ui.Explain(Context(c), problem)
	switch {
	case IsAPI(c):
		if problem.Field != "" {
			message = problem.Field + ": " + message
		}
		if problem.Kind == blog.SignedOut {
			c.Response().Header().Set("WWW-Authenticate", "Bearer")
		}
		return sendJSON(c, status, envelope{Code: outcomes[problem.Kind].code, Message: message})
	case IsHTMX(c):
		// The message goes to the toast, so that the page and anything typed into it stay.
		c.Response().Header().Set("HX-Retarget", "#"+ui.ToastID)
		c.Response().Header().Set("HX-Reswap", "innerHTML")
		return Render(c, status, ui.Toast(ui.Failure(Context(c), problem)))
	case hasToken: // the sign-in page would refuse the token too, without end
	case problem.Kind == blog.SignedOut && r.Method != http.MethodPost:
		return Redirect(c, "/login?next="+url.QueryEscape(r.URL.RequestURI()))
	case problem.Kind == blog.SignedOut:
		return Redirect(c, "/login")
	}
	return Render(c, status, site.ErrorPage(status, message))
}

var errTargetGone = &blog.Error{Kind: blog.Missing, Message: "form.targetGone"}

// aboutAction words an error for one who pressed a button in the admin, and asked for no address.
func aboutAction(c echo.Context, problem *blog.Error) *blog.Error {
	if r := c.Request(); problem == blog.ErrMissing && r.Method == http.MethodPost && IsUnder(r.URL.Path, "/admin") {
		return errTargetGone
	}
	return problem
}
