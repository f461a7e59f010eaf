// Package account serves the author's account: set-up, signing in and out, and the page that manages the ways in.
package account

import (
	"example.com/redink/handlers/session"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/content/publish"
	"example.com/redink/store"
)

// Handler serves the account routes.
type Handler struct {
	Store    *store.Store
	Auth     *auth.Service
	Publish  *publish.Service
	Sessions *session.Manager
}
