package health

import (
	"sync/atomic"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
)

// Requests counts replies by the first digit of their status.
type Requests [6]atomic.Int64

// Count adds one reply.
func (r *Requests) Count(status int) { r[min(status/100, len(r)-1)].Add(1) }

// Middleware counts the router's replies. The page cache counts its own, so its renders are left out.
func (r *Requests) Middleware(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := next(c); err != nil {
			c.Error(err)
		}
		if web.SharedOf(c) == nil {
			r.Count(c.Response().Status)
		}
		return nil
	}
}
