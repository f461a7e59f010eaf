package site

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/site"
)

func (h *Handler) registerComments(r web.Router) {
	r.Get("/article/:id/comment/list", web.WithID(h.listComments))
	r.Get("/article/:id/comment/:cid", web.WithCommentID(h.permalink))
	r.Post("/article/:id/comment/:cid/like", web.Greet(h.likeComment(true)))
	r.Post("/article/:id/comment/:cid/unlike", h.likeComment(false))
	r.Post("/article/:id/comment/:cid/del", web.WithCommentID(h.deleteComment))

	r.PostWriting("/article/:id/comment/add", web.Greet(web.WithID(h.addComment)), returnComment)
	r.Get("/article/:id/comment/:cid/reply", web.WithCommentID(h.openReply))
	r.Get("/article/:id/comment/:cid/edit", web.WithCommentID(h.openEdit))
	r.PostWriting("/article/:id/comment/:cid/edit", web.WithCommentID(h.editComment), returnComment)

	r.Get("/reader", h.readerPage)
	r.Post("/reader/erase", h.eraseReader)
}

func (h *Handler) listComments(c echo.Context, articleID int64) error {
	params := web.ReadParams(c)
	pageNo := params.Paging(blog.CommentsPerPage).No
	if err := params.Err(); err != nil {
		return err
	}
	page, err := h.reading(web.Context(c), articleID, pageNo)
	if err != nil {
		return err
	}
	if page.Comments.IsPastEnd() {
		return blog.ErrMissing
	}
	return web.Done(c, page.Article.CommentsPath(pageNo)+"#comments", view.Thread(page))
}

// permalink leads to whichever page the comment is on today.
func (h *Handler) permalink(c echo.Context, articleID, id int64) error {
	comment, err := h.Comments.SeenBy(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return err
	}
	page, err := h.pageAround(c, comment)
	if err != nil {
		return err
	}
	return web.Redirect(c, page.PathTo(comment))
}

func (h *Handler) likeComment(liked bool) echo.HandlerFunc {
	return web.WithCommentID(func(c echo.Context, articleID, id int64) error {
		comment, err := h.Readers.LikeComment(c, articleID, id, liked)
		if err != nil {
			return err
		}
		if web.IsHTMX(c) {
			return web.Render(c, http.StatusOK, view.CommentLike(comment))
		}
		return h.permalink(c, articleID, id)
	})
}

func (h *Handler) deleteComment(c echo.Context, articleID, id int64) error {
	comment, err := h.Comments.Delete(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return err
	}
	page, err := h.pageAround(c, comment)
	if err != nil {
		return err
	}
	return web.Done(c, page.Article.CommentsPath(page.Comments.No)+"#comments", view.CommentDeleted(page, comment))
}

// pageAround loads the page of the thread on which the comment is, or was.
func (h *Handler) pageAround(c echo.Context, comment blog.Comment) (view.Reading, error) {
	pageNo, err := h.Store.CommentPageNo(web.Context(c), comment)
	if err != nil {
		return view.Reading{}, err
	}
	page, err := h.reading(web.Context(c), comment.ArticleID, pageNo)
	if err == nil && page.Comments.IsPastEnd() {
		return h.reading(web.Context(c), comment.ArticleID, max(1, page.Comments.Pages()))
	}
	return page, err
}

func (h *Handler) readerPage(c echo.Context) error {
	traces, err := h.Store.ReaderTraces(web.Context(c), web.Viewer(c).UserID)
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.ReaderPage(traces))
}

func (h *Handler) eraseReader(c echo.Context) error {
	if err := h.Readers.Erase(c); err != nil {
		return err
	}
	return web.Redirect(c, "/reader")
}
