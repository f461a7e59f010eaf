package handlers

import (
	"context"
	"errors"
	"net/http"
	"path"
	"runtime"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/feed"
	"example.com/redink/internal/platform/lane"
)

const (
	longestQueue = 512
	longestWait  = 5 * time.Second
	longestWork  = 10 * time.Second
)

var errBusy = &blog.Error{Kind: blog.Throttled, Message: "error.busy", RetryAfter: longestWait}

// shareProcessors bounds the reads that the public can have under way. Cached pages never come here, so they
// find a processor free however much else is asked for. Writes are bounded by their rate limits.
func shareProcessors() echo.MiddlewareFunc {
	processors := runtime.GOMAXPROCS(0)
	costly := lane.New(max(1, processors/2), longestQueue, longestWait)
	ordinary := lane.New(2*processors, longestQueue, longestWait) // these spend half their time waiting for Redis
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			isFileOrProbe := web.Env(c) == nil
			switch {
			case isFileOrProbe || web.Viewer(c).IsAuthor || c.Request().Method == http.MethodPost:
				return next(c)
			case isCostly(c.Path()):
				return inLane(c, costly, next)
			}
			return inLane(c, ordinary, next)
		}
	}
}

// isCostly names the routes whose work grows with the whole blog.
func isCostly(route string) bool {
	isFeed := slices.ContainsFunc(feed.Formats, func(format feed.Format) bool { return format.File == path.Base(route) })
	return isFeed || web.IsUnder(route, "/search", "/api/search", "/sitemap.xml", "/archive", "/tags")
}

func inLane(c echo.Context, l *lane.Lane, next echo.HandlerFunc) error {
	leave, isIn := l.Enter(web.Context(c))
	if !isIn {
		return errBusy
	}
	defer leave()
	c.Response().Before(leave) // a client that reads slowly must not keep its place
	ctx, cancel := context.WithTimeout(web.Context(c), longestWork)
	defer cancel()
	c.SetRequest(c.Request().WithContext(ctx))
	err := next(c)
	c.SetRequest(c.Request().WithContext(context.WithoutCancel(web.Context(c)))) // an error's page is yet to render
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errBusy
	}
	return err
}
