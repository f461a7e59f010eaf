package api

import "example.com/redink/handlers/web"

func (h *Handler) registerSettings(web.Router) {}
