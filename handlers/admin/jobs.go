package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

const jobsPath = "/admin/job/list"

func (h *Handler) listJobs(c echo.Context) error {
	counts, failed, err := h.Store.JobOverview(web.Context(c))
	if err != nil {
		return err
	}
	page := view.Jobs{Counts: counts, Failed: failed, RunsHere: h.Queue.Knows}
	return web.Render(c, http.StatusOK, view.JobsPage(page, h.Sessions.TakeNotice(c)))
}

func (h *Handler) retryJob(c echo.Context) error {
	params := param.Read(c)
	if err := h.Store.RetryJob(web.Context(c), params.String("kind"), params.String("job"), h.Now()); err != nil {
		return err
	}
	return h.Sessions.RedirectWithNotice(c, jobsPath, ui.Notice{Text: localeOf(c).T("jobs.retrying")})
}

func (h *Handler) discardJob(c echo.Context) error {
	params := param.Read(c)
	if err := h.Store.DiscardJob(web.Context(c), params.String("kind"), params.String("job")); err != nil {
		return err
	}
	return h.Sessions.RedirectWithNotice(c, jobsPath, ui.Notice{Text: localeOf(c).T("jobs.discarded")})
}
