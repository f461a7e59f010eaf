package site

import "example.com/redink/handlers/web"

func (h *Handler) registerTags(web.Router) {}
