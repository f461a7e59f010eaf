package handlers

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

// rescueForms gives a plain form back, filled in, when Redis is away. Reading the session fails before
// the handler runs, and an error page would lose what was typed.
func rescueForms(router web.Router) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			err := next(c)
			if !blog.IsKind(err, blog.Unavailable) || web.IsHTMX(c) {
				return err
			}
			rescue, found := router.Rescues[c.Path()]
			if !found {
				return err
			}
			return limitBody(web.CheckBody(web.WithOptionalID(func(c echo.Context, id int64) error { return rescue(c, id, err) })))(c)
		}
	}
}
