package admin

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

// withTagList gives a handler the list that the request's query names, or its last page if that has emptied.
func (h *Handler) withTagList(handler func(echo.Context, view.TagList) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		params := param.Read(c)
		list := view.TagList{Query: strings.TrimSpace(params.Query()), Public: map[string]bool{}}
		paging := params.Paging(blog.MaxPageSize)
		if err := params.Err(); err != nil {
			return err
		}
		tags, err := h.Store.Tags(web.Context(c))
		if err != nil {
			return err
		}
		public, err := h.Store.PublicTags(web.Context(c))
		if err != nil {
			return err
		}
		for _, tag := range public {
			list.Public[tag.Slug] = true
		}
		part := blog.TagSlug(list.Query)
		tags = slices.DeleteFunc(tags, func(tag blog.Tag) bool { return !strings.Contains(tag.Slug, part) })
		if list.Page = blog.PageOf(tags, paging); list.IsPastEnd() {
			paging.No = max(1, list.Pages())
			list.Page = blog.PageOf(tags, paging)
		}
		return handler(c, list)
	}
}

func (h *Handler) listTags(c echo.Context, list view.TagList) error {
	return web.Show(c, http.StatusOK, view.TagsPage(list, h.Sessions.TakeNotice(c)), view.Tags(list))
}

func (h *Handler) renameTag(c echo.Context, list view.TagList) error {
	ctx, params := web.Context(c), param.Read(c)
	name, seen, agreesToMerge := params.String("name"), params.String("seen"), param.Or(params.Bool("merge"), false)
	if err := params.Err(); err != nil {
		return err
	}
	plan, err := h.Publish.PlanRename(ctx, param.PathTag(c), name)
	if err == nil && plan.From.Count > 0 {
		merged, clashes := blog.Form{"name": plan.From.Name}.Merge(blog.Form{"name": name}, seen)
		if len(clashes) > 0 {
			err = clashes[0]
		} else if merged["name"] != name {
			return h.tellTagChange(c, list, 0, "")
		}
	}
	hasRow := slices.ContainsFunc(list.Items, func(tag blog.Tag) bool { return tag.Slug == param.PathTag(c) })
	switch {
	case hasRow && (blog.IsKind(err, blog.Invalid) || blog.IsKind(err, blog.Stale)):
		status, problem := web.Reject(c, err)
		list.Refused = view.RefusedName{Slug: param.PathTag(c), Typed: name, Problem: problem}
		return web.Render(c, status, view.TagsPage(list, ui.Notice{}))
	case err != nil:
		return err
	case plan.IsMerge() && plan.From.Count > 0 && !agreesToMerge:
		return web.Render(c, http.StatusOK, view.MergeTagsPage(list, plan.From, plan.To))
	}
	changed, err := h.Publish.RenameTag(ctx, plan)
	if err != nil {
		return err
	}
	message := "tags.renamed"
	if plan.IsMerge() {
		message = "tags.merged"
	}
	return h.tellTagChange(c, list, changed,
		i18n.T(ctx, message, "From", plan.From.Name, "To", plan.To.Name, "Count", changed))
}

func (h *Handler) deleteTag(c echo.Context, list view.TagList) error {
	ctx := web.Context(c)
	tag, err := h.Store.Tag(ctx, param.PathTag(c))
	if err != nil {
		return err
	}
	changed, err := h.Publish.DeleteTag(ctx, tag.Slug)
	if err != nil {
		return err
	}
	return h.tellTagChange(c, list, changed, i18n.T(ctx, "tags.deleted", "Name", tag.Name, "Count", changed))
}

func (h *Handler) tellTagChange(c echo.Context, list view.TagList, changed int, text string) error {
	if changed == 0 {
		text = i18n.T(web.Context(c), "tags.unchanged")
	}
	return h.Sessions.RedirectWithNotice(c, list.Path(list.No), ui.Notice{Text: text})
}
