package admin

import (
	"errors"
	"maps"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

func (h *Handler) registerSettings(r web.Router) {
	r.Get("/admin/settings", h.showSettings)
	r.PostWriting("/admin/settings", h.saveSettings, func(c echo.Context, _ int64, cause error) error {
		return returnSettings(c, web.ReadParams(c).SettingsForm(), blog.Problems{blog.Explain(cause)})
	})
}

func (h *Handler) showSettings(c echo.Context) error {
	settings, err := h.Store.ReloadSettings(web.Context(c))
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.SettingsPage(view.Settings{SettingsForm: settings.Form()}, h.Sessions.TakeNotice(c)))
}

func (h *Handler) saveSettings(c echo.Context) error {
	ctx, params := web.Context(c), web.ReadParams(c)
	typed := params.SettingsForm()
	if err := params.Err(); err != nil {
		return err
	}
	// Files are stored even when another field is wrong, since a form cannot be given back with them.
	var problems blog.Problems
	for _, name := range blog.ImageSettings {
		if web.Or(params.Bool(name+"Remove"), false) {
			typed.Texts[name] = ""
		}
		problems.Add(h.uploadSetting(c, typed, name))
	}
	form, wrong := web.CheckSettings(ctx, h.Store, typed)
	if problems = append(problems, wrong...); len(problems) == 0 {
		_, err := h.Store.SaveSettings(ctx, form)
		problems.Add(err)
	}
	if len(problems) > 0 {
		shown := web.Env(c).Settings.Form()
		maps.Copy(shown.Texts, typed.Texts)
		maps.Copy(shown.Links, typed.Links)
		return returnSettings(c, shown, problems)
	}
	return h.Sessions.Tell(c, "/admin/settings", ui.Notice{Text: i18n.T(ctx, "settings.saved")})
}

// uploadSetting stores the image that was chosen for a setting, if any, and puts its path in the form.
func (h *Handler) uploadSetting(c echo.Context, form blog.SettingsForm, name string) error {
	file, header, err := c.Request().FormFile(name + "File")
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	image, err := h.Library.Add(web.Context(c), header.Filename, file)
	if err != nil {
		problem := *blog.Explain(err)
		problem.Field = name
		return &problem
	}
	if image.Width == 0 {
		return blog.InvalidField(name, "invalid.notUploadedImage")
	}
	form.Texts[name] = image.Path()
	return nil
}

func returnSettings(c echo.Context, form blog.SettingsForm, problems blog.Problems) error {
	status, _ := web.Reject(c, problems[0])
	return web.Render(c, status, view.SettingsPage(view.Settings{SettingsForm: form, Problems: problems}, ui.Notice{}))
}
