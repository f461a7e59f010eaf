package admin

import "example.com/redink/handlers/web"

func (h *Handler) registerSettings(web.Router) {}
