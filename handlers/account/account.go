// Package account serves the pages by which someone becomes the author: set-up, sign-in and sign-out.
package account

import (
	"example.com/redink/handlers/web"
	"example.com/redink/internal/auth"
	"example.com/redink/internal/publish"
	"example.com/redink/store"
)

// Handler serves the account routes.
type Handler struct {
	Store    *store.Store
	Auth     *auth.Service
	Publish  *publish.Service
	Sessions *web.Sessions
}

// Register adds the routes.
func (h *Handler) Register(r web.Router) {
	r.Get("/setup", h.showSetup)
	r.Post("/setup", h.setUp)
	r.Get("/login", h.showSignIn)
	r.Post("/login", h.signIn)
	r.Get("/logout", h.showSignOut)
	r.Post("/logout", h.signOut)
}
