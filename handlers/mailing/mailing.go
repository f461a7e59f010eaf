// Package mailing serves the pages around mail: the author's view of the queue, readers' links and the password reset.
package mailing

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/audience/notify"
	"example.com/redink/store"
	view "example.com/redink/views/mailing"
)

// Handler serves the mail routes.
type Handler struct {
	Store    *store.Store
	Auth     *auth.Service
	Notify   *notify.Service
	Sessions *session.Manager
}

// offer only shows a button, since mail filters open every link.
func (h *Handler) offer(choice notify.Choice, words view.Wording) echo.HandlerFunc {
	return func(c echo.Context) error {
		token := c.QueryParam("token")
		sub, err := h.Notify.Subscription(web.Context(c), choice, token)
		if err != nil {
			return err
		}
		return web.Render(c, http.StatusOK, view.OfferPage(words, sub.Email, string(choice), token))
	}
}

// choose answers without a redirect, as one-click unsubscribing (RFC 8058) demands.
func (h *Handler) choose(choice notify.Choice, words view.Wording) echo.HandlerFunc {
	return func(c echo.Context) error {
		sub, err := h.Notify.Choose(web.Context(c), choice, param.Read(c).String("token"))
		if err != nil {
			return err
		}
		var commentPath string
		if asked, err := h.Store.Comment(web.Context(c), sub.AskedFor); err == nil { // otherwise the page leads home
			commentPath = asked.Permalink()
		}
		return web.Render(c, http.StatusOK, view.ChosenPage(words, sub.Email, commentPath))
	}
}
