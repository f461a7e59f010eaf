package health

import (
	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
)

// Routes declares the probes and the author's page.
func (h *Handler) Routes() []route.Route {
	return []route.Route{
		route.Get("/healthz", blog.Visit, alive).Loading(route.Nothing),
		route.Get("/readyz", blog.Visit, h.ready).Loading(route.Nothing),
		route.Get("/admin/health", blog.Configure, h.show),
	}
}
