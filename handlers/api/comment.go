package api

import (
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/readers"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

type threadedJSON struct {
	commentJSON
	Edited time.Time `json:"edited,omitzero"`
}

func shapeThreaded(c blog.Comment) threadedJSON { return threadedJSON{shapeComment(c), c.Edited} }

func (h *Handler) listComments(c echo.Context, articleID int64) error {
	params := param.Read(c)
	paging := params.Paging(blog.CommentsPerPage)
	if err := params.Err(); err != nil {
		return err
	}
	reading, err := h.Store.Reading(web.Context(c), articleID, web.Viewer(c), paging)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeList(reading.Comments, shapeThreaded))
}

func (h *Handler) addComment(c echo.Context, articleID int64) error {
	params := param.Read(c)
	in := readers.ReadCommentInput(params, articleID)
	if err := params.Err(); err != nil {
		return err
	}
	added, err := h.Readers.AddComment(c, in)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeThreaded(added))
}

func (h *Handler) editComment(c echo.Context, articleID, id int64) error {
	params := param.Read(c)
	in := readers.ReadCommentInput(params, articleID)
	if err := params.Err(); err != nil {
		return err
	}
	edited, err := h.Readers.EditComment(c, id, in)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeThreaded(edited))
}

func (h *Handler) likeComment(liked bool) echo.HandlerFunc {
	return param.WithCommentID(func(c echo.Context, articleID, id int64) error {
		comment, err := h.Readers.LikeComment(c, articleID, id, liked)
		if err != nil {
			return err
		}
		return web.JSON(c, comment.LikeCount)
	})
}

func (h *Handler) deleteOwnComment(c echo.Context, articleID, id int64) error {
	params := param.Read(c)
	isUndoable, err := param.Or(params.Bool("undoable"), false), params.Err()
	switch {
	case err != nil:
	case isUndoable:
		_, err = h.Comments.Delete(web.Context(c), web.Viewer(c), articleID, id)
	default:
		err = h.Comments.Erase(web.Context(c), web.Viewer(c), articleID, id)
	}
	if err != nil {
		return err
	}
	return web.JSON(c, nil)
}

func (h *Handler) askForReplies(c echo.Context, articleID, id int64) error {
	own, err := h.Readers.AskForReplies(c, articleID, id)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeThreaded(own))
}

func (h *Handler) restoreComment(c echo.Context, articleID, id int64) error {
	restored, err := h.Comments.Restore(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeThreaded(restored))
}
