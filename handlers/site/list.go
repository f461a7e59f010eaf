package site

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
	view "example.com/redink/views/site"
)

// partsPerPage has nearly every series on one page.
const partsPerPage = 50

// listFolders are the routes of the lists that have pages and feeds of their own.
var listFolders = []string{"/tag/:slug", "/series/:slug", "/lang/:lang", "/lang/:lang/series/:slug"}

// readList reads the list that the route names, and has the reply speak its language.
func (h *Handler) readList(c echo.Context) (list blog.List, err error) {
	if strings.HasPrefix(c.Path(), "/tag/") {
		list.Tag = param.PathTag(c)
	} else {
		list.Series = param.PathTag(c)
	}
	if c.Param("lang") == "" {
		return list, nil
	}
	tag, err := blog.ParseLanguage("lang", c.Param("lang"))
	if err != nil {
		return list, blog.ErrMissing
	}
	list.Language = blog.LanguageKey(tag)
	inUse, err := h.Store.Languages(web.Context(c))
	if err != nil {
		return list, err
	}
	if !slices.Contains(inUse, list.Language) {
		return list, blog.ErrMissing
	}
	if list.Language != blog.LanguageKey(web.Env(c).Settings.Language) {
		web.SetPageLanguage(c, list.Language)
	} else if list.Series != "" {
		list.Language = "" // which is what the series' own address shows
	}
	return list, nil
}

// pagingInPath reads the end of a route such as /page/:n. Without one it is the first page.
func pagingInPath(c echo.Context) (blog.Paging, error) {
	paging := blog.Paging{No: 1, Size: web.Env(c).Settings.PageSize}
	if c.Param("n") == "" {
		return paging, nil
	}
	number, err := param.PathID(c, "n")
	if err != nil || number > blog.MaxPageNo {
		return paging, blog.ErrMissing
	}
	paging.No = int(number)
	return paging, nil
}

// list shows a page of a tag, a series or a language.
func (h *Handler) list(c echo.Context) error {
	list, err := h.readList(c)
	if err != nil {
		return err
	}
	paging, err := pagingInPath(c)
	if err != nil {
		return err
	}
	if list.Series != "" {
		paging.Size = partsPerPage
	}
	page, err := h.Store.PublicPage(web.Context(c), list, paging)
	switch {
	case err != nil:
		return err
	case len(page.Items) == 0 && page.Total > 0:
		return blog.ErrMissing
	case len(page.Items) == 0:
		if list, err = h.renamed(c, list); err != nil {
			return err
		}
	}
	if path := list.Path(paging.No); path != c.Request().URL.EscapedPath() {
		return web.Moved(c, path)
	}
	if list.Series != "" {
		web.DependOn(c, cache.Dependencies{Articles: blog.IDsOf(page.Items...)})
		return web.Render(c, http.StatusOK, view.SeriesPage(list, page))
	}
	return h.showEntries(c, list, page)
}

func (h *Handler) showEntries(c echo.Context, list blog.List, page blog.Page[blog.Article]) error {
	bodies, shown, err := h.wholeBodies(c, page.Items)
	if err != nil {
		return err
	}
	web.DependOn(c, cache.Dependencies{Articles: shown, AllCounts: true})
	if list.Tag != "" {
		tag, err := h.Store.Tag(web.Context(c), list.Tag)
		if err != nil {
			return err
		}
		return web.Render(c, http.StatusOK, view.TagPage(tag, page, bodies))
	}
	languages, err := h.Store.Languages(web.Context(c))
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.LanguagePage(list, page, bodies, languages))
}

// errPrivateList is a 404 that the fallback leaves alone: its redirect would tell a name that is not published.
var errPrivateList = &blog.Error{Kind: blog.Missing, Message: blog.ErrMissing.Message}

// renamed returns the list that an empty tag or series has become, if readers may know it.
func (h *Handler) renamed(c echo.Context, list blog.List) (blog.List, error) {
	ctx := web.Context(c)
	slug, movedTo, isPublic := &list.Tag, h.Store.MovedTag, h.Store.HasPublicTag
	if list.Series != "" {
		slug, movedTo, isPublic = &list.Series, h.Store.MovedSeries, h.Store.HasPublicSeries
	}
	moved, err := movedTo(ctx, *slug)
	if err != nil {
		return list, err
	}
	if moved == "" || moved == *slug {
		return list, blog.ErrMissing
	}
	*slug = moved
	isShown, err := isPublic(ctx, moved)
	if err == nil && !isShown {
		err = errPrivateList
	}
	return list, err
}
