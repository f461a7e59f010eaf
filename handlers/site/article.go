package site

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

func (h *Handler) article(c echo.Context) error {
	idText, _, _ := strings.Cut(c.Param("id"), "-")
	id, err := web.ParseID("id", idText)
	if err != nil || strings.Contains(c.Param("id"), "/") {
		return blog.ErrMissing
	}
	return h.showArticle(c, id)
}

func (h *Handler) showArticle(c echo.Context, id int64) error {
	params := web.ReadParams(c)
	pageNo := int(web.Or(params.Int("comments", 1, blog.MaxPageNo), 1))
	if err := params.Err(); err != nil {
		return err
	}
	page, splice, err := h.wholeReading(c, id, pageNo)
	if err != nil {
		return err
	}
	if canonical, _ := url.PathUnescape(page.Article.Path()); canonical != c.Request().URL.Path {
		return web.Moved(c, page.Article.CommentsPath(pageNo))
	}
	if deletedID, err := strconv.ParseInt(c.QueryParam("deleted"), 10, 64); err == nil && web.Viewer(c).IsAuthor {
		if err := h.offerUndo(web.Context(c), &page, deletedID); err != nil {
			return err
		}
	}
	if page.Comments.IsPastEnd() {
		return blog.ErrMissing
	}
	h.Readers.NoteRead(c, page.Article)
	if splice != nil {
		return splice.Send(c, splice.Patches(web.Context(c), page))
	}
	return web.Render(c, http.StatusOK, view.ArticlePage(page))
}

// reading loads an article for the viewer, with one page of its comments.
func (h *Handler) reading(ctx context.Context, id int64, commentPageNo int) (view.Reading, error) {
	stored, err := h.Store.Reading(ctx, id, ui.EnvOf(ctx).Viewer, blog.Paging{No: commentPageNo, Size: blog.CommentsPerPage})
	page := view.Reading{
		Article: stored.Article, Body: stored.Body, Liked: stored.Liked, Comments: stored.Comments, Now: h.Comments.Now(),
		Form: view.CommentForm{
			ArticleID: id, UserName: stored.ViewerName, Subscriptions: stored.Subscriptions,
			RequestID: view.CommentRequestID(stored.Article),
		},
	}
	for _, withdrawnID := range stored.Withdrawn {
		if err == nil {
			err = h.offerUndo(ctx, &page, withdrawnID)
		}
	}
	return page, err
}

func (h *Handler) likeArticle(liked bool) echo.HandlerFunc {
	return web.WithID(func(c echo.Context, id int64) error {
		article, err := h.Readers.LikeArticle(c, id, liked)
		if err != nil {
			return err
		}
		return web.Done(c, article.Path()+"#"+view.LikeID, view.ArticleLike(article, liked))
	})
}
