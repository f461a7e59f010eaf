package mailing

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/audience/notify"
	view "example.com/redink/views/mailing"
)

func (h *Handler) showAsk(c echo.Context) error {
	return web.Render(c, http.StatusOK, view.AskPage("", nil))
}

func (h *Handler) ask(c echo.Context) error {
	if !h.Notify.IsOn() {
		return notify.ErrOff
	}
	email := param.Read(c).String("email")
	if err := h.Auth.AskForReset(web.Context(c), session.IPHash(c), email); err != nil {
		return askAgain(c, email, err)
	}
	return web.Render(c, http.StatusOK, view.AskedPage())
}

func askAgain(c echo.Context, email string, cause error) error {
	status, problem := web.Reject(c, cause)
	return web.Render(c, status, view.AskPage(email, problem))
}

func (h *Handler) showNewPassword(c echo.Context) error {
	token := c.QueryParam("token")
	if _, err := h.Auth.CheckResetLink(web.Context(c), token); err != nil {
		return askAgain(c, "", err)
	}
	return web.Render(c, http.StatusOK, view.NewPasswordPage(token, nil))
}

func (h *Handler) setPassword(c echo.Context) error {
	params := param.Read(c)
	token, password := params.String("token"), params.String("password")
	if err := params.Err(); err != nil {
		return err
	}
	switch err := h.Auth.ResetPassword(web.Context(c), token, password); {
	case errors.Is(err, auth.ErrBadResetLink):
		return askAgain(c, "", err)
	case err != nil:
		status, problem := web.Reject(c, err)
		return web.Render(c, status, view.NewPasswordPage(token, problem))
	}
	return web.Render(c, http.StatusOK, view.PasswordSetPage())
}
