package admin

import "example.com/redink/handlers/web"

func (h *Handler) registerDashboard(web.Router) {}
