package site

import (
	"context"
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/store"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

func (h *Handler) article(c echo.Context) error {
	idText, _, _ := strings.Cut(c.Param("id"), "-")
	id, err := param.ParseID("id", idText)
	if err != nil || strings.Contains(c.Param("id"), "/") {
		return blog.ErrMissing
	}
	return h.showArticle(c, id)
}

func (h *Handler) showArticle(c echo.Context, id int64) error {
	page, err := h.wholeReading(c, id)
	if err != nil {
		return err
	}
	if canonical, _ := url.PathUnescape(page.Article.Path()); canonical != c.Request().URL.Path {
		return web.Moved(c, page.Article.CommentsPath(page.Comments.No))
	}
	if deletedID, err := strconv.ParseInt(c.QueryParam("deleted"), 10, 64); err == nil &&
		web.Viewer(c).Can(blog.Moderate) {
		if err := h.offerUndo(web.Context(c), page, deletedID); err != nil {
			return err
		}
	}
	if page.Comments.IsPastEnd() {
		return blog.ErrMissing
	}
	h.Readers.NoteRead(c, page.Article)
	shown := slices.Concat(page.Around.IDs(), page.Linked, []int64{id})
	web.DependOn(c, cache.Dependencies{Articles: shown, CommentsOf: id})
	return web.Render(c, http.StatusOK, view.ArticlePage(page))
}

// reading loads an article for the viewer, with one page of its comments. Its links are not ready to be shown.
func (h *Handler) reading(ctx context.Context, id int64, commentPageNo int) (*view.Reading, error) {
	page, _, err := h.readingAsStored(ctx, id, commentPageNo)
	return page, err
}

func (h *Handler) readingAsStored(
	ctx context.Context, id int64, commentPageNo int,
) (*view.Reading, store.Reading, error) {
	stored, err := h.Store.Reading(ctx, id, ui.EnvOf(ctx).Viewer,
		blog.Paging{No: commentPageNo, Size: blog.CommentsPerPage})
	page := &view.Reading{
		Article: stored.Article, Body: stored.Body, IsLocked: stored.IsLocked, Liked: stored.Liked,
		Comments: stored.Comments, Now: h.Comments.Now(),
		Form: view.CommentForm{
			ArticleID: id, UserName: stored.ViewerName, Subscriptions: stored.Subscriptions,
			RequestID: view.CommentRequestID(stored.Article),
		},
	}
	for _, withdrawnID := range stored.Withdrawn {
		if err == nil {
			err = h.offerUndo(ctx, page, withdrawnID)
		}
	}
	return page, stored, err
}

func (h *Handler) likeArticle(liked bool) echo.HandlerFunc {
	return param.WithID(func(c echo.Context, id int64) error {
		article, err := h.Readers.LikeArticle(c, id, liked)
		if err != nil {
			return err
		}
		return web.Done(c, article.Path()+"#"+view.LikeID, view.ArticleLike(article, liked))
	})
}

func (h *Handler) unlock(c echo.Context, id int64) error {
	article, err := h.Readers.Unlock(c, id)
	if err == nil {
		return web.Redirect(c, article.Path())
	} else if article.Access != blog.ByPassword {
		return err
	}
	status, problem := web.Reject(c, err)
	return web.Show(c, status, view.UnlockPage(article, problem), view.UnlockForm(article, problem))
}

// sharedDraft shows the edited article to whoever has its secret link.
func (h *Handler) sharedDraft(c echo.Context, id int64) error {
	edited, err := h.Store.EditedArticle(web.Context(c), id)
	if err != nil {
		return err
	}
	isKey := subtle.ConstantTimeCompare([]byte(c.QueryParam("key")), []byte(edited.ShareKey)) == 1
	if edited.ShareKey == "" || !isKey || edited.Status == blog.Trashed {
		return blog.ErrMissing
	}
	// The link was given for a draft, and must not go on to show the edits that wait for Update.
	if edited.Live.IsPublic() {
		return web.Redirect(c, edited.Live.Path())
	}
	article, body, err := h.Publish.Preview(web.Context(c), id, publish.Input{})
	if err != nil {
		return err
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	return web.Render(c, http.StatusOK, view.PreviewPage(article, body))
}
