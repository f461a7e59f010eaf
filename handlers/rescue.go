package handlers

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/admin"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/views/ui"
)

// rescueForms keeps what a plain form held when its post fails, which an error page would lose. It stands
// behind the refusal of other sites, so that none of them can have a form of its own offered to the author.
func rescueForms(declared route.Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			err := next(c)
			if err == nil || web.IsHTMX(c) || c.Response().Committed {
				return err
			}
			// While Redis is away, reading the session fails before the handler can show its own form.
			if declared.Rescue != nil && blog.IsKind(err, blog.Unavailable) {
				show := param.WithOptionalID(func(c echo.Context, id int64) error { return declared.Rescue(c, id, err) })
				return limitBody(declared)(param.CheckBody(show))(c)
			}
			if admin.IsPlainForm(c) {
				return admin.ReturnForm(c, err)
			}
			return err
		}
	}
}

// errorHandler answers whatever error is left.
func errorHandler(cfg Config) echo.HTTPErrorHandler {
	return func(err error, c echo.Context) {
		if c.Response().Committed {
			return
		}
		if web.Env(c) == nil {
			settings, _ := cfg.Store.Settings(web.Context(c)) // with an error come the last known ones
			web.SetEnv(c, &ui.Env{Base: cfg.Base, Settings: settings, Look: cfg.Appearance.Look(settings)})
		}
		if admin.IsPlainForm(c) {
			err = admin.ShowFailure(c, err, nil)
		} else {
			err = web.AnswerError(c, err)
		}
		if err != nil {
			cfg.Log.Debug("the error reply was not sent", "error", err)
		}
	}
}
