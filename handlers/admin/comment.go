package admin

import (
	"context"
	"crypto/rand"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

// commentList loads the list that the request's query names, or its last page if that has emptied.
func (h *Handler) commentList(c echo.Context) (view.CommentList, error) {
	ctx, params := web.Context(c), param.Read(c)
	filter, paging := api.ReadCommentFilter(params), params.Paging(pageSize)
	if err := params.Err(); err != nil {
		return view.CommentList{}, err
	}
	queue, err := h.Comments.Queue(ctx, filter, paging)
	if err == nil && queue.IsPastEnd() {
		paging.No = max(1, queue.Pages())
		queue, err = h.Comments.Queue(ctx, filter, paging)
	}
	if err != nil {
		return view.CommentList{}, err
	}
	list := view.CommentList{Page: queue.Page, Status: queue.Status, Query: queue.Query, Counts: queue.Counts,
		Articles: map[int64]blog.Article{}}
	var ids []int64
	for _, item := range list.Items {
		ids = append(ids, item.ArticleID)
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

var moderationNotices = map[comment.Action]string{
	comment.Approve: "queue.didApprove", comment.Hold: "queue.didHold", comment.MarkSpam: "queue.didSpam",
	comment.Remove: "queue.didDelete", comment.Block: "queue.didBlock",
}

func describeModeration(ctx context.Context, message string, report comment.Report) ui.Notice {
	notice := ui.Notice{Text: i18n.T(ctx, message, "Count", len(report.Done))}
	if len(report.Skipped) > 0 {
		notice.Details = []string{i18n.T(ctx, "queue.skipped", "Count", len(report.Skipped))}
		if len(report.Done) == 0 {
			notice.Text = i18n.T(ctx, "bulk.nothingDone")
		}
	}
	return notice
}

func (h *Handler) showChangedComments(c echo.Context, notice ui.Notice, undo comment.Undo) error {
	list, err := h.commentList(c)
	if err != nil {
		return err
	}
	if len(undo) > 0 {
		notice.Action = &ui.Action{Label: i18n.T(web.Context(c), "bulk.undo"), Path: list.UndoPath(undo)}
	}
	return h.finish(c, list.Path(list.No), view.Comments(list), notice)
}

func (h *Handler) moderate(action comment.Action) echo.HandlerFunc {
	return param.WithID(func(c echo.Context, id int64) error {
		report, err := h.Comments.Act(web.Context(c), action, id)
		if err != nil {
			return err
		}
		return h.showChangedComments(c, describeModeration(web.Context(c), moderationNotices[action], report), report.Undo)
	})
}

func (h *Handler) moderateAll(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	action, ids := api.ReadCommentBulk(params)
	if err := params.Err(); err != nil {
		return err
	}
	report, err := h.Comments.ActOnAll(ctx, action, ids)
	if err != nil {
		return err
	}
	return h.showChangedComments(c, describeModeration(ctx, moderationNotices[action], report), report.Undo)
}

func (h *Handler) undoModeration(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	undo := api.ReadCommentUndo(params)
	if err := params.Err(); err != nil {
		return err
	}
	report, err := h.Comments.Undo(ctx, undo)
	if err != nil {
		return err
	}
	return h.showChangedComments(c, describeModeration(ctx, "queue.undone", report), nil)
}

func (h *Handler) openCommentReply(c echo.Context, id int64) error {
	parent, err := h.Store.Comment(web.Context(c), id)
	if err != nil {
		return err
	}
	form := view.CommentReply{ParentID: id, ListQuery: c.QueryParams(), RequestID: rand.Text()}
	return web.Show(c, http.StatusOK, view.CommentReplyPage(form, parent), view.CommentReplyBox(form))
}

func (h *Handler) replyToComment(c echo.Context, id int64) error {
	ctx, params := web.Context(c), param.Read(c)
	content, requestID := params.String("content"), params.String("requestId")
	if err := params.Err(); err != nil {
		return err
	}
	report, err := h.Comments.Reply(ctx, web.Viewer(c), id, content, requestID)
	if err != nil {
		return returnCommentReply(c, id, err)
	}
	c.Response().Header().Set("HX-Retarget", "#rd-list")
	return h.showChangedComments(c, ui.Notice{Text: i18n.T(ctx, "queue.didReply")}, report.Undo)
}

// returnCommentReply answers a refused reply with its form, holding what was typed.
func returnCommentReply(c echo.Context, id int64, cause error) error {
	params := param.Read(c)
	form := view.CommentReply{ParentID: id, ListQuery: c.QueryParams(), Content: params.String("content"),
		RequestID: params.String("requestId")}
	if params.Err() != nil {
		return cause
	}
	var status int
	status, form.Problem = web.Reject(c, cause)
	return web.Show(c, status, view.CommentReplyPage(form, blog.Comment{}), view.CommentReplyBox(form))
}
