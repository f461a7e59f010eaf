// Package handlers is the blog's HTTP interface: it puts the routes of each audience behind the common middleware.
package handlers

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/health"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/readers"
	"example.com/redink/handlers/route"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/site"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/audience/newsletter"
	"example.com/redink/internal/audience/notify"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/appearance"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/content/search"
	"example.com/redink/internal/content/social"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/store"
)

// Config is what the handlers work with.
type Config struct {
	Base           blog.BaseURL
	TrustedProxies []*net.IPNet
	Log            *slog.Logger
	Now            func() time.Time
	Store          *store.Store
	Cache          *cache.Cache
	Index          *search.Index
	Auth           *auth.Service
	Publish        *publish.Service
	Comments       *comment.Service
	Library        *library.Service
	Appearance     *appearance.Service
	Painter        *social.Painter
	Backups        *backup.Keeper
	Imports        *importer.Runner
	Queue          *jobs.Queue
	UploadDir      string // where a backup that is uploaded at set-up waits
	Notify         *notify.Service
	Newsletter     *newsletter.Service
	Health         func(context.Context) blog.Health
	CountRead      func(articleID int64, referer string)
}

// Server answers the blog's requests.
type Server struct {
	http.Handler
	// Routes is the table, in a fixed order, so that tests can hold every route to the rules that all share.
	Routes   []route.Route
	Requests health.Requests
}

// New builds the server.
func New(cfg Config) (*Server, error) {
	crossSite, err := refuseCrossSite(cfg.Base)
	if err != nil {
		return nil, err
	}
	sessions := session.NewManager(cfg.Store, cfg.Base, cfg.Now)
	sessions.CanMail, sessions.LookOf = cfg.Notify.IsOn, cfg.Appearance.Look

	pages := &site.Handler{
		Store: cfg.Store, Cache: cfg.Cache, Publish: cfg.Publish, Comments: cfg.Comments, Library: cfg.Library,
		Appearance: cfg.Appearance, Painter: cfg.Painter,
		Finder: &finder.Service{Store: cfg.Store, Index: cfg.Index},
		Readers: &readers.Service{
			Store: cfg.Store, Auth: cfg.Auth, Comments: cfg.Comments, Sessions: sessions, CountRead: cfg.CountRead,
		},
	}
	e, server := echo.New(), &Server{}
	e.IPExtractor = ipExtractor(cfg.TrustedProxies)
	e.HTTPErrorHandler = errorHandler(cfg)
	shared, lanes := &pageCache{cache: cfg.Cache, requests: &server.Requests, router: e}, newLanes()
	server.Routes = table(cfg, sessions, pages, shared)
	mount(e, server.Routes, func(r route.Route) echo.HandlerFunc {
		handler := r.Handler
		for _, middleware := range slices.Backward([]echo.MiddlewareFunc{
			shared.answer(r), session.MarkScripts(r), web.KeepPrivate(r),
			server.Requests.Middleware, noteWrites(cfg.Cache), logRequests(cfg.Log), recoverPanics,
			crossSite, rescueForms(r), sessions.Identify(r.Loads), authorize(r), limitBody(r), param.CheckBody,
			lanes.enter(r), pages.Fallback(r),
		}) {
			handler = middleware(handler)
		}
		return handler
	})
	server.Handler = securityHeaders(cfg.Base, rewritePaths(cfg.Base, e))
	return server, nil
}
