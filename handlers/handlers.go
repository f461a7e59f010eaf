// Package handlers is the blog's HTTP interface: it puts the routes of each audience behind the common middleware.
package handlers

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/account"
	"example.com/redink/handlers/admin"
	"example.com/redink/handlers/api"
	"example.com/redink/handlers/backups"
	"example.com/redink/handlers/health"
	"example.com/redink/handlers/mailing"
	"example.com/redink/handlers/site"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/audience/notify"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/content/search"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/static"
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
	Backups        *backup.Keeper
	UploadDir      string // where an uploaded import or backup waits
	Notify         *notify.Service
	Health         func(context.Context) blog.Health
	CountRead      func(articleID int64, referer string)
}

// Route is a method and a path pattern that the blog answers.
type Route struct{ Method, Path string }

// Server answers the blog's requests.
type Server struct {
	http.Handler
	// Routes lets tests hold every route to the rules that all share.
	Routes   []Route
	Requests health.Requests
}

// New builds the server.
func New(cfg Config) (*Server, error) {
	crossSite, err := refuseCrossSite(cfg.Base)
	if err != nil {
		return nil, err
	}
	sessions := web.NewSessions(cfg.Store, cfg.Base, cfg.Now)
	sessions.CanMail = cfg.Notify.IsOn()

	server := &Server{}
	e := echo.New()
	e.IPExtractor = addressExtractor(cfg.TrustedProxies)
	e.HTTPErrorHandler = web.ErrorHandler(cfg.Log, cfg.Base, cfg.Store)
	router := web.Router{Echo: e, Rescues: map[string]web.Rescue{}}
	e.Use(web.KeepPrivate, server.Requests.Middleware, noteWrites(cfg.Cache))
	e.Use(logRequests(cfg.Log), recoverPanics, crossSite, rescueForms(router), sessions.Identify, closeAdmin, limitBody, web.CheckBody)
	e.Use(shareProcessors())

	router.Get("/static/*", serveAsset)
	(&health.Handler{Store: cfg.Store, Examine: cfg.Health}).Register(router)

	readers := &web.Readers{Store: cfg.Store, Auth: cfg.Auth, Comments: cfg.Comments, Sessions: sessions, CountRead: cfg.CountRead}
	searches := &finder.Service{Store: cfg.Store, Index: cfg.Index}
	pages := &site.Handler{Store: cfg.Store, Cache: cfg.Cache, Publish: cfg.Publish, Comments: cfg.Comments, Library: cfg.Library, Readers: readers, Finder: searches}
	pages.Register(router)
	e.Use(pages.Fallback)
	(&account.Handler{Store: cfg.Store, Auth: cfg.Auth, Publish: cfg.Publish, Sessions: sessions}).Register(router)
	(&admin.Handler{
		Store: cfg.Store, Comments: cfg.Comments, Publish: cfg.Publish, Library: cfg.Library, Finder: searches,
		Sessions: sessions, Now: cfg.Now, UploadDir: cfg.UploadDir,
	}).Register(router)
	(&mailing.Handler{Store: cfg.Store, Auth: cfg.Auth, Notify: cfg.Notify, Sessions: sessions}).Register(router)
	(&backups.Handler{
		Keeper: cfg.Backups, Store: cfg.Store, Auth: cfg.Auth, Sessions: sessions, UploadDir: cfg.UploadDir,
	}).Register(router)
	(&api.Handler{
		Store: cfg.Store, Publish: cfg.Publish, Comments: cfg.Comments, Library: cfg.Library, Readers: readers, Finder: searches, Now: cfg.Now,
	}).Register(router)

	for _, route := range e.Routes() {
		server.Routes = append(server.Routes, Route{Method: route.Method, Path: route.Path})
	}
	server.Handler = securityHeaders(cfg.Base, rewritePaths(cfg.Base, &pageCache{cache: cfg.Cache, readers: readers, requests: &server.Requests, next: e}))
	return server, nil
}

func serveAsset(c echo.Context) error {
	if !static.Serve(c.Response(), c.Request(), func(encoding string) bool { return web.Accepts(c.Request(), encoding) }) {
		return blog.ErrMissing
	}
	return nil
}
