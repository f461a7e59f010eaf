package api

import (
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
)

type jobKindJSON struct {
	Kind    string `json:"kind"`
	Waiting int64  `json:"waiting"`
	Failed  int64  `json:"failed"`
}

type failedJobJSON struct {
	Kind     string    `json:"kind"`
	Job      string    `json:"job"`
	Attempts int       `json:"attempts"`
	Error    string    `json:"error"`
	FailedAt time.Time `json:"failedAt"`
}

func (h *Handler) listJobs(c echo.Context) error {
	counts, failures, err := h.Store.JobOverview(web.Context(c))
	if err != nil {
		return err
	}
	kinds, failed := []jobKindJSON{}, []failedJobJSON{}
	for _, count := range counts {
		kinds = append(kinds, jobKindJSON(count))
	}
	for _, job := range failures {
		failed = append(failed, failedJobJSON{job.Kind, job.ID, job.Attempts, job.Error, job.Due})
	}
	return web.JSON(c, echo.Map{"kinds": kinds, "failed": failed})
}

func (h *Handler) retryJob(c echo.Context) error {
	params := param.Read(c)
	if err := h.Store.RetryJob(web.Context(c), params.String("kind"), params.String("job"), h.Now()); err != nil {
		return err
	}
	return web.JSON(c, nil)
}

func (h *Handler) discardJob(c echo.Context) error {
	params := param.Read(c)
	if err := h.Store.DiscardJob(web.Context(c), params.String("kind"), params.String("job")); err != nil {
		return err
	}
	return web.JSON(c, nil)
}
