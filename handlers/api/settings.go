package api

import (
	"encoding/json"
	"slices"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
)

func shapeForm(form blog.SettingsForm) map[string]any {
	shaped := map[string]any{}
	for name, text := range form.Texts {
		switch shaped[name] = text; {
		case slices.Contains(blog.SwitchSettings, name):
			shaped[name] = text == "true"
		case name == "pageSize" || name == "homePage":
			shaped[name] = json.Number(text)
		case name == blog.ThemeOptionsSetting:
			shaped[name] = blog.DecodeOptions(text)
		}
	}
	for name, links := range form.Links {
		shaped[name] = append([]blog.Link{}, links...)
	}
	return shaped
}

func shapeSettings(settings blog.Settings) map[string]any {
	shaped := shapeForm(settings.Form())
	shaped["snippetHosts"] = append([]string{}, theme.ReadSnippets(settings.HeadSnippet, settings.FootSnippet).Hosts...)
	if settings.PreviousLook.Texts != nil {
		shaped["previousLook"] = shapeForm(settings.PreviousLook)
	}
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
	form, problems := CheckSettings(web.Context(c), h.Store, h.Appearance, typed)
	if len(problems) > 0 {
		return problems[0]
	}
	settings, err := h.Store.SaveSettings(web.Context(c), form)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeSettings(settings))
}
