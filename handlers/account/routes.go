package account

import (
	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
)

// Routes declares the ways in, and the page that manages them.
func (h *Handler) Routes() []route.Route {
	changing := func(name string, apply change) route.Route {
		return route.Post(accountPath+"/"+name, blog.ManageAccount, h.sensitive(name, apply))
	}
	return []route.Route{
		route.Get("/setup", blog.Visit, h.showSetup),
		route.Post("/setup", blog.Participate, h.setUp),
		route.Get("/login", blog.Visit, h.offerSignIn),
		route.Post("/login", blog.Participate, h.signIn),
		route.Post("/api/login/passkey/options", blog.Participate, h.signInOptions),
		route.Post("/login/passkey", blog.Participate, h.signInWithPasskey),
		route.Get("/logout", blog.Visit, h.showSignOut),
		route.Post("/logout", blog.Participate, h.signOut),

		route.Get(accountPath, blog.ManageAccount, h.showAccount),
		route.Post("/api"+accountPath+"/passkey/options", blog.ManageAccount, h.newPasskeyOptions),
		changing("confirm", confirmed),
		changing("email", h.changeEmail),
		changing("password", h.changePassword),
		changing("password/off", h.switchPasswordOff),
		changing("passkey/add", h.addPasskey),
		changing("passkey/del", h.removePasskey),
		changing("device/del", h.endDevice),
		changing("device/others", h.endOtherDevices),
		changing("token/add", h.addToken),
		changing("token/del", h.revokeToken),
	}
}
