package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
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
	err := h.Store.RetryJob(web.Context(c), params.String("kind"), params.String("job"), h.Now())
	return h.backToJobs(c, "jobs.retrying", err)
}

func (h *Handler) discardJob(c echo.Context) error {
	params := param.Read(c)
	return h.backToJobs(c, "jobs.discarded",
		h.Store.DiscardJob(web.Context(c), params.String("kind"), params.String("job")))
}

// backToJobs shows the list as it is now, also when another tab has dealt with the job.
func (h *Handler) backToJobs(c echo.Context, done string, err error) error {
	notice := ui.Notice{Text: localeOf(c).T(done)}
	if blog.IsKind(err, blog.Missing) {
		notice = ui.Notice{Text: ui.Explain(web.Context(c), blog.Explain(err)), IsError: true}
	} else if err != nil {
		return err
	}
	return h.Sessions.RedirectWithNotice(c, jobsPath, notice)
}
