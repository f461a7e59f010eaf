package api

import (
	"maps"
	"slices"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/views/ui"
)

// queuedJSON is a comment as only the author may see it.
type queuedJSON struct {
	threadedJSON
	Email  string          `json:"email"`
	Reason blog.HoldReason `json:"reason"`
	Undo   comment.Undo    `json:"undo,omitempty"`
}

func shapeQueued(c blog.Comment) queuedJSON {
	return queuedJSON{threadedJSON: shapeThreaded(c), Email: c.Email, Reason: c.Reason}
}

type queueJSON struct {
	listJSON[queuedJSON]
	Status blog.CommentStatus         `json:"status"`
	Counts map[blog.CommentStatus]int `json:"counts"`
}

func (h *Handler) listQueue(c echo.Context) error {
	params := param.Read(c)
	filter, paging := ReadCommentFilter(params), params.Paging(adminPageSize)
	if err := params.Err(); err != nil {
		return err
	}
	queue, err := h.Comments.Queue(web.Context(c), filter, paging)
	if err != nil {
		return err
	}
	return web.JSON(c, queueJSON{shapeList(queue.Page, shapeQueued), queue.Status, queue.Counts})
}

func (h *Handler) moderate(action comment.Action) echo.HandlerFunc {
	return param.WithID(func(c echo.Context, id int64) error {
		report, err := h.Comments.Act(web.Context(c), action, id)
		if err != nil {
			return err
		}
		return sendModerated(c, report)
	})
}

func (h *Handler) replyToComment(c echo.Context, id int64) error {
	params := param.Read(c)
	content, requestID := params.String("content"), params.String("requestId")
	if err := params.Err(); err != nil {
		return err
	}
	report, err := h.Comments.Reply(web.Context(c), web.Viewer(c), id, content, requestID)
	if err != nil {
		return err
	}
	return sendModerated(c, report)
}

func sendModerated(c echo.Context, report comment.Report) error {
	shaped := shapeQueued(report.Done[0])
	shaped.Undo = report.Undo
	return web.JSON(c, shaped)
}

func (h *Handler) moderateAll(c echo.Context) error {
	params := param.Read(c)
	action, ids := ReadCommentBulk(params)
	if err := params.Err(); err != nil {
		return err
	}
	report, err := h.Comments.ActOnAll(web.Context(c), action, ids)
	if err != nil {
		return err
	}
	return sendCommentReport(c, report)
}

func (h *Handler) undoModeration(c echo.Context) error {
	params := param.Read(c)
	undo := ReadCommentUndo(params)
	if err := params.Err(); err != nil {
		return err
	}
	report, err := h.Comments.Undo(web.Context(c), undo)
	if err != nil {
		return err
	}
	return sendCommentReport(c, report)
}

type commentReportJSON struct {
	Done    []int64       `json:"done"`
	Skipped []skippedJSON `json:"skipped"`
	Undo    comment.Undo  `json:"undo,omitempty"`
}

func sendCommentReport(c echo.Context, report comment.Report) error {
	shaped := commentReportJSON{Done: []int64{}, Skipped: []skippedJSON{}, Undo: report.Undo}
	for _, done := range report.Done {
		shaped.Done = append(shaped.Done, done.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(report.Skipped)) {
		shaped.Skipped = append(shaped.Skipped, skippedJSON{id, ui.Explain(web.Context(c), report.Skipped[id])})
	}
	return web.JSON(c, shaped)
}

type commentRulesJSON struct {
	Mode    blog.ModerationMode `json:"mode"`
	Words   []string            `json:"words"`
	Blocked []blog.Block        `json:"blocked"`
}

func (h *Handler) commentRules(c echo.Context) error {
	rules, err := h.Store.Moderation(web.Context(c))
	if err != nil {
		return err
	}
	blocks, err := h.Store.Blocks(web.Context(c))
	if err != nil {
		return err
	}
	return web.JSON(c, commentRulesJSON{rules.Mode, rules.Words, blocks})
}

func (h *Handler) saveCommentRules(c echo.Context) error {
	rules, err := h.Store.Moderation(web.Context(c))
	if err != nil {
		return err
	}
	params := param.Read(c)
	rules = ReadModeration(params, rules)
	if err := params.Err(); err != nil {
		return err
	}
	if err := h.Comments.SetRules(web.Context(c), rules); err != nil {
		return err
	}
	return h.commentRules(c)
}

func (h *Handler) unblock(c echo.Context, id int64) error {
	if err := h.Store.Unblock(web.Context(c), id); err != nil {
		return err
	}
	return h.commentRules(c)
}
