package account

import (
	"net/http"
	"net/url"
	"path"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/blog"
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

func (h *Handler) offerSignIn(c echo.Context) error {
	next := destination(c.QueryParam("next"))
	if web.Viewer(c).Can(blog.ViewAdmin) {
		return web.Redirect(c, next)
	}
	return showSignIn(c, http.StatusOK, view.SignIn{Next: next})
}

func showSignIn(c echo.Context, status int, form view.SignIn) error {
	_, obstacle := auth.PasskeyHost(web.Env(c).Base)
	form.OffersPasskey = obstacle == nil
	return web.Render(c, status, view.SignInPage(form))
}

func (h *Handler) signIn(c echo.Context) error {
	params := param.Read(c)
	form := view.SignIn{Email: params.String("email"), Next: destination(params.String("next"))}
	password := params.String("password")
	if err := params.Err(); err != nil {
		return err
	}
	attempt := auth.Attempt{IPHash: session.IPHash(c), Browser: session.BrowserSecret(c), Email: form.Email,
		Password: password}
	err := h.Auth.SignIn(web.Context(c), attempt, func(author blog.Viewer) error { return h.start(c, author) })
	return answerSignIn(c, form, err)
}

func (h *Handler) signInOptions(c echo.Context) error {
	options, err := h.passkeys(c).SignInOptions()
	if err != nil {
		return err
	}
	return web.JSON(c, options)
}

func (h *Handler) signInWithPasskey(c echo.Context) error {
	params := param.Read(c)
	form, answer := view.SignIn{Next: destination(params.String("next"))}, params.String("credential")
	if err := params.Err(); err != nil {
		return err
	}
	author, err := h.passkeys(c).SignIn(web.Context(c), answer)
	if err == nil {
		err = h.start(c, author)
	}
	return answerSignIn(c, form, err)
}

func answerSignIn(c echo.Context, form view.SignIn, err error) error {
	if err == nil {
		return web.Redirect(c, form.Next)
	}
	c.Response().Header().Del("Set-Cookie") // of a sign-in that was withdrawn
	var status int
	status, form.Problem = web.Reject(c, err)
	return showSignIn(c, status, form)
}

// start signs the browser in, and remembers it as one of the author's.
func (h *Handler) start(c echo.Context, author blog.Viewer) error {
	secret, err := h.Auth.RememberBrowser(web.Context(c), author.UserID, session.BrowserSecret(c))
	if err == nil {
		err = h.Sessions.Start(c, author)
	}
	if err == nil {
		session.SetBrowserSecret(c, secret)
	}
	return err
}

// showSignOut only offers a button, since any site can make a browser follow a link.
func (h *Handler) showSignOut(c echo.Context) error {
	if !web.Viewer(c).Can(blog.ViewAdmin) {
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
