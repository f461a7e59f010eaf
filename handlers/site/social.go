package site

import (
	"image"
	"net/http"
	"path"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/content/social"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/views/ui"
)

func (h *Handler) socialImage(c echo.Context, id int64) error {
	ctx, env := web.Context(c), web.Env(c)
	article, err := h.Store.PublicArticle(ctx, id)
	if err != nil {
		return err
	}
	picture, err := h.Painter.Paint(social.Card{
		Title: ui.Title(ctx, article), Language: article.Language(env.Settings.Language), BlogName: env.Settings.Title,
		Icon: h.icon(env.Settings.Icon), Colours: env.Look.Colours(), Family: env.Look.HeadingFamily(),
	})
	if err != nil {
		return err
	}
	web.DependOn(c, cache.Dependencies{Articles: []int64{id}})
	return web.Send(c, http.StatusOK, "image/png", picture)
}

// icon is nil without one, and for a drawing, which only a browser can render.
func (h *Handler) icon(setting string) image.Image {
	file, _, err := h.Library.Open(path.Base(setting))
	if err != nil {
		return nil
	}
	defer file.Close()
	decoded, _, _ := image.Decode(file)
	return decoded
}
