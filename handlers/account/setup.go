package account

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/auth"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/account"
)

func (h *Handler) checkLink(c echo.Context, secret string) error {
	if web.Env(c).Settings.IsClaimed() {
		return &blog.Error{Kind: blog.Forbidden, Message: blog.ErrClaimed.Message}
	}
	return h.Auth.CheckSetupLink(web.Context(c), secret)
}

func (h *Handler) showSetup(c echo.Context) error {
	secret := c.QueryParam("token")
	if err := h.checkLink(c, secret); err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.SetupPage(view.Setup{Token: secret, Samples: true}))
}

func (h *Handler) setUp(c echo.Context) error {
	ctx, params := web.Context(c), web.ReadParams(c)
	form := view.Setup{
		Token: params.String("token"), Title: params.String("title"), Name: params.String("name"),
		Email: params.String("email"), Samples: web.Or(params.Bool("samples"), false),
	}
	owner := auth.Owner{Name: form.Name, Email: form.Email, Password: params.String("password")}
	if err := params.Err(); err != nil {
		return err
	}
	if err := h.checkLink(c, form.Token); err != nil {
		return err
	}
	settings := blog.DefaultSettings()
	settings.Title = form.Title
	author, err := h.Auth.Claim(ctx, owner, settings)
	if err != nil {
		var status int
		status, form.Problem = web.Reject(c, err)
		return web.Render(c, status, view.SetupPage(form))
	}
	if form.Samples {
		if err := h.Publish.AddSamples(ctx); err != nil {
			return err
		}
	}
	if err := h.Sessions.Start(c, author); err != nil {
		return err
	}
	return web.Redirect(c, "/admin")
}
