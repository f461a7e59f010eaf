// Package account serves the author's account: set-up, signing in and out, and the page that manages the ways in.
package account

import (
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/content/publish"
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
	r.Get("/login", h.offerSignIn)
	r.Post("/login", h.signIn)
	r.Post("/api/login/passkey/options", h.signInOptions)
	r.Post("/login/passkey", h.signInWithPasskey)
	r.Get("/logout", h.showSignOut)
	r.Post("/logout", h.signOut)

	r.Get(accountPath, h.showAccount)
	for name, change := range map[string]change{
		"confirm": confirmed, "email": h.changeEmail, "password": h.changePassword, "password/off": h.switchPasswordOff,
		"passkey/add": h.addPasskey, "passkey/del": h.removePasskey,
		"device/del": h.endDevice, "device/others": h.endOtherDevices,
		"token/add": h.addToken, "token/del": h.revokeToken,
	} {
		r.Post(accountPath+"/"+name, h.sensitive(name, change))
	}
	r.Post("/api"+accountPath+"/passkey/options", h.newPasskeyOptions)
}
