package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

// mediaPageSize fills whole rows of two, three or four.
const mediaPageSize = 24

// mediaList loads the list that the request's query names, or its last page if that has emptied.
func (h *Handler) mediaList(c echo.Context) (view.MediaList, error) {
	ctx, params := web.Context(c), param.Read(c)
	list := view.MediaList{Filter: api.ReadMediaFilter(params), MaxBytes: h.Library.MaxBytes}
	paging := params.Paging(mediaPageSize)
	err := params.Err()
	if err == nil {
		list.Page, err = h.Library.List(ctx, list.Filter, paging)
	}
	if err == nil && list.IsPastEnd() {
		paging.No = max(1, list.Pages())
		list.Page, err = h.Library.List(ctx, list.Filter, paging)
	}
	return list, err
}

func (h *Handler) listMedia(c echo.Context) error {
	list, err := h.mediaList(c)
	if err != nil {
		return err
	}
	if web.IsHTMX(c) {
		return web.Render(c, http.StatusOK, view.MediaGrid(list))
	}
	return web.Render(c, http.StatusOK, view.MediaPage(list, h.Sessions.TakeNotice(c)))
}

// addMedia serves the plain form. Scripts and programs are routed to the API.
func (h *Handler) addMedia(c echo.Context) error {
	notice := ui.Notice{Text: i18n.T(web.Context(c), "media.uploaded")}
	if _, err := uploads.ReceiveFile(c, h.Library); err != nil {
		problem := blog.Explain(err)
		if problem.Field != "file" {
			return err
		}
		notice = ui.Notice{Text: ui.Explain(web.Context(c), problem), IsError: true}
	}
	return h.Sessions.RedirectWithNotice(c, view.MediaList{}.Path(1), notice)
}

func (h *Handler) showMedia(c echo.Context) error {
	return h.showFile(c, http.StatusOK, h.Sessions.TakeNotice(c))
}

func (h *Handler) showFile(c echo.Context, status int, notice ui.Notice) error {
	entry, err := h.Library.Entry(web.Context(c), c.Param("name"))
	if err != nil {
		return err
	}
	return web.Render(c, status, view.MediaFilePage(entry, notice))
}

func (h *Handler) editMedia(c echo.Context) error {
	if err := api.EditFile(c, h.Library); err != nil {
		return err
	}
	notice := ui.Notice{Text: i18n.T(web.Context(c), "media.altSaved")}
	return h.Sessions.RedirectWithNotice(c, "/admin/media/"+c.Param("name"), notice)
}

func (h *Handler) deleteMedia(c echo.Context) error {
	if err := api.DeleteFile(c, h.Library); blog.IsKind(err, blog.Refused) && !web.IsHTMX(c) {
		return h.showFile(c, http.StatusConflict, ui.Notice{Text: i18n.T(web.Context(c), "media.cameIntoUse"), IsError: true})
	} else if err != nil {
		return err
	}
	list, err := h.mediaList(c)
	if err != nil {
		return err
	}
	return h.finish(c, list.Path(list.No), view.MediaGrid(list), ui.Notice{Text: i18n.T(web.Context(c), "media.deleted")})
}
