package handlers

import (
	"maps"
	"net"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/admin"
	"example.com/redink/handlers/backups"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/importer"
)

// Request bodies are larger than the text in them: JSON can spend six bytes on one, and a form three.
const (
	readerBodyLimit = 1 << 20
	authorBodyLimit = 8 * blog.MaxBodyBytes
	uploadBodyLimit = 52 << 20 // two files, as the settings take
	importBodyLimit = importer.MaxBytes + 1<<20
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

// closeAdmin goes by the path, not the route, so that no admin route can be left open by mistake.
func closeAdmin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if isAdmin(c) && !web.Viewer(c).IsAuthor {
			return blog.ErrSignedOut
		}
		return next(c)
	}
}

func isAdmin(c echo.Context) bool { return web.IsUnder(c.Request().URL.Path, "/admin", "/api/admin") }

func bodyLimit(c echo.Context) int64 {
	path := c.Request().URL.Path
	isUpload := strings.HasPrefix(c.Request().Header.Get("Content-Type"), echo.MIMEMultipartForm)
	switch {
	// A restore's handler checks the set-up link before it reads the body.
	case isUpload && (path == admin.ImportPath || path == backups.RestorePath):
		return importBodyLimit
	case isUpload && isAdmin(c):
		return uploadBodyLimit
	case isAdmin(c):
		return authorBodyLimit
	}
	return readerBodyLimit
}

func limitBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, limit := c.Request(), bodyLimit(c)
		if r.ContentLength > limit {
			return &http.MaxBytesError{Limit: limit}
		}
		r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, limit)
		return next(c)
	}
}

// addressExtractor believes X-Forwarded-For only from the named proxies. Echo's default trusts every private range.
func addressExtractor(proxies []*net.IPNet) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	options := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		options = append(options, echo.TrustIPRange(proxy))
	}
	return echo.ExtractIPFromXFFHeader(options...)
}
