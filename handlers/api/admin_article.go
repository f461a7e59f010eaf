package api

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/content/publish"
	"example.com/redink/views/ui"
)

func (h *Handler) listAll(c echo.Context) error {
	params := param.Read(c)
	filter, paging := ReadArticleFilter(params), params.Paging(adminPageSize)
	if err := params.Err(); err != nil {
		return err
	}
	list, err := h.Finder.List(web.Context(c), filter, paging)
	if err != nil {
		return err
	}
	return h.sendListing(c, list)
}

func (h *Handler) document(c echo.Context, id int64) error {
	edited, err := h.Store.EditedArticle(web.Context(c), id)
	if err != nil {
		return err
	}
	return h.sendSaved(c, publish.Describe(edited.Live, edited))
}

func (h *Handler) add(c echo.Context) error {
	return h.save(c, func(in publish.Input) (publish.Saved, error) { return h.Publish.Add(web.Context(c), in) })
}

func (h *Handler) edit(c echo.Context, id int64) error {
	return h.save(c, func(in publish.Input) (publish.Saved, error) { return h.Publish.Edit(web.Context(c), id, in) })
}

func (h *Handler) save(c echo.Context, apply func(publish.Input) (publish.Saved, error)) error {
	params := param.Read(c)
	in := ReadArticleInput(params, web.Env(c).Settings.Zone)
	if err := params.Err(); err != nil {
		return err
	}
	saved, err := apply(in)
	if err != nil {
		return err
	}
	return h.sendSaved(c, saved)
}

func (h *Handler) sendSaved(c echo.Context, saved publish.Saved) error {
	return h.sendDocument(c, saved.Document, &authorsFields{
		Source: saved.Source, CustomSlug: saved.CustomSlug, EditsVersion: saved.EditsVersion, Outdated: saved.Outdated,
		LiveIssueTime: saved.LiveIssueTime, Removed: ui.DescribeRemovals(web.Context(c), saved.Removed),
	})
}

func (h *Handler) act(action publish.Action) echo.HandlerFunc {
	return param.WithID(func(c echo.Context, id int64) error {
		saved, err := h.Publish.Act(web.Context(c), id, action)
		if err != nil {
			return err
		}
		return h.sendSaved(c, saved)
	})
}

func (h *Handler) purge(c echo.Context, id int64) error {
	if err := h.Publish.Purge(web.Context(c), id); err != nil {
		return err
	}
	return web.JSON(c, nil)
}
