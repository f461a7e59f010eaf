package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

func (h *Handler) registerModeration(r web.Router) {
	r.Get("/admin/comment/list", h.listComments)
	r.Post("/admin/comment/:id/del", fromCommentList(web.WithID(h.deleteComment)))
}

// commentList loads the list that the request's query names, or its last page if that has emptied.
func (h *Handler) commentList(c echo.Context) (view.CommentList, error) {
	ctx, params := web.Context(c), web.ReadParams(c)
	list := view.CommentList{Status: params.CommentStatus(), Articles: map[int64]blog.Article{}}
	paging := params.Paging(pageSize)
	err := params.Err()
	if err == nil {
		list.Page, err = h.Store.CommentsWithStatus(ctx, list.Status, paging)
	}
	if err == nil && list.IsPastEnd() {
		paging.No = max(1, list.Pages())
		list.Page, err = h.Store.CommentsWithStatus(ctx, list.Status, paging)
	}
	if err != nil {
		return list, err
	}
	var ids []int64
	for _, comment := range list.Items {
		ids = append(ids, comment.ArticleID)
	}
	articles, err := h.Store.Articles(ctx, ids)
	for _, article := range articles {
		list.Articles[article.ID] = article
	}
	return list, err
}

func (h *Handler) listComments(c echo.Context) error {
	list, err := h.commentList(c)
	if err != nil {
		return err
	}
	return web.Show(c, http.StatusOK, view.CommentsPage(list, h.Sessions.TakeNotice(c)), view.Comments(list))
}

func (h *Handler) deleteComment(c echo.Context, id int64) error {
	if _, err := h.Comments.Moderate(web.Context(c), id, blog.Deleted); err != nil {
		return err
	}
	list, err := h.commentList(c)
	if err != nil {
		return err
	}
	return h.finish(c, list.Path(list.No), view.Comments(list), ui.Notice{Text: i18n.T(web.Context(c), "moderation.deleted")})
}
