package api

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

func (h *Handler) registerModeration(r web.Router) {
	r.Get("/api/admin/comment/list", h.listAllComments)
	r.Post("/api/admin/comment/:id/del", web.WithID(h.deleteAnyComment))
}

func (h *Handler) listAllComments(c echo.Context) error {
	params := web.ReadParams(c)
	status, paging := params.CommentStatus(), params.Paging(adminPageSize)
	if err := params.Err(); err != nil {
		return err
	}
	page, err := h.Store.CommentsWithStatus(web.Context(c), status, paging)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeList(page, shapeComment))
}

func (h *Handler) deleteAnyComment(c echo.Context, id int64) error {
	if _, err := h.Comments.Moderate(web.Context(c), id, blog.Deleted); err != nil {
		return err
	}
	return web.JSON(c, nil)
}
