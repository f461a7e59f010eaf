package api

import (
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/views/ui"
)

const (
	uploadPath         = "/admin/media/add"
	multipartAllowance = 1 << 20
)

func (h *Handler) registerMedia(r web.Router) {
	r.Echo.Pre(routeUploads)
	r.Post("/api"+uploadPath, h.addMedia)
	r.Get("/api/admin/media/list", h.listMedia)
	r.Get("/api/admin/media/:name", h.mediaEntry)
	r.Post("/api/admin/media/:name/del", h.deleteMedia)
}

// routeUploads answers an upload in JSON unless a page sent it. Its body is multipart either way, so
// the router's usual rule cannot tell. It also refuses an oversized one unread, by the limit of a file.
func routeUploads(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		if strings.TrimPrefix(r.URL.Path, "/api") != uploadPath || !strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEMultipartForm) {
			return next(c)
		}
		isFromPage := web.IsHTMX(c) || strings.Contains(r.Header.Get("Accept"), "text/html")
		if !isFromPage || r.Header.Get("Authorization") != "" {
			r.URL.Path = "/api" + uploadPath
		}
		if r.ContentLength > blog.MaxMediaBytes+multipartAllowance {
			return blog.ErrMediaTooLarge
		}
		return next(c)
	}
}

type mediaJSON struct {
	URL       string    `json:"url"`
	Width     int       `json:"width"`
	Height    int       `json:"height"`
	Type      string    `json:"type"`
	Title     string    `json:"title"`
	Name      string    `json:"name"`
	Size      int64     `json:"size"`
	Thumbnail string    `json:"thumbnail"` // empty unless it is an image
	Created   time.Time `json:"created"`
}

func shapeMedia(c echo.Context, file blog.Media) mediaJSON {
	base := web.Env(c).Base
	shaped := mediaJSON{
		URL: base.Link(file.Path()), Width: file.Width, Height: file.Height, Type: file.Type,
		Title: file.Title, Name: file.Name, Size: file.Size, Created: file.Created,
	}
	if file.IsImage() {
		shaped.Thumbnail = base.Link(file.ThumbnailPath())
	}
	return shaped
}

type mediaUseJSON struct {
	ID     int64       `json:"id"`
	Title  string      `json:"title"`
	Status blog.Status `json:"status"`
}

type mediaEntryJSON struct {
	mediaJSON
	Uses       []mediaUseJSON `json:"uses"`
	InSettings bool           `json:"inSettings"`
}

func shapeMediaEntry(c echo.Context, entry blog.MediaEntry) mediaEntryJSON {
	uses := make([]mediaUseJSON, len(entry.Articles))
	for i, article := range entry.Articles {
		uses[i] = mediaUseJSON{ID: article.ID, Title: ui.Title(web.Context(c), article), Status: article.Status}
	}
	return mediaEntryJSON{mediaJSON: shapeMedia(c, entry.Media), Uses: uses, InSettings: entry.InSettings}
}

func (h *Handler) addMedia(c echo.Context) error {
	file, err := web.ReceiveFile(c, h.Library)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeMedia(c, file))
}

func (h *Handler) listMedia(c echo.Context) error {
	params := web.ReadParams(c)
	filter, paging := params.MediaFilter(), params.Paging(adminPageSize)
	if err := params.Err(); err != nil {
		return err
	}
	page, err := h.Library.List(web.Context(c), filter, paging)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeList(page, func(entry blog.MediaEntry) mediaEntryJSON { return shapeMediaEntry(c, entry) }))
}

func (h *Handler) mediaEntry(c echo.Context) error {
	entry, err := h.Library.Entry(web.Context(c), c.Param("name"))
	if err != nil {
		return err
	}
	return web.JSON(c, shapeMediaEntry(c, entry))
}

func (h *Handler) deleteMedia(c echo.Context) error {
	if err := web.DeleteFile(c, h.Library); err != nil {
		return err
	}
	return web.JSON(c, nil)
}
