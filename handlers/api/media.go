package api

import "example.com/redink/handlers/web"

func (h *Handler) registerMedia(web.Router) {}
