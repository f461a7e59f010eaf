package site

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/site"
)

func (h *Handler) listComments(c echo.Context, articleID int64) error {
	params := web.ReadParams(c)
	pageNo := params.Paging(blog.CommentsPerPage).No
	if err := params.Err(); err != nil {
		return err
	}
	page, err := h.reading(c, articleID, pageNo)
	if err != nil {
		return err
	}
	if page.Comments.IsPastEnd() {
		return blog.ErrMissing
	}
	return web.Done(c, page.Article.CommentsPath(pageNo)+"#comments", view.Thread(page))
}

func (h *Handler) addComment(c echo.Context, articleID int64) error {
	params := web.ReadParams(c)
	in := params.CommentInput(articleID)
	var added blog.Comment
	err := params.Err()
	if err == nil {
		added, err = h.Readers.AddComment(c, in)
	}
	if err != nil {
		return returnComment(c, articleID, err)
	}
	page, err := h.pageAround(c, added)
	if err != nil {
		return err
	}
	return web.Done(c, page.Article.CommentsPath(page.Comments.No)+"#"+added.Anchor(), view.CommentAdded(page))
}

// returnComment answers a refused comment with its form, holding what was typed.
func returnComment(c echo.Context, articleID int64, cause error) error {
	params := web.ReadParams(c)
	in := params.CommentInput(articleID)
	// An empty form, from a body that could not be read, must not replace what is still in the browser.
	if params.Err() != nil && in.Content == "" {
		return cause
	}
	form := view.CommentForm{
		ArticleID: articleID, ParentID: in.ParentID, UserName: in.UserName, Content: in.Content, RequestID: in.RequestID,
	}
	var status int
	status, form.Problem = web.Reject(c, cause)
	return web.Show(c, status, view.CommentRetryPage(form), view.CommentBox(form))
}

func (h *Handler) likeComment(liked bool) echo.HandlerFunc {
	return web.WithCommentID(func(c echo.Context, articleID, id int64) error {
		comment, err := h.Readers.LikeComment(c, articleID, id, liked)
		if err != nil {
			return err
		}
		page, err := h.pageAround(c, comment)
		if err != nil {
			return err
		}
		return web.Done(c, page.Article.CommentsPath(page.Comments.No)+"#"+comment.Anchor(), view.CommentLike(comment))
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
	return web.Done(c, page.Article.CommentsPath(page.Comments.No)+"#comments", view.Thread(page))
}

// pageAround loads the page of the thread on which the comment is, or was.
func (h *Handler) pageAround(c echo.Context, comment blog.Comment) (view.Reading, error) {
	pageNo, err := h.Store.CommentPageNo(web.Context(c), comment)
	if err != nil {
		return view.Reading{}, err
	}
	page, err := h.reading(c, comment.ArticleID, pageNo)
	if err == nil && page.Comments.IsPastEnd() {
		return h.reading(c, comment.ArticleID, max(1, page.Comments.Pages()))
	}
	return page, err
}
