package api

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/views/ui"
)

type listedJSON struct {
	articleJSON
	HasUnpublishedEdits bool `json:"hasWaitingEdits"`
}

func (h *Handler) sendListing(c echo.Context, list blog.Listing) error {
	liked, err := h.Store.LikedArticles(web.Context(c), web.Viewer(c).UserID, blog.IDsOf(list.Items...)...)
	if err != nil {
		return err
	}
	shaped := shapeList(list.Page, func(a blog.Article) listedJSON {
		return listedJSON{shapeArticle(c, a, a.Summary, liked[a.ID]), list.HasEdits[a.ID]}
	})
	return web.JSON(c, foundJSON[listedJSON]{shaped, list.CatchingUp})
}

type reportJSON struct {
	Done    []int64       `json:"done"`
	Skipped []skippedJSON `json:"skipped"`
	Undo    *bulkJSON     `json:"undo"`
}

type skippedJSON struct {
	ID     int64  `json:"id"`
	Reason string `json:"reason"`
}

type bulkJSON struct {
	Action    publish.Action `json:"action"`
	IDs       []int64        `json:"ids"`
	Tag       string         `json:"name,omitempty"`
	Republish []int64        `json:"republish,omitempty"`
}

func (h *Handler) actOnAll(c echo.Context) error {
	params := param.Read(c)
	bulk := ReadBulk(params)
	if err := params.Err(); err != nil {
		return err
	}
	report, err := h.Publish.ActOnAll(web.Context(c), bulk)
	if err != nil {
		return err
	}
	shaped := reportJSON{Done: blog.IDsOf(report.Done...), Skipped: []skippedJSON{}, Undo: (*bulkJSON)(report.Undo)}
	for _, skipped := range report.Skipped {
		shaped.Skipped = append(shaped.Skipped, skippedJSON{skipped.Article.ID, ui.Explain(web.Context(c), skipped.Reason)})
	}
	return web.JSON(c, shaped)
}

func (h *Handler) emptyTrash(c echo.Context) error {
	purged, err := h.Publish.EmptyTrash(web.Context(c), nil)
	if err != nil {
		return err
	}
	return web.JSON(c, changedJSON{purged})
}

// ReadBulk reads an action on several articles.
func ReadBulk(p *param.Values) publish.Bulk {
	return publish.Bulk{
		Action: publish.Action(p.String("action")), IDs: p.IDs("ids"), Tag: p.String("name"), Republish: p.IDs("republish"),
	}
}
