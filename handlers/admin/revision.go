package admin

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

func (h *Handler) listRevisions(c echo.Context, id int64) error {
	ctx := web.Context(c)
	edited, err := h.Store.EditedArticle(ctx, id)
	if err != nil {
		return err
	}
	history := view.History{Article: edited.Article, Chosen: c.QueryParam("revision")}
	if history.Revisions, err = h.Store.Revisions(ctx, id); err != nil {
		return err
	}
	if len(history.Revisions) > 0 {
		if history.Chosen == "" {
			history.Chosen = history.Revisions[0].ID
		}
		old, err := h.Store.Revision(ctx, id, history.Chosen)
		if err != nil {
			return err
		}
		old = publish.Restorable(old, edited.Article)
		if history.Difference, err = h.compare(ctx, edited.Manuscript(), old); err != nil {
			return err
		}
	}
	return web.Render(c, http.StatusOK, view.HistoryPage(history))
}

func (h *Handler) restoreRevision(c echo.Context, id int64) error {
	ctx, params := web.Context(c), param.Read(c)
	withSettings := param.Or(params.Bool("withSettings"), true)
	if err := params.Err(); err != nil {
		return err
	}
	if _, err := h.Publish.RestoreRevision(ctx, id, c.Param("rid"), withSettings); err != nil {
		return err
	}
	// The query tells the editor that any copy in the browser is older than this choice.
	return h.Sessions.RedirectWithNotice(c, blog.EditorPath(id, "?restored"),
		ui.Notice{Text: i18n.T(ctx, "revisions.restored")})
}

// diff shows a stale tab how its version differs from the stored one.
func (h *Handler) diff(c echo.Context, id int64) error {
	edited, err := h.Store.EditedArticle(web.Context(c), id)
	if err != nil {
		return err
	}
	params := param.Read(c)
	typed := api.ReadManuscriptOver(params, edited.Article, web.Env(c).Settings.Zone)
	if err := params.Err(); err != nil {
		return err
	}
	difference, err := h.compare(web.Context(c), edited.Manuscript(), typed)
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.Diff(difference))
}

func (h *Handler) compare(ctx context.Context, from, to blog.Manuscript) (view.Difference, error) {
	before, _, err := h.Publish.Render(ctx, from)
	if err != nil {
		return view.Difference{}, err
	}
	after, _, err := h.Publish.Render(ctx, to)
	return view.Difference{
		Title:         markup.Diff(from.Title, to.Title),
		Text:          markup.Diff(markup.Lines(before.Content), markup.Lines(after.Content)),
		Settings:      view.CompareSettings(ctx, from.Settings, to.Settings),
		MarkupDiffers: before.Content != after.Content,
	}, err
}
