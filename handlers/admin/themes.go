package admin

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

const themesPath = "/admin/theme/list"

func (h *Handler) listThemes(c echo.Context) error {
	return h.renderThemes(c, http.StatusOK, nil, h.Sessions.TakeNotice(c))
}

func (h *Handler) renderThemes(c echo.Context, status int, faults []string, notice ui.Notice) error {
	settings, err := h.Store.ReloadSettings(web.Context(c))
	if err != nil {
		return err
	}
	return web.Render(c, status, view.ThemesPage(theme.All(settings), settings.Theme, faults, notice))
}

func (h *Handler) installTheme(c echo.Context) error {
	ctx, language := web.Context(c), web.Env(c).Settings.Language
	installed, err := uploads.ReceiveTheme(c, h.Appearance)
	if faults, isRefused := errors.AsType[theme.Faults](err); isRefused {
		return h.renderThemes(c, http.StatusBadRequest, faults.Lines(i18n.For(language).T), ui.Notice{})
	} else if err != nil {
		status, _ := web.Reject(c, err)
		return h.renderThemes(c, status, []string{ui.Explain(ctx, blog.Explain(err))}, ui.Notice{})
	}
	notice := ui.Notice{Text: i18n.T(ctx, "themes.installed", "Title", installed.Title.In(language))}
	return h.Sessions.RedirectWithNotice(c, themesPath, notice)
}

func (h *Handler) removeTheme(c echo.Context) error {
	if err := h.Appearance.Remove(web.Context(c), c.Param("theme")); err != nil {
		return err
	}
	return h.Sessions.RedirectWithNotice(c, themesPath, ui.Notice{Text: i18n.T(web.Context(c), "themes.removed")})
}
