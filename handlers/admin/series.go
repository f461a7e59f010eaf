package admin

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

func (h *Handler) listSeries(c echo.Context) error {
	params := param.Read(c)
	list, paging := view.SeriesList{Query: strings.TrimSpace(params.Query())}, params.Paging(blog.MaxPageSize)
	if err := params.Err(); err != nil {
		return err
	}
	all, err := h.Store.AllSeriesByParts(web.Context(c))
	if err != nil {
		return err
	}
	list.Page = pageOfMatches(all, list.Query, paging)
	return web.Show(c, http.StatusOK, view.SeriesListPage(list, h.Sessions.TakeNotice(c)), view.SeriesRows(list))
}

// pageOfMatches is a page of those whose name holds the query, or the last page if that one has emptied.
func pageOfMatches(all []blog.Tag, query string, paging blog.Paging) blog.Page[blog.Tag] {
	part := blog.TagSlug(query)
	all = slices.DeleteFunc(all, func(tag blog.Tag) bool { return !strings.Contains(tag.Slug, part) })
	paging.No = min(paging.No, max(1, blog.Position{Paging: paging, Total: len(all)}.Pages()))
	return blog.PageOf(all, paging)
}

func (h *Handler) seriesView(c echo.Context) (view.Series, error) {
	series, err := h.Publish.Series(web.Context(c), param.PathTag(c))
	return view.Series{Tag: series.Tag, Parts: series.Parts}, err
}

func (h *Handler) showSeries(c echo.Context) error {
	series, err := h.seriesView(c)
	if blog.IsKind(err, blog.Missing) {
		if moved, _ := h.Store.MovedSeries(web.Context(c), series.Slug); moved != "" { // otherwise it stays missing
			return web.Redirect(c, view.SeriesPath(moved))
		}
	}
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.SeriesPage(series, h.Sessions.TakeNotice(c)))
}

func (h *Handler) renameSeries(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	name, seen, agreesToMerge := params.String("name"), params.String("seen"), param.Or(params.Bool("merge"), false)
	if err := params.Err(); err != nil {
		return err
	}
	plan, err := h.Publish.PlanSeriesRename(ctx, param.PathTag(c), name)
	if err == nil && plan.From.Count > 0 {
		merged, clashes := blog.Form{"name": plan.From.Name}.Merge(blog.Form{"name": name}, seen)
		if len(clashes) > 0 {
			err = clashes[0]
		} else if merged["name"] != name {
			notice := ui.Notice{Text: i18n.T(ctx, "tags.unchanged")}
			return h.Sessions.RedirectWithNotice(c, view.SeriesPath(plan.From.Slug), notice)
		}
	}
	switch {
	case blog.IsKind(err, blog.Invalid) || blog.IsKind(err, blog.Stale):
		return h.refuseSeriesName(c, name, err)
	case err != nil:
		return err
	case plan.IsMerge() && plan.From.Count > 0 && !agreesToMerge:
		return web.Render(c, http.StatusOK, view.MergeSeriesPage(plan.From, plan.To))
	}
	changed, err := h.Publish.RenameSeries(ctx, plan)
	if err != nil {
		return err
	}
	message := "tags.renamed"
	if changed == 0 {
		message = "tags.unchanged"
	} else if plan.IsMerge() {
		message = "tags.merged"
	}
	notice := ui.Notice{Text: i18n.T(ctx, message, "From", plan.From.Name, "To", plan.To.Name, "Count", changed)}
	return h.Sessions.RedirectWithNotice(c, view.SeriesPath(plan.To.Slug), notice)
}

func (h *Handler) refuseSeriesName(c echo.Context, typed string, refusal error) error {
	series, err := h.seriesView(c)
	if err != nil {
		return err
	}
	status, problem := web.Reject(c, refusal)
	series.Refused = view.RefusedName{Typed: typed, Problem: problem}
	return web.Render(c, status, view.SeriesPage(series, ui.Notice{}))
}

// readPlaces reads the positions that were typed over, and the step of a button. A part's field is named for its
// article and the position that it was shown at.
func readPlaces(params *param.Values, order *publish.Reordering) (lastMoved int64) {
	move := func(text string, to func(from int) int) {
		idText, fromText, _ := strings.Cut(text, "-")
		id, err := param.ParseID("ids", idText)
		params.Fail(err)
		if from, _ := strconv.Atoi(fromText); to(from) != from {
			order.Places[id], lastMoved = max(1, to(from)), id
		}
	}
	names, typed := params.Members("at")
	for _, name := range names {
		move(name, func(from int) int { return int(param.Or(typed.Int(name, 1, blog.MaxSeriesOrder), int64(from))) })
	}
	if typed.Err() != nil {
		params.Fail(blog.InvalidField("", "parts.badPosition", "Limit", blog.MaxSeriesOrder))
	}
	for name, step := range map[string]int{"up": -1, "down": 1} {
		if part := params.String(name); part != "" {
			move(part, func(from int) int { return from + step })
		}
	}
	return lastMoved
}

func (h *Handler) reorderSeries(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	order := api.ReadReordering(params)
	moved := readPlaces(params, &order)
	err, changed := params.Err(), 0
	if err == nil && (order.ByDate || moved != 0) {
		changed, err = h.Publish.ReorderSeries(ctx, param.PathTag(c), order)
	}
	if err != nil && !blog.IsKind(err, blog.Stale) {
		return err
	}
	series, failure := h.seriesView(c)
	if failure != nil {
		return failure
	}
	path, notice := view.SeriesPath(series.Slug), ui.Notice{Text: i18n.T(ctx, "parts.reordered")}
	at := slices.IndexFunc(series.Parts, func(part blog.Part) bool { return part.Holds(moved) })
	switch {
	case err != nil:
		notice = ui.Failure(ctx, blog.Explain(err))
	case changed == 0:
		notice.Text = i18n.T(ctx, "tags.unchanged")
	case order.ByDate:
		notice.Text = i18n.T(ctx, "parts.dated")
	case len(order.Places) == 1 && at >= 0:
		notice.Text = i18n.T(ctx, "parts.moved", "Title", ui.Title(ctx, series.Parts[at][0]), "Position", at+1)
		path += "#" + view.PartAnchor(series.Parts[at])
	}
	return h.finish(c, path, view.SeriesParts(series), notice)
}

func (h *Handler) takeOutOfSeries(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	id := api.ReadPartID(params)
	if err := params.Err(); err != nil {
		return err
	}
	part, err := h.Publish.TakeOutOfSeries(ctx, param.PathTag(c), id)
	if err != nil {
		return err
	}
	notice := ui.Notice{Text: i18n.T(ctx, "tags.unchanged")}
	if len(part) > 0 {
		notice.Text = i18n.T(ctx, "parts.takenOut", "Title", ui.Title(ctx, blog.PartsOf(part)[0][0]))
	}
	series, err := h.seriesView(c)
	if blog.IsKind(err, blog.Missing) {
		return h.Sessions.RedirectWithNotice(c, view.SeriesListPath, notice)
	}
	if err != nil {
		return err
	}
	return h.finish(c, view.SeriesPath(series.Slug), view.SeriesParts(series), notice)
}
