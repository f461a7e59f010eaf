package handlers

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/lane"
)

const (
	longestQueue = 512
	longestWait  = 5 * time.Second
	longestWork  = 10 * time.Second
)

var errBusy = &blog.Error{Kind: blog.Throttled, Message: "error.busy", RetryAfter: longestWait}

// lanes bound the reads that the public can have under way. Cached pages never come here, so they
// find a processor free however much else is asked for. Writes are bounded by their rate limits.
type lanes map[route.Lane]*lane.Lane

func newLanes() lanes {
	processors := runtime.GOMAXPROCS(0)
	return lanes{
		route.CostlyLane:   lane.New(max(1, processors/2), longestQueue, longestWait),
		route.SearchLane:   lane.New(processors, longestQueue, longestWait),   // the finder bounds their costly part
		route.OrdinaryLane: lane.New(2*processors, longestQueue, longestWait), // these spend half their time on Redis
	}
}

func (l lanes) enter(declared route.Route) echo.MiddlewareFunc {
	chosen := l[declared.Lane]
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if declared.Loads == route.Nothing || web.Viewer(c).Can(blog.ViewAdmin) || !web.IsRead(c.Request()) {
				return next(c)
			}
			return inLane(c, chosen, next)
		}
	}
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
