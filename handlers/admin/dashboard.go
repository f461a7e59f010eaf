package admin

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
)

func (h *Handler) registerDashboard(r web.Router) {
	r.Get("/admin", func(c echo.Context) error { return web.Redirect(c, "/admin/article/list") })
}
