package site

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/readers"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/site"
)

func (h *Handler) openReply(c echo.Context, articleID, id int64) error {
	parent, err := h.Comments.Visible(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return err
	}
	page, err := h.reading(web.Context(c), articleID, 1)
	if err != nil {
		return err
	}
	if err := h.Comments.CheckOpen(web.Context(c), web.Viewer(c), articleID); err != nil {
		return err
	}
	page.Form.ParentID, page.Form.ParentName = id, parent.UserName
	return showForm(c, http.StatusOK, page.Form, &parent)
}

func (h *Handler) openEdit(c echo.Context, articleID, id int64) error {
	own, err := h.Comments.Editable(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return err
	}
	return showForm(c, http.StatusOK, view.CommentForm{ArticleID: articleID, EditedID: id, Content: own.Content}, nil)
}

func showForm(c echo.Context, status int, form view.CommentForm, parent *blog.Comment) error {
	return web.Show(c, status, view.CommentFormPage(form, parent), view.CommentBox(form))
}

func (h *Handler) addComment(c echo.Context, articleID int64) error {
	params := param.Read(c)
	in := readers.ReadCommentInput(params, articleID)
	if err := params.Err(); err != nil {
		return returnComment(c, articleID, err)
	}
	added, err := h.Readers.AddComment(c, in)
	if err != nil {
		return returnComment(c, articleID, err)
	}
	return h.showWritten(c, added, in.ParentID == 0)
}

func (h *Handler) editComment(c echo.Context, articleID, id int64) error {
	params := param.Read(c)
	in := readers.ReadCommentInput(params, articleID)
	if err := params.Err(); err != nil {
		return returnComment(c, articleID, err)
	}
	edited, err := h.Readers.EditComment(c, id, in)
	if err != nil {
		return returnComment(c, articleID, err)
	}
	return h.showWritten(c, edited, false)
}

// showWritten shows the thread around a comment. A form within the thread goes with it; the main one is emptied.
func (h *Handler) showWritten(c echo.Context, written blog.Comment, fromMainForm bool) error {
	return h.showChanged(c, written, func(page *view.Reading) templ.Component {
		header := c.Response().Header()
		header.Set("HX-Reswap", "outerHTML show:top showTarget:#"+written.Anchor())
		if fromMainForm {
			return view.CommentAdded(page)
		}
		header.Set("HX-Retarget", "#"+view.ThreadID)
		return view.Thread(page)
	})
}

// returnComment answers a refused comment or edit with its form, holding what was typed.
func returnComment(c echo.Context, articleID int64, cause error) error {
	params := param.Read(c)
	in := readers.ReadCommentInput(params, articleID)
	// An empty form, from a body that could not be read, must not replace what is still in the browser.
	if params.Err() != nil && in.Content == "" {
		return cause
	}
	form := view.CommentForm{
		ArticleID: articleID, ParentID: in.ParentID, UserName: in.UserName, Email: in.Email, WantsReplies: in.WantsReplies,
		Content: in.Content, RequestID: in.RequestID,
	}
	form.EditedID, _ = param.PathID(c, "cid") // a new comment has none
	var status int
	status, form.Problem = web.Reject(c, cause)
	return showForm(c, status, form, nil)
}
