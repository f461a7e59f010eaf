package admin

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

func (h *Handler) commentRules(c echo.Context) error {
	rules, err := h.Store.Moderation(web.Context(c))
	if err != nil {
		return err
	}
	return h.showCommentRules(c, http.StatusOK, rulesForm(rules), rulesForm(rules), nil)
}

func rulesForm(rules blog.Moderation) blog.Form {
	return blog.Form{"mode": string(rules.Mode), "words": strings.Join(rules.Words, "\n")}
}

func (h *Handler) showCommentRules(c echo.Context, status int, shown, stored blog.Form, problem *blog.Error) error {
	blocks, err := h.Store.Blocks(web.Context(c))
	if err != nil {
		return err
	}
	page := view.CommentRulesPage(shown, stored.Fingerprint(), blocks, problem, h.Sessions.TakeNotice(c))
	return web.Render(c, status, page)
}

func (h *Handler) saveCommentRules(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	rules, err := h.Store.Moderation(ctx)
	if err != nil {
		return err
	}
	stored := rulesForm(rules)
	merged, clashes := stored.Merge(rulesForm(api.ReadModeration(params, rules)), params.String("seen"))
	if err := params.Err(); err != nil {
		return err
	}
	if len(clashes) > 0 {
		err = clashes[0]
	} else {
		rules.Mode = blog.ModerationMode(merged["mode"])
		rules.Words = strings.FieldsFunc(merged["words"], func(r rune) bool { return r == '\n' })
		err = h.Comments.SetRules(ctx, rules)
	}
	if err != nil {
		status, problem := web.Reject(c, err)
		return h.showCommentRules(c, status, merged, stored, problem)
	}
	return h.Sessions.RedirectWithNotice(c, view.CommentRulesPath, ui.Notice{Text: i18n.T(ctx, "queue.rulesSaved")})
}

func (h *Handler) unblock(c echo.Context, id int64) error {
	ctx := web.Context(c)
	if err := h.Store.Unblock(ctx, id); err != nil {
		return err
	}
	notice := ui.Notice{Text: i18n.T(ctx, "queue.didUnblock")}
	// A block is made from a comment, so it can be made again only while that is in the spam.
	if cause, err := h.Store.Comment(ctx, id); err == nil && cause.Status == blog.Spam {
		notice.Action = &ui.Action{Label: i18n.T(ctx, "bulk.undo"),
			Path: fmt.Sprintf("/admin/comment/%d/block?status=spam", id)}
	}
	return h.Sessions.RedirectWithNotice(c, view.CommentRulesPath, notice)
}
