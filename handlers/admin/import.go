package admin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/i18n"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/internal/transfer/source"
	view "example.com/redink/views/admin"
)

// ImportPath takes uploads far larger than any other route does.
const ImportPath = "/admin/import"

func (h *Handler) registerImport(r web.Router) {
	r.Get(ImportPath, h.showImport)
	r.Post(ImportPath, h.startImport)
	r.Get(ImportPath+"/report", h.importReport)
}

// importJob is this instance's one import: that which is running, or else the last.
type importJob struct {
	mutex  sync.Mutex
	status importStatus
}

type importStatus struct {
	view.ImportProgress
	report  *importer.Report
	failure error
}

func (j *importJob) update(change func(*importStatus)) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	change(&j.status)
}

func (j *importJob) read() (status importStatus) {
	j.update(func(s *importStatus) { status = *s })
	return status
}

func (j *importJob) claim() (isFree bool) {
	j.update(func(s *importStatus) {
		if isFree = !s.IsRunning; isFree {
			*s = importStatus{ImportProgress: view.ImportProgress{IsRunning: true}}
		}
	})
	return isFree
}

func (j *importJob) end(report *importer.Report, failure error) {
	j.update(func(s *importStatus) { s.IsRunning, s.report, s.failure = false, report, failure })
}

func localeOf(c echo.Context) *i18n.Locale { return i18n.For(web.Env(c).Settings.Language) }

func (h *Handler) showImport(c echo.Context) error {
	status, locale := h.importing.read(), localeOf(c)
	page := view.Import{ImportProgress: status.ImportProgress, MaxBytes: importer.MaxBytes, Report: describeImport(status.report, locale)}
	if problem, isBroken := errors.AsType[*source.Problem](status.failure); isBroken {
		page.Failure = problem.In(locale)
	} else if status.failure != nil {
		known := blog.Explain(status.failure)
		page.Failure = locale.T(known.Message, known.Args...)
	}
	return web.Show(c, http.StatusOK, view.ImportPage(page), view.ImportState(page))
}

func (h *Handler) importReport(c echo.Context) error {
	report := h.importing.read().report
	if report == nil {
		return blog.ErrMissing
	}
	return web.Send(c, http.StatusOK, echo.MIMETextPlainCharsetUTF8, []byte(report.Text(localeOf(c))))
}

// startImport answers once the file is on disk. The import goes on whether or not the browser stays.
func (h *Handler) startImport(c echo.Context) error {
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return errNoImportFile
	}
	if !h.importing.claim() {
		return blog.Refusal("import.busy")
	}
	upload, err := receiveImport(c, parts)
	if err != nil {
		h.importing.end(nil, err)
		return web.Redirect(c, ImportPath)
	}
	h.importing.update(func(s *importStatus) { s.File = filepath.Base(upload.path) })
	options := importer.Options{DryRun: upload.dryRun, Base: web.Env(c).Base, Progress: func(done, total int) {
		h.importing.update(func(s *importStatus) { s.Done, s.Total = done, total })
	}}
	if upload.fetchMedia {
		options.Fetch = importer.NewFetcher(importer.IsPublic)
	}
	go h.runImport(context.WithoutCancel(web.Context(c)), upload.path, options)
	return web.Redirect(c, ImportPath)
}

func (h *Handler) runImport(ctx context.Context, path string, options importer.Options) {
	var report *importer.Report
	var err error
	defer func() {
		// No middleware stands above this, and a stranger's file must not stop the blog.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil {
			slog.WarnContext(ctx, "import stopped", "error", err)
		}
		_ = os.RemoveAll(filepath.Dir(path)) // the system clears its temporary files too
		h.importing.end(report, err)
	}()
	service := importer.Service{Store: h.Store, Publish: h.Publish, Library: h.Library, Now: h.Now}
	report, err = service.Import(ctx, path, options)
}
