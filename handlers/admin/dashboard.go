package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	view "example.com/redink/views/admin"
)

func (h *Handler) dashboard(c echo.Context) error {
	params := param.Read(c)
	days := api.ReadPeriod(params)
	if err := params.Err(); err != nil {
		return err
	}
	board, err := h.Store.Dashboard(web.Context(c), h.Now().In(web.Env(c).Settings.Zone), days)
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.DashboardPage(board, h.Sessions.TakeNotice(c)))
}
