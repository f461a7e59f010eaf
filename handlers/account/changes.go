package account

import (
	"net/http"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/admin"
)

func confirmed(request) (string, error) { return "security.confirmed", nil }

func (h *Handler) changeEmail(r request) (string, error) {
	author, err := h.Store.User(web.Context(r), r.authorID)
	if err != nil {
		return "", err
	}
	merged, clashes := blog.Form{"email": author.Email}.Merge(blog.Form{"email": r.email}, r.seen)
	switch {
	case len(clashes) > 0:
		return "", clashes[0]
	case merged["email"] == author.Email:
		return "bulk.nothingDone", nil
	}
	return "security.emailChanged", h.Auth.ChangeEmail(web.Context(r), r.authorID, r.email)
}

// changePassword ends this session with the others, so that a copy of its cookie dies too, and starts a new one.
func (h *Handler) changePassword(r request) (string, error) {
	if err := h.Auth.ChangePassword(web.Context(r), r.authorID, r.password); err != nil {
		return "", err
	}
	return "security.passwordChanged", h.Sessions.Start(r, web.Viewer(r))
}

func (h *Handler) switchPasswordOff(r request) (string, error) {
	if err := h.Store.SetPassword(web.Context(r), r.authorID, "", r.host); err != nil {
		return "", err
	}
	return "security.passwordSwitchedOff", h.Sessions.Start(r, web.Viewer(r))
}

func (h *Handler) addPasskey(r request) (string, error) {
	return "security.passkeyAdded", h.passkeys(r).Add(web.Context(r), r.device, r.name, r.credential)
}

func (h *Handler) removePasskey(r request) (string, error) {
	return "security.passkeyRemoved", h.Store.RemovePasskey(web.Context(r), r.authorID, r.id, r.host)
}

func (h *Handler) endDevice(r request) (string, error) {
	return "security.deviceEnded", h.Store.EndDevice(web.Context(r), r.authorID, r.id)
}

func (h *Handler) endOtherDevices(r request) (string, error) {
	return "security.othersEnded", h.Store.EndOtherDevices(web.Context(r), r.authorID, r.device)
}

// addToken answers the post with the page, since a redirect would have to store the secret.
func (h *Handler) addToken(r request) (string, error) {
	secret, err := h.Auth.CreateToken(web.Context(r), r.name, r.scope)
	if err != nil {
		return "", err
	}
	return "", h.renderAccount(r, http.StatusOK, view.Account{NewToken: secret})
}

func (h *Handler) revokeToken(r request) (string, error) {
	return "security.tokenRevoked", h.Store.RevokeToken(web.Context(r), r.id)
}
