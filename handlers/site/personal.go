package site

import (
	"context"
	"fmt"
	"slices"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

// personalParts answers the script that turns the shared page of an article into a reader's own.
func (h *Handler) personalParts(c echo.Context, id int64) error {
	page, err := h.wholeReading(c, id)
	if err != nil {
		return err
	}
	return web.Done(c, page.Article.CommentsPath(page.Comments.No), view.PersonalParts(page))
}

// wholeReading loads all of an article's page, and has the reply speak its language.
func (h *Handler) wholeReading(c echo.Context, id int64) (*view.Reading, error) {
	page, err := h.viewersReading(c, id)
	if err != nil {
		return nil, err
	}
	speakLanguageOf(c, page.Article, len(page.Around.Versions) > 0)
	return page, nil
}

// viewersReading, for a reader with a session, lays what is theirs over a shared copy.
func (h *Handler) viewersReading(c echo.Context, id int64) (*view.Reading, error) {
	ctx, viewer, params := web.Context(c), web.Viewer(c), param.Read(c)
	pageNo := int(param.Or(params.Int("comments", 1, blog.MaxPageNo), 1))
	if err := params.Err(); err != nil {
		return nil, err
	}
	if !viewer.ReadsAsStranger() {
		return h.loadWhole(ctx, id, pageNo)
	}
	item, err := h.Cache.Get(ctx, fmt.Sprint("reading ", id, " ", pageNo), func(ctx context.Context) (*cache.Item, error) {
		return h.loadShared(ctx, id, pageNo)
	})
	if err != nil {
		return nil, err
	}
	shared := item.Value.(*view.Reading)
	if shared.IsLocked {
		return new(*shared), nil
	}
	ids := make([]any, len(shared.Comments.Items))
	for i := range ids {
		ids[i] = shared.Comments.Items[i].ID
	}
	own, err := h.Store.Personal(ctx, viewer.UserID, id, ids)
	if err != nil {
		return nil, err
	}
	// The mail worker's mark does not outdate the shared page.
	awaitsMark := func(c blog.Comment) bool { return c.WantsReplies && !c.WasAsked && viewer.Owns(c) }
	if own.HasHeld || own.HasWithdrawn || slices.ContainsFunc(shared.Comments.Items, awaitsMark) {
		return h.loadWhole(ctx, id, pageNo)
	}
	page := new(*shared)
	page.Liked, page.Form.UserName, page.Now = own.Liked, own.Name, h.Comments.Now()
	page.Form.Subscriptions = own.Subscriptions
	if slices.Contains(own.LikedComments, true) {
		page.Comments.Items = slices.Clone(page.Comments.Items)
		for i, liked := range own.LikedComments {
			page.Comments.Items[i].Liked = liked
		}
	}
	return page, nil
}

func (h *Handler) loadWhole(ctx context.Context, id int64, pageNo int) (*view.Reading, error) {
	page, stored, err := h.readingAsStored(ctx, id, pageNo)
	if blog.IsKind(err, blog.Missing) {
		return page, h.Store.Absence(ctx, id)
	}
	if err == nil {
		page.Body.HTML, page.Linked, err = h.Publish.Linked(ctx, id, page.Body.HTML)
	}
	if err == nil {
		page.Around, err = h.Store.Surroundings(ctx, stored, ui.EnvOf(ctx).Settings.Language)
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
	const fixedBytes = 20_000
	size := fixedBytes + len(page.Body.HTML)
	for _, comment := range page.Comments.Items {
		size += len(comment.Content)
	}
	return &cache.Item{Value: page, Size: size, Dependencies: cache.Dependencies{AllArticles: true, CommentsOf: id}}, nil
}
