package site

import (
	"context"
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

func (h *Handler) listComments(c echo.Context, articleID int64) error {
	params := param.Read(c)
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
	} else if page.IsLocked {
		return web.Redirect(c, page.Article.Path())
	}
	path := page.Article.CommentsPath(pageNo) + "#" + view.ThreadID
	page.Thread.Focus = view.ThreadID
	c.Response().Header().Set("HX-Push-Url", web.Env(c).Base.Link(path))
	return web.Done(c, path, view.Thread(page))
}

// permalink leads to whichever page the comment is on today, or to the article if it is on none.
func (h *Handler) permalink(c echo.Context, articleID, id int64) error {
	comment, err := h.Comments.SeenBy(web.Context(c), web.Viewer(c), articleID, id)
	if errors.Is(err, blog.ErrLocked) {
		return web.Redirect(c, blog.ArticlePath(articleID, ""))
	} else if blog.IsKind(err, blog.Missing) {
		article, err := h.Store.PublicArticle(web.Context(c), articleID)
		if err != nil {
			return err
		}
		return web.Redirect(c, article.Path()+"#"+view.MissingCommentID)
	}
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
	return param.WithCommentID(func(c echo.Context, articleID, id int64) error {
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
	deleted, err := h.Comments.Delete(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return err
	}
	return h.showChanged(c, deleted, view.Thread)
}

func (h *Handler) restoreComment(c echo.Context, articleID, id int64) error {
	restored, err := h.Comments.Restore(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return err
	}
	return h.showChanged(c, restored, view.Thread)
}

// showChanged leads to a comment that was just changed. With HTMX, too, the address and the focus follow it.
func (h *Handler) showChanged(
	c echo.Context, changed blog.Comment, fragment func(*view.Reading) templ.Component,
) error {
	page, err := h.pageAround(c, changed)
	if err != nil {
		return err
	}
	c.Response().Header().Set("HX-Replace-Url", web.Env(c).Base.Link(page.PathTo(changed)))
	return web.Done(c, page.PathTo(changed), fragment(page))
}

// pageAround loads the page of the thread on which the comment is, or was, with the focus on that place.
func (h *Handler) pageAround(c echo.Context, comment blog.Comment) (*view.Reading, error) {
	before, err := h.Store.CommentsBefore(web.Context(c), comment)
	if err != nil {
		return nil, err
	}
	page, err := h.reading(web.Context(c), comment.ArticleID, before/blog.CommentsPerPage+1)
	if err == nil && page.Comments.IsPastEnd() {
		page, err = h.reading(web.Context(c), comment.ArticleID, max(1, page.Comments.Pages()))
	}
	page.Thread.Focus = comment.Anchor()
	if err == nil && comment.Status == blog.Deleted {
		page.Thread.AddDeleted(comment, before)
	}
	return page, err
}

// offerUndo puts an undo in the place of a deleted comment, if the viewer can still restore it.
func (h *Handler) offerUndo(ctx context.Context, page *view.Reading, id int64) error {
	deleted, err := h.Comments.Restorable(ctx, ui.EnvOf(ctx).Viewer, page.Article.ID, id)
	if blog.IsKind(err, blog.Missing) {
		return nil
	} else if err != nil {
		return err
	}
	before, err := h.Store.CommentsBefore(ctx, deleted)
	page.Thread.AddDeleted(deleted, before)
	return err
}

func (h *Handler) showConfirmation(c echo.Context, articleID, id int64) error {
	own, err := h.Comments.Own(web.Context(c), web.Viewer(c), articleID, id)
	if blog.IsKind(err, blog.Missing) && web.IsHTMX(c) { // deleted since the page was shown, so the note goes
		return web.Render(c, http.StatusNotFound)
	} else if err != nil {
		return err
	}
	subscriptions, err := h.Store.Subscriptions(web.Context(c), own.UserID)
	if err != nil {
		return err
	}
	return web.Done(c, own.Permalink(), view.Confirmation(own, subscriptions, false))
}

func (h *Handler) askForReplies(c echo.Context, articleID, id int64) error {
	own, err := h.Readers.AskForReplies(c, articleID, id)
	if err != nil {
		return err
	}
	return h.showChanged(c, own, view.Thread)
}
