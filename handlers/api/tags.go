package api

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
)

type tagJSON struct {
	Name  string `json:"name"`
	Slug  string `json:"slug"`
	Count int    `json:"count"`
}

type renamedJSON struct {
	tagJSON
	Merged  bool `json:"merged"`
	Changed int  `json:"changed"`
}

type changedJSON struct {
	Changed int `json:"changed"`
}

func (h *Handler) listTags(c echo.Context) error {
	tags, err := h.Store.Tags(web.Context(c))
	if err != nil {
		return err
	}
	shaped := make([]tagJSON, len(tags))
	for i, tag := range tags {
		shaped[i] = tagJSON(tag)
	}
	return web.JSON(c, shaped)
}

func (h *Handler) renameTag(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	name := params.String("name")
	if err := params.Err(); err != nil {
		return err
	}
	plan, err := h.Publish.PlanRename(ctx, param.PathTag(c), name)
	if err != nil {
		return err
	}
	changed, err := h.Publish.RenameTag(ctx, plan)
	if err != nil {
		return err
	}
	tag, err := h.Store.Tag(ctx, plan.To.Slug)
	if err != nil {
		return err
	}
	return web.JSON(c, renamedJSON{tagJSON: tagJSON(tag), Merged: plan.IsMerge() && changed > 0, Changed: changed})
}

func (h *Handler) deleteTag(c echo.Context) error {
	changed, err := h.Publish.DeleteTag(web.Context(c), param.PathTag(c))
	if err != nil {
		return err
	}
	return web.JSON(c, changedJSON{changed})
}
