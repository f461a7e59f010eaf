package site

import (
	"context"
	"fmt"
	"slices"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

// sharedReading is the part of an article's page that all readers with a session have in common.
type sharedReading struct {
	page   view.Reading
	splice *web.Splice
}

// wholeReading loads all of an article's page. For a reader with a session it lays what is theirs over a
// shared copy, and also returns the splice with which to send that cheaply.
func (h *Handler) wholeReading(c echo.Context, id int64, pageNo int) (view.Reading, *web.Splice, error) {
	ctx, viewer := web.Context(c), web.Viewer(c)
	if viewer.UserID == 0 || viewer.IsAuthor {
		page, err := h.loadWhole(ctx, id, pageNo)
		return page, nil, err
	}
	item, err := h.Cache.Get(ctx, fmt.Sprint("reading ", id, " ", pageNo), func(ctx context.Context) (*cache.Item, error) {
		return h.loadShared(ctx, id, pageNo)
	})
	if err != nil {
		return view.Reading{}, nil, err
	}
	shared := item.Value.(sharedReading)
	page := shared.page
	ids := make([]any, len(page.Comments.Items))
	for i, comment := range page.Comments.Items {
		ids[i] = comment.ID
	}
	own, err := h.Store.Personal(ctx, viewer.UserID, id, ids)
	if err != nil {
		return view.Reading{}, nil, err
	}
	// The mail worker's mark does not outdate the shared page.
	awaitsMark := func(c blog.Comment) bool { return viewer.Owns(c) && c.WantsReplies && !c.WasAsked }
	if own.HasHeld || own.HasWithdrawn || slices.ContainsFunc(page.Comments.Items, awaitsMark) {
		page, err = h.reading(ctx, id, pageNo)
		page.Around = shared.page.Around
		return page, nil, err
	}
	page.Liked, page.Form.UserName, page.Now = own.Liked, own.Name, h.Comments.Now()
	page.Form.Subscriptions = own.Subscriptions
	page.Comments.Items = slices.Clone(page.Comments.Items)
	for i, liked := range own.LikedComments {
		page.Comments.Items[i].Liked = liked
	}
	return page, shared.splice, nil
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
		return &cache.Item{Value: sharedReading{page: page}}, err
	}
	nobody.Path = page.Article.Path()
	splice := &web.Splice{}
	splice.Stencil, err = view.CutStencil(ctx, page)
	page.Body = blog.Body{} // the stencil has it
	const readingBytes = 20_000
	return &cache.Item{Value: sharedReading{page, splice}, Size: splice.Size() + readingBytes, ArticleID: id, MentionsAll: true}, err
}
