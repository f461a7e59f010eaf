package api

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

func shapeSettings(settings blog.Settings) map[string]any {
	form, shaped := settings.Form(), map[string]any{}
	for name, text := range form.Texts {
		shaped[name] = text
	}
	for name, links := range form.Links {
		shaped[name] = append([]blog.Link{}, links...)
	}
	for _, name := range blog.SwitchSettings {
		shaped[name] = form.Texts[name] == "true"
	}
	shaped["pageSize"] = settings.PageSize
	return shaped
}

func (h *Handler) settings(c echo.Context) error {
	settings, err := h.Store.ReloadSettings(web.Context(c))
	if err != nil {
		return err
	}
	return web.JSON(c, shapeSettings(settings))
}

func (h *Handler) editSettings(c echo.Context) error {
	params := param.Read(c)
	typed := ReadSettingsForm(params)
	if err := params.Err(); err != nil {
		return err
	}
	form, problems := CheckSettings(web.Context(c), h.Store, typed)
	if len(problems) > 0 {
		return problems[0]
	}
	settings, err := h.Store.SaveSettings(web.Context(c), form)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeSettings(settings))
}
