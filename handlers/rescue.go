package handlers

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

// rescueForms keeps what a plain form held when its post fails, which an error page would lose. It stands
// behind the refusal of other sites, so that none of them can have a form of its own offered to the author.
func rescueForms(router web.Router) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			err := next(c)
			if err == nil || web.IsHTMX(c) || c.Response().Committed {
				return err
			}
			// While Redis is away, reading the session fails before the handler can show its own form.
			if rescue, found := router.Rescues[c.Path()]; found && blog.IsKind(err, blog.Unavailable) {
				show := web.WithOptionalID(func(c echo.Context, id int64) error { return rescue(c, id, err) })
				return limitBody(web.CheckBody(show))(c)
			}
			if web.IsAdminForm(c) {
				return web.ReturnForm(c, err)
			}
			return err
		}
	}
}
