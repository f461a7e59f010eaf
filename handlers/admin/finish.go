package admin

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/views/ui"
)

// finish ends a post with a notice: beside the fragment for HTMX, and on the page at path for a plain form.
func (h *Handler) finish(c echo.Context, path string, fragment templ.Component, notice ui.Notice) error {
	if web.IsHTMX(c) {
		return web.Render(c, http.StatusOK, fragment, ui.ToastUpdate(notice))
	}
	return h.Sessions.RedirectWithNotice(c, path, notice)
}

// An action's query names the list to show afterwards. These check it first, so that a refusal changes nothing.
var (
	fromArticleList = checkingList(func(p *param.Values) { api.ReadArticleFilter(p) })
	fromCommentList = checkingList(func(p *param.Values) { api.ReadCommentFilter(p) })
)

func checkingList(readFilter func(*param.Values)) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			params := param.Read(c)
			readFilter(params)
			params.Paging(pageSize)
			if err := params.Err(); err != nil {
				return err
			}
			return next(c)
		}
	}
}
