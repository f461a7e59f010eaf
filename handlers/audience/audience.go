// Package audience serves the author's side of the newsletter: the list and the mailings, as pages and as JSON.
package audience

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/route"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/newsletter"
	"example.com/redink/internal/blog"
	"example.com/redink/store"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

// Handler serves these routes.
type Handler struct {
	Store      *store.Store
	Newsletter *newsletter.Service
	Sessions   *session.Manager
}

const pageSize = 20

// Routes declares them. The list holds people's addresses, so a token needs the widest scope to read it.
func (h *Handler) Routes() []route.Route {
	const mailing = "/admin/article/:id/mailing"
	twinned := []route.Route{
		route.Post("/admin/subscriber/add", blog.Configure, h.add),
		route.Post("/admin/subscriber/:id/del", blog.Configure, param.WithID(h.remove)),
		uploads.ForList(route.Post("/admin/subscriber/import", blog.Configure, h.importList)),
		route.Get("/admin/subscriber/export", blog.Configure, h.exportList),

		route.Get(view.MailingsPath, blog.ViewAdmin, h.listMailings),
		route.Get(mailing, blog.ViewAdmin, param.WithID(h.showMailing)),
		route.Get(mailing+"/preview", blog.ViewAdmin, param.WithID(h.preview)),
		route.Post(mailing+"/test", blog.Configure, param.WithID(h.sendTest)),
		route.Post("/admin/article/:id/send", blog.Write, param.WithID(h.send)),
	}
	for _, action := range newsletter.Actions {
		twinned = append(twinned, route.Post("/admin/mailing/:mailing/"+string(action), blog.Write, h.act(action)))
	}
	return append(route.Twins(twinned...),
		route.Get(view.SubscribersPath, blog.Configure, h.list),
		route.Get("/api/admin/subscriber/list", blog.Configure, h.list),
		route.Get("/api/admin/subscriber/growth", blog.Configure, h.growth),
	)
}

// finish answers a program with data, and sends a browser on with a notice.
func (h *Handler) finish(c echo.Context, data any, path string, notice ui.Notice) error {
	if web.IsAPI(c) {
		return web.JSON(c, data)
	}
	return h.Sessions.RedirectWithNotice(c, path, notice)
}
