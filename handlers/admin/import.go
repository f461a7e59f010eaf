package admin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/backups"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/route"
	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/internal/transfer/source"
	view "example.com/redink/views/admin"
)

const importPath = "/admin/import"

func (h *Handler) importRoutes() []route.Route {
	return []route.Route{
		route.Get(importPath, blog.Configure, h.showImport),
		route.Post(importPath, blog.Configure, h.uploadImport).Upload(backups.UploadLimit, nil),
		route.Post(importPath+"/confirm", blog.Configure, h.confirmImport),
		route.Post(importPath+"/restore", blog.ManageAccount, h.restoreUpload),
		route.Post(importPath+"/cancel", blog.Configure, h.cancelImport),
		route.Get(importPath+"/report", blog.Configure, h.importReport),
	}
}

func localeOf(c echo.Context) *i18n.Locale { return i18n.For(web.Env(c).Settings.Language) }

func (h *Handler) showImport(c echo.Context) error {
	status, locale := h.importing.read(), localeOf(c)
	page := view.Import{
		ImportProgress: status.ImportProgress, MaxBytes: importer.MaxBytes, Report: describeImport(status.report, locale),
	}
	if problem, isBroken := errors.AsType[*source.Problem](status.failure); isBroken {
		page.Failure = problem.In(locale)
	} else if status.failure != nil {
		known := blog.Explain(status.failure)
		page.Failure = locale.T(known.Message, known.Args...)
	}
	if status.waiting != nil {
		page.UploadID = status.waiting.id
	}
	if status.waiting != nil && status.waiting.backup != nil {
		found := status.waiting.backup
		isEmpty, err := h.Store.IsEmpty(web.Context(c))
		if err != nil {
			return err
		}
		device, _ := h.Sessions.Device(c) // a token has none, and may not restore
		page.Backup = &view.UploadedBackup{
			Made: found.Created, Articles: found.Articles, Comments: found.Comments, Media: found.Media,
			IsBlogEmpty: isEmpty, IsProven: device.IsProven,
		}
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

// uploadImport answers once the file is on disk. The page asks for a review; a program that does not is not held up.
func (h *Handler) uploadImport(c echo.Context) error {
	if !web.PostsUpload(c.Request()) {
		return uploads.ErrNoUpload
	}
	if err := h.importing.claim(); err != nil {
		return err
	}
	upload, err := uploads.ReceiveUpload(c, h.UploadDir, "review", "dryRun", "drafts", "publishAnyway", "fetchMedia")
	if err != nil {
		h.importing.end(nil, err)
		return web.Redirect(c, importPath)
	}
	return h.startImport(c, upload)
}

func (h *Handler) confirmImport(c echo.Context) error {
	params := param.Read(c)
	id, drafts := params.String("upload"), param.Or(params.Bool("drafts"), false)
	if err := params.Err(); err != nil {
		return err
	}
	upload, err := h.importing.take(id)
	if err != nil {
		return err
	}
	// The review has shown any warning.
	upload.Switches = map[string]bool{"drafts": drafts, "publishAnyway": true,
		"fetchMedia": upload.Switches["fetchMedia"]}
	return h.startImport(c, upload)
}

func (h *Handler) cancelImport(c echo.Context) error {
	h.importing.drop(param.Read(c).String("upload"), nil)
	return web.Redirect(c, importPath)
}

// restoreUpload replaces the account, so it asks for what any change of the account does.
func (h *Handler) restoreUpload(c echo.Context) error {
	device, err := h.Sessions.Device(c)
	if err != nil {
		return err
	} else if !device.IsProven {
		return &blog.Error{Kind: blog.Forbidden, Message: "security.unproven"}
	}
	upload, err := h.importing.take(param.Read(c).String("upload"))
	if err != nil {
		return err
	}
	defer upload.Discard()
	defer h.importing.end(nil, nil)
	return backups.Restore(c, backup.Blog{Store: h.Store, MediaDir: h.Library.Dir}, upload.Path)
}

// startImport leaves the import to go on, whether or not the browser stays.
func (h *Handler) startImport(c echo.Context, upload uploads.Upload) error {
	asked := upload.Switches
	h.importing.update(func(s *importStatus) { s.File, s.IsReview = filepath.Base(upload.Path), asked["review"] })
	options := importer.Options{
		DryRun: asked["dryRun"] || asked["review"], Drafts: asked["drafts"], PublishAnyway: asked["publishAnyway"],
		Base: web.Env(c).Base,
		Progress: func(done, total int) {
			h.importing.update(func(s *importStatus) { s.Done, s.Total = done, total })
		},
	}
	if asked["fetchMedia"] {
		options.Fetch = importer.NewFetcher(importer.IsPublic)
	}
	go h.runImport(context.WithoutCancel(web.Context(c)), upload, options)
	return web.Redirect(c, importPath)
}

func (h *Handler) runImport(ctx context.Context, upload uploads.Upload, options importer.Options) {
	var report *importer.Report
	var err error
	waiting := waitingUpload{Upload: upload}
	defer func() {
		// No middleware stands above this, and a stranger's file must not stop the blog.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil {
			slog.WarnContext(ctx, "import stopped", "error", err)
		} else if waiting.backup != nil || upload.Switches["review"] {
			h.importing.hold(report, waiting)
			return
		}
		upload.Discard()
		h.importing.end(report, err)
	}()
	service := importer.Service{Store: h.Store, Publish: h.Publish, Library: h.Library, Now: h.Now}
	if report, err = service.Import(ctx, upload.Path, options); errors.Is(err, importer.ErrBackup) {
		var archive *backup.Archive
		if archive, err = backups.Open(ctx, upload.Path); err == nil {
			waiting.backup, err = &archive.Manifest, archive.Close()
		}
	}
}
