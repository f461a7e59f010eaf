package admin

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

const (
	appearancePath = "/admin/appearance"
	// A page in a look that is not stored holds that look's styles itself.
	trialPolicy = "; style-src 'self' 'unsafe-inline'"
	mostPages   = 500
)

func (h *Handler) showAppearance(c echo.Context) error {
	settings, err := h.Store.ReloadSettings(web.Context(c))
	if err != nil {
		return err
	}
	form := view.Settings{SettingsForm: settings.Form(), Seen: settings.Form().Fingerprint()}
	notice := h.Sessions.TakeNotice(c)
	if c.QueryParam("look") == "previous" && settings.PreviousLook.Texts != nil {
		maps.Copy(form.Texts, settings.PreviousLook.Texts)
		maps.Copy(form.Links, settings.PreviousLook.Links)
		notice = ui.Notice{Text: i18n.T(web.Context(c), "look.isPrevious")}
	}
	if _, exists := theme.Named(settings, c.QueryParam("theme")); exists {
		form.Texts["theme"] = c.QueryParam("theme")
	}
	return h.renderAppearance(c, http.StatusOK, form, notice)
}

func (h *Handler) renderAppearance(c echo.Context, status int, form view.Settings, notice ui.Notice) error {
	ctx := web.Context(c)
	settings, err := h.Store.Settings(ctx)
	if err != nil {
		return err
	}
	pages, err := h.Store.FilterArticles(ctx, blog.ArticleFilter{Status: new(blog.Published), IsPage: new(true)},
		blog.Paging{No: 1, Size: mostPages})
	if err != nil {
		return err
	}
	latest, err := h.Store.FrontPage(ctx, blog.Paging{No: 1, Size: 1})
	if err != nil {
		return err
	}
	page := view.Appearance{
		Settings: form, Themes: theme.All(settings), Pages: pages.Items, Latest: latest.Items, Notice: notice,
		HasPrevious: settings.PreviousLook.Texts != nil,
	}
	if h.Appearance.Workshop != nil {
		page.Themes = []blog.Theme{h.Appearance.Worn(settings)}
		page.Themes[0].Name = form.Texts["theme"]
	}
	c.Response().Header().Set("Content-Security-Policy", web.ContentPolicy+trialPolicy)
	return web.Render(c, status, view.AppearancePage(page))
}

// readAppearance keeps, of the controls that the form has for every theme's options, those of the chosen theme.
func readAppearance(c echo.Context) *param.Values {
	params := param.Read(c)
	params.Rename("options-of."+params.String("theme")+".", blog.ThemeOptionsSetting+".")
	return params
}

func (h *Handler) saveAppearance(c echo.Context) error {
	refused, err := h.storeSettings(c, readAppearance(c))
	if err != nil {
		return err
	}
	if len(refused.Problems) > 0 {
		status, _ := web.Reject(c, refused.Problems[0])
		return h.renderAppearance(c, status, refused, ui.Notice{})
	}
	return h.Sessions.RedirectWithNotice(c, appearancePath, ui.Notice{Text: i18n.T(web.Context(c), "look.saved")})
}

// previewAppearance answers with the public page at the form's path, as readers would get it after Save.
func (h *Handler) previewAppearance(c echo.Context) error {
	ctx, params := web.Context(c), readAppearance(c)
	typed, path := readSettings(params), cmp.Or(params.String("path"), "/")
	if err := params.Err(); err != nil {
		return err
	}
	look, problems := api.CheckSettings(ctx, h.Store, h.Appearance, typed)
	if len(problems) > 0 {
		return problems[0]
	}
	for range 3 { // an old address leads on to the page's own
		target, err := url.Parse(path)
		if err != nil {
			break
		}
		header, body := h.Visit(web.WithTrial(ctx, look), target.Path, target.RawQuery)
		if moved := header.Get("Location"); moved != "" {
			path = strings.TrimPrefix(moved, web.Env(c).Base.Prefix)
		} else if contentType := header.Get("Content-Type"); strings.HasPrefix(contentType, "text/html") {
			c.Response().Header().Set("Content-Security-Policy", web.ContentPolicy+trialPolicy)
			return web.Send(c, http.StatusOK, contentType, body)
		}
	}
	return blog.InvalidField("path", "look.noPage")
}
