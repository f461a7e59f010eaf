package account

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

const accountPath = "/admin/account"

var errUnproven = &blog.Error{Kind: blog.Forbidden, Message: "security.unproven"}

func (h *Handler) passkeys(c echo.Context) auth.Passkeys {
	return auth.Passkeys{Service: h.Auth, Base: web.Env(c).Base, Settings: web.Env(c).Settings}
}

func (h *Handler) showAccount(c echo.Context) error {
	return h.renderAccount(c, http.StatusOK, view.Account{Notice: h.Sessions.TakeNotice(c)})
}

// renderAccount completes the page with the account as it is now.
func (h *Handler) renderAccount(c echo.Context, status int, page view.Account) error {
	ctx, id := web.Context(c), web.Viewer(c).UserID
	device, deviceErr := h.Sessions.Device(c)
	author, authorErr := h.Store.User(ctx, id)
	passkeys, passkeysErr := h.Store.Passkeys(ctx, id)
	devices, devicesErr := h.Store.Devices(ctx, id)
	tokens, tokensErr := h.Store.Tokens(ctx)
	if err := errors.Join(deviceErr, authorErr, passkeysErr, devicesErr, tokensErr); err != nil {
		return err
	}
	page.Email, page.HasPassword = author.Email, author.PasswordHash != ""
	page.Passkeys, page.Devices, page.Tokens = passkeys, devices, tokens
	page.Device, page.IsLocked = device.Device, !device.IsProven
	var obstacle error
	if page.Host, obstacle = auth.PasskeyHost(web.Env(c).Base); obstacle != nil {
		page.NoPasskeys = blog.Explain(obstacle)
	}
	return web.Render(c, status, view.AccountPage(page))
}

// request is a post to the account by the author's browser.
type request struct {
	echo.Context
	authorID int64
	device   string
	host     string // of the passkeys that work; empty where none can

	id, name, email, password, credential, seen, scope string
}

// change changes the account. It returns the message that says so, or none if it has answered itself.
type change func(r request) (message string, err error)

// sensitive lets a change through only for a browser that has just signed in or sends the password.
func (h *Handler) sensitive(form string, apply change) echo.HandlerFunc {
	return func(c echo.Context) error {
		device, err := h.Sessions.Device(c)
		if err != nil {
			return err
		}
		params := param.Read(c)
		r := request{
			Context: c, authorID: web.Viewer(c).UserID, device: device.ID,
			id: params.String("id"), name: params.String("name"), email: params.String("email"),
			password: params.String("password"), credential: params.String("credential"), seen: params.String("seen"),
			scope: params.String("scope"),
		}
		r.host, _ = auth.PasskeyHost(web.Env(c).Base)
		current := params.Text("currentPassword")
		if err := params.Err(); err != nil {
			return err
		}
		page := view.Account{Form: "confirm", TypedIn: form, TypedName: r.name, TypedEmail: r.email, Seen: r.seen}
		page.TypedScope = blog.Role(r.scope)
		var message string
		if err = Prove(c, h.Auth, h.Sessions, current); err == nil {
			page.Form = form
			message, err = apply(r)
		}
		switch {
		case err != nil:
			var status int
			status, page.Problem = web.Reject(c, err)
			return h.renderAccount(c, status, page)
		case message == "":
			return nil
		}
		return h.Sessions.RedirectWithNotice(c, accountPath, ui.Notice{Text: i18n.T(web.Context(c), message)})
	}
}

// Prove fails unless the author's browser has just signed in, or now sends the password.
func Prove(c echo.Context, accounts *auth.Service, sessions *session.Manager, password *string) error {
	device, err := sessions.Device(c)
	switch {
	case err != nil:
		return err
	case password != nil:
		if err := accounts.ConfirmPassword(web.Context(c), web.Viewer(c).UserID, device.ID, *password); err != nil {
			return err
		}
		return sessions.Prove(c)
	case device.IsProven:
		return nil
	}
	return errUnproven
}

func (h *Handler) newPasskeyOptions(c echo.Context) error {
	device, err := h.Sessions.Device(c)
	if err != nil {
		return err
	}
	if !device.IsProven {
		return errUnproven
	}
	options, err := h.passkeys(c).NewOptions(web.Context(c), device.ID)
	if err != nil {
		return err
	}
	return web.JSON(c, options)
}
