package account

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/language"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/account"
	"example.com/redink/views/ui"
)

// CheckSetupLink admits only the holder of a set-up link, and only until the blog has an author.
func CheckSetupLink(c echo.Context, links *auth.Service, secret string) error {
	if web.Env(c).Settings.IsClaimed() {
		return &blog.Error{Kind: blog.Forbidden, Message: blog.ErrClaimed.Message}
	}
	web.SetLanguage(c, browserLanguage(c)) // the blog has no language yet
	return links.CheckSetupLink(web.Context(c), secret)
}

func (h *Handler) showSetup(c echo.Context) error {
	secret := c.QueryParam("token")
	if err := CheckSetupLink(c, h.Auth, secret); err != nil {
		return err
	}
	return web.Render(c, http.StatusOK,
		view.SetupPage(view.Setup{Token: secret, Language: browserLanguage(c), Samples: true}))
}

// browserLanguage is the language of the interface that the browser likes best.
func browserLanguage(c echo.Context) string {
	var offered []language.Tag
	for _, tag := range ui.BlogLanguages {
		offered = append(offered, language.Make(tag))
	}
	_, best := language.MatchStrings(language.NewMatcher(offered), c.Request().Header.Get("Accept-Language"))
	return ui.BlogLanguages[best]
}

func firstSettings(form view.Setup) (settings blog.Settings, err error) {
	settings = blog.DefaultSettings()
	settings.Title = form.Title
	// The zone is the browser's word, which the author could not correct here.
	if zone, err := blog.ParseZone("timeZone", form.TimeZone); err == nil {
		settings.Zone = zone
	}
	settings.Language, err = blog.ParseLanguage("language", form.Language)
	return settings, err
}

func (h *Handler) setUp(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	form := view.Setup{
		Token: params.String("token"), Title: params.String("title"), Name: params.String("name"),
		Email: params.String("email"), Samples: param.Or(params.Bool("samples"), false),
		Language: cmp.Or(blog.CleanLine(params.String("language")), browserLanguage(c)), TimeZone: params.String("timeZone"),
	}
	owner := auth.Owner{Name: form.Name, Email: form.Email, Password: params.String("password")}
	if err := params.Err(); err != nil {
		return err
	}
	if err := CheckSetupLink(c, h.Auth, form.Token); err != nil {
		return err
	}
	var author blog.Viewer
	settings, err := firstSettings(form)
	if err == nil {
		author, err = h.Auth.Claim(ctx, owner, settings)
	}
	if err != nil {
		var status int
		status, form.Problem = web.Reject(c, err)
		return web.Render(c, status, view.SetupPage(form))
	}
	if form.Samples {
		if err := h.Publish.AddSamples(ctx, web.Env(c).Base); err != nil {
			return err
		}
	}
	if err := h.start(c, author); err != nil {
		return err
	}
	return web.Redirect(c, "/admin")
}
