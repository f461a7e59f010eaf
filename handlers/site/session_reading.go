package site

import (
	"context"
	"fmt"
	"slices"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/cache"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

// wholeReading loads all of an article's page. For a reader with a session it lays what is theirs over a
// copy that all such readers share, since little of the page differs.
func (h *Handler) wholeReading(c echo.Context, id int64, pageNo int) (view.Reading, error) {
	ctx, viewer := web.Context(c), web.Viewer(c)
	if viewer.UserID == 0 || viewer.IsAuthor {
		return h.loadWhole(ctx, id, pageNo)
	}
	item, err := h.Cache.Get(ctx, fmt.Sprint("reading ", id, " ", pageNo), func(ctx context.Context) (*cache.Item, error) {
		return h.loadShared(ctx, id, pageNo)
	})
	if err != nil {
		return view.Reading{}, err
	}
	page := item.Value.(view.Reading)
	ids := make([]any, len(page.Comments.Items))
	for i, comment := range page.Comments.Items {
		ids[i] = comment.ID
	}
	own, err := h.Store.Personal(ctx, viewer.UserID, id, ids)
	if err != nil {
		return view.Reading{}, err
	}
	if own.HasHeld {
		around := page.Around
		page, err = h.reading(ctx, id, pageNo)
		page.Around = around
		return page, err
	}
	page.Liked, page.Form.UserName, page.Now = own.Liked, own.Name, h.Comments.Now()
	page.Comments.Items = slices.Clone(page.Comments.Items)
	for i, liked := range own.LikedComments {
		page.Comments.Items[i].Liked = liked
	}
	return page, nil
}

func (h *Handler) loadWhole(ctx context.Context, id int64, pageNo int) (view.Reading, error) {
	page, err := h.reading(ctx, id, pageNo)
	if blog.IsKind(err, blog.Missing) {
		return page, h.Store.Absence(ctx, id)
	}
	if err == nil {
		page.Around, err = h.Store.Surroundings(ctx, page.Article)
	}
	return page, err
}

func (h *Handler) loadShared(ctx context.Context, id int64, pageNo int) (*cache.Item, error) {
	nobody := *ui.EnvOf(ctx)
	nobody.Viewer = blog.Viewer{}
	ctx = ui.WithEnv(ctx, &nobody)
	page, err := h.loadWhole(ctx, id, pageNo)
	if err != nil || page.Comments.IsPastEnd() {
		return &cache.Item{Value: page}, err
	}
	size, err := page.Prerender(ctx)
	return &cache.Item{Value: page, Size: size, ArticleID: id, MentionsAll: true}, err
}
