package site

import (
	"context"
	"errors"
	"image"
	"log/slog"
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/content/social"
	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/views/ui"
)

func (h *Handler) socialImage(c echo.Context, id int64) error {
	ctx, env := web.Context(c), web.Env(c)
	article, err := h.Store.PublicArticle(ctx, id)
	if err != nil {
		return err
	}
	icon, err := h.icon(ctx, env.Settings.Icon)
	if err != nil {
		return err
	}
	picture, err := h.Painter.Paint(social.Card{
		Title: ui.Title(ctx, article), Language: article.Language(env.Settings.Language), BlogName: env.Settings.Title,
		Icon: icon, Colours: env.Look.Colours(), Family: env.Look.HeadingFamily(),
	})
	if err != nil {
		return err
	}
	web.DependOn(c, cache.Dependencies{Articles: []int64{id}})
	return web.Send(c, http.StatusOK, "image/png", picture)
}

// icon is nil without one, for a drawing, which only a browser can render, and for a picture that cannot be read here.
// It fails while the bucket is away, since other sites would keep a picture without it for good.
func (h *Handler) icon(ctx context.Context, setting string) (image.Image, error) {
	icon, err := h.Library.Files().Square(ctx, path.Base(setting), social.IconSize)
	if err == nil || ctx.Err() != nil || errors.Is(err, blob.ErrBucket) {
		return icon, err
	}
	slog.WarnContext(ctx, "a social image is drawn without the blog's icon", "error", err)
	return nil, nil
}
