package handlers

import (
	"cmp"
	"maps"
	"net"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

// securityHeaders stands outside the router, so that redirects made before routing have them too.
func securityHeaders(base blog.BaseURL, next http.Handler) http.Handler {
	headers := http.Header{
		"Content-Security-Policy":    {web.ContentPolicy},
		"X-Content-Type-Options":     {"nosniff"},
		"X-Frame-Options":            {"DENY"},
		"Referrer-Policy":            {"strict-origin-when-cross-origin"},
		"Cross-Origin-Opener-Policy": {"same-origin"},
	}
	if base.IsSecure() {
		headers.Set("Strict-Transport-Security", "max-age=31536000")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		maps.Copy(w.Header(), headers)
		next.ServeHTTP(w, r)
	})
}

var errCrossSite = &blog.Error{Kind: blog.Forbidden, Message: "error.crossSite"}

func refuseCrossSite(base blog.BaseURL) (echo.MiddlewareFunc, error) {
	protection := http.NewCrossOriginProtection()
	// A proxy may change Host, with which Origin is otherwise compared.
	if err := protection.AddTrustedOrigin(base.Origin); err != nil {
		return nil, err
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if protection.Check(c.Request()) != nil {
				return errCrossSite
			}
			return next(c)
		}
	}, nil
}

var (
	errNeedsBrowser = &blog.Error{Kind: blog.Forbidden, Message: "security.notByToken"}
	errOutOfScope   = &blog.Error{Kind: blog.Forbidden, Message: "scope.tooNarrow"}
)

// authorize lets in only those who may do what the route needs.
func authorize(declared route.Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			switch viewer := web.Viewer(c); {
			case viewer.Can(declared.Needs):
				return next(c)
			case viewer.Role == blog.Reader:
				return blog.ErrSignedOut
			case viewer.Role == blog.Author:
				return blog.ErrForbidden
			case declared.Needs == blog.ManageAccount:
				return errNeedsBrowser
			}
			return errOutOfScope
		}
	}
}

func limitBody(declared route.Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r, limit := c.Request(), cmp.Or(declared.MaxBody, route.SmallBody)
			var refusal error
			if declared.MaxUpload != 0 && web.PostsUpload(r) {
				limit, refusal = declared.MaxUpload, declared.TooLarge
			}
			if r.ContentLength > limit {
				return cmp.Or[error](refusal, &http.MaxBytesError{Limit: limit})
			}
			r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, limit)
			return next(c)
		}
	}
}

// ipExtractor believes X-Forwarded-For only from the named proxies. Echo's default trusts every private range.
func ipExtractor(proxies []*net.IPNet) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	options := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		options = append(options, echo.TrustIPRange(proxy))
	}
	return echo.ExtractIPFromXFFHeader(options...)
}
