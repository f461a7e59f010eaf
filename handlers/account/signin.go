package account

import (
	"net/http"
	"net/url"
	"path"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	view "example.com/redink/views/account"
)

// destination keeps the page that follows a sign-in within the admin, whatever the link said.
func destination(next string) string {
	parsed, err := url.ParseRequestURI(next)
	if err != nil || parsed.Host != "" || !web.IsUnder(path.Clean(parsed.Path), "/admin") {
		return "/admin"
	}
	return (&url.URL{Path: path.Clean(parsed.Path), RawQuery: parsed.Query().Encode()}).RequestURI()
}

func (h *Handler) showSignIn(c echo.Context) error {
	next := destination(c.QueryParam("next"))
	if web.Viewer(c).IsAuthor {
		return web.Redirect(c, next)
	}
	return web.Render(c, http.StatusOK, view.SignInPage(view.SignIn{Next: next}))
}

func (h *Handler) signIn(c echo.Context) error {
	params := web.ReadParams(c)
	form := view.SignIn{Email: params.String("email"), Next: destination(params.String("next"))}
	password := params.String("password")
	if err := params.Err(); err != nil {
		return err
	}
	author, err := h.Auth.SignIn(web.Context(c), web.Address(c), form.Email, password)
	if err == nil {
		err = h.Sessions.Start(c, author)
	}
	if err != nil {
		var status int
		status, form.Problem = web.Reject(c, err)
		return web.Render(c, status, view.SignInPage(form))
	}
	return web.Redirect(c, form.Next)
}

// showSignOut only offers a button, since any site can make a browser follow a link.
func (h *Handler) showSignOut(c echo.Context) error {
	if !web.Viewer(c).IsAuthor {
		return web.Redirect(c, "/")
	}
	return web.Render(c, http.StatusOK, view.SignOutPage())
}

func (h *Handler) signOut(c echo.Context) error {
	if err := h.Sessions.End(c); err != nil {
		return err
	}
	return web.Redirect(c, "/")
}
