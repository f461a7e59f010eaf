package api

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/library"
	"example.com/redink/views/ui"
)

// UploadPath takes a file for the library.
const UploadPath = "/admin/media/add"

// IsProgramsUpload reports whether an upload is to be answered in JSON, as any is that no page sent.
// Its body is multipart either way, so the router's usual rule cannot tell.
func IsProgramsUpload(r *http.Request) bool {
	isFromPage := r.Header.Get("HX-Request") != "" || strings.Contains(r.Header.Get("Accept"), "text/html")
	return r.URL.Path == UploadPath && web.PostsUpload(r) && (!isFromPage || r.Header.Get("Authorization") != "")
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
	Alt       string    `json:"alt"`
	Duration  int       `json:"duration"` // in seconds; 0 unless it is a sound recording
}

func shapeMedia(c echo.Context, file blog.Media) mediaJSON {
	base := web.Env(c).Base
	shaped := mediaJSON{
		URL: base.Link(file.Path()), Width: file.Width, Height: file.Height, Type: file.Type,
		Title: file.Title, Name: file.Name, Size: file.Size, Created: file.Created, Alt: file.Alt, Duration: file.Seconds,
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
	file, err := uploads.ReceiveFile(c, h.Library)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeMedia(c, file))
}

func (h *Handler) fetchMedia(c echo.Context) error {
	params := param.Read(c)
	address := params.String("url")
	if err := params.Err(); err != nil {
		return err
	}
	file, err := h.Library.Fetch(web.Context(c), address)
	if err != nil {
		return err
	}
	return web.JSON(c, shapeMedia(c, file))
}

func (h *Handler) listMedia(c echo.Context) error {
	params := param.Read(c)
	filter, paging := ReadMediaFilter(params), params.Paging(adminPageSize)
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

func (h *Handler) editMedia(c echo.Context) error {
	if err := EditFile(c, h.Library); err != nil {
		return err
	}
	return h.mediaEntry(c)
}

// EditFile changes the alt text of the file that the route names, if one is given.
func EditFile(c echo.Context, in *library.Service) error {
	params := param.Read(c)
	alt := params.Text("alt")
	if err := params.Err(); err != nil || alt == nil {
		return err
	}
	return in.SetAlt(web.Context(c), c.Param("name"), *alt)
}

func (h *Handler) deleteMedia(c echo.Context) error {
	if err := DeleteFile(c, h.Library); err != nil {
		return err
	}
	return web.JSON(c, nil)
}

// ReadMediaFilter reads q, kind and unused.
func ReadMediaFilter(p *param.Values) blog.MediaFilter {
	query, err := blog.OptionalLine("q", p.String("q"), blog.MaxQuery)
	filter := blog.MediaFilter{Query: query, Kind: p.Literal("kind"), Unused: param.Or(p.Bool("unused"), false)}
	if err != nil {
		p.Fail(err)
	}
	if filter.Kind != "" && !slices.Contains(blog.MediaKinds, filter.Kind) {
		p.Fail(blog.InvalidField("kind", "media.notKind"))
	}
	return filter
}

// DeleteFile deletes the file that the route names. Unless force is given, it refuses one in use and names the places.
func DeleteFile(c echo.Context, from *library.Service) error {
	params := param.Read(c)
	force, seen := param.Or(params.Bool("force"), false), params.String("seen")
	if err := params.Err(); err != nil {
		return err
	}
	err := from.Delete(web.Context(c), c.Param("name"), force, seen)
	if used, ok := errors.AsType[*library.InUseError](err); ok {
		return blog.Refusal("media.inUse", "Places", ui.DescribeUses(web.Context(c), used.Entry))
	}
	return err
}
