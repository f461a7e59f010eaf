package admin

import (
	"errors"
	"maps"
	"net/http"
	"slices"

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

func rescueSettings(c echo.Context, _ int64, cause error) error {
	params := param.Read(c)
	return returnSettings(c, view.Settings{
		SettingsForm: api.ReadSettingsForm(params), Seen: params.String("seen"),
		Problems: blog.Problems{blog.Explain(cause)},
	})
}

func (h *Handler) showSettings(c echo.Context) error {
	settings, err := h.Store.ReloadSettings(web.Context(c))
	if err != nil {
		return err
	}
	web.SetLanguage(c, settings.Language) // another instance may just have changed it
	page := view.Settings{SettingsForm: settings.Form(), Seen: settings.Form().Fingerprint()}
	return web.Render(c, http.StatusOK, view.SettingsPage(page, h.Sessions.TakeNotice(c)))
}

func (h *Handler) saveSettings(c echo.Context) error {
	refused, err := h.storeSettings(c, param.Read(c))
	if err != nil {
		return err
	}
	if len(refused.Problems) > 0 {
		return returnSettings(c, refused)
	}
	return h.Sessions.RedirectWithNotice(c, "/admin/settings", ui.Notice{Text: i18n.T(web.Context(c), "settings.saved")})
}

// storeSettings saves the edits in a posted form. If any is wrong it saves none, and returns the form to show again.
func (h *Handler) storeSettings(c echo.Context, params *param.Values) (refused view.Settings, err error) {
	ctx, typed := web.Context(c), readSettings(params)
	if err := params.Err(); err != nil {
		return refused, err
	}
	settings, err := h.Store.ReloadSettings(ctx)
	if err != nil {
		return refused, err
	}
	// Files are stored even when another field is wrong, since a form cannot be given back with them.
	var problems blog.Problems
	for _, name := range blog.FileSettings {
		problems.Add(h.uploadSetting(c, typed, name))
	}
	stored := settings.Form()
	problems = append(problems, h.Appearance.CompleteOptions(settings, typed)...)
	edits, clashes := stored.Edits(typed, params.String("seen"))
	form, wrong := api.CheckSettings(ctx, h.Store, h.Appearance, edits)
	if problems = slices.Concat(problems, wrong, clashes); len(problems) == 0 {
		settings, err = h.Store.SaveSettings(ctx, form)
		problems.Add(err)
	}
	if len(problems) > 0 {
		refused = view.Settings{SettingsForm: stored, Seen: stored.Fingerprint(), Problems: problems}
		maps.Copy(refused.Texts, edits.Texts)
		maps.Copy(refused.Links, edits.Links)
		return refused, nil
	}
	web.SetLanguage(c, settings.Language)
	return refused, nil
}

// readSettings reads a page's form, in which a box beside a file takes that away.
func readSettings(params *param.Values) blog.SettingsForm {
	typed := api.ReadSettingsForm(params)
	for _, name := range blog.FileSettings {
		if param.Or(params.Bool(name+"Remove"), false) {
			typed.Texts[name] = ""
		}
	}
	return typed
}

// snippetHosts lists the hosts of the snippets as they are being typed.
func snippetHosts(c echo.Context) error {
	params := param.Read(c)
	snippets := theme.ReadSnippets(params.String("headSnippet"), params.String("footSnippet"))
	return web.Done(c, "/admin/settings", view.SnippetHosts(snippets.Hosts))
}

// uploadSetting stores the file that was chosen for a setting, if any, and puts its path in the form.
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
	if image.Width == 0 && slices.Contains(blog.ImageSettings, name) {
		return blog.InvalidField(name, "invalid.notUploadedImage")
	}
	form.Texts[name] = image.Path()
	return nil
}

func returnSettings(c echo.Context, page view.Settings) error {
	status, _ := web.Reject(c, page.Problems[0])
	return web.Render(c, status, view.SettingsPage(page, ui.Notice{}))
}
