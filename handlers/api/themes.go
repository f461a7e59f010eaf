package api

import (
	"errors"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/platform/i18n"
)

func shapeTheme(t blog.Theme, settings blog.Settings) map[string]any {
	layouts := map[string]string{}
	for _, choice := range blog.LayoutChoices {
		layouts[choice.Name] = theme.Choice(t, choice)
	}
	return map[string]any{
		"name": t.Name, "title": t.Title.In(settings.Language), "description": t.Description.In(settings.Language),
		"version": t.Version, "author": t.Author, "builtIn": theme.BuiltInNamed(t.Name) != nil,
		"inUse": t.Name == settings.Theme, "layouts": layouts, "options": append([]blog.ThemeOption{}, t.Options...),
	}
}

func (h *Handler) listThemes(c echo.Context) error {
	settings, err := h.Store.ReloadSettings(web.Context(c))
	if err != nil {
		return err
	}
	var list []map[string]any
	for _, t := range theme.All(settings) {
		list = append(list, shapeTheme(t, settings))
	}
	return web.JSON(c, map[string]any{"list": list})
}

func (h *Handler) installTheme(c echo.Context) error {
	installed, err := uploads.ReceiveTheme(c, h.Appearance)
	settings := web.Env(c).Settings
	if faults, isRefused := errors.AsType[theme.Faults](err); isRefused {
		lines := faults.Lines(i18n.For(settings.Language).T)
		return blog.InvalidField("file", "themes.refusedFor", "Faults", strings.Join(lines, " "))
	} else if err != nil {
		return err
	}
	return web.JSON(c, shapeTheme(installed, settings))
}

func (h *Handler) removeTheme(c echo.Context) error {
	if err := h.Appearance.Remove(web.Context(c), c.Param("theme")); err != nil {
		return err
	}
	return web.JSON(c, nil)
}
