package site

import "example.com/redink/handlers/web"

func (h *Handler) registerAppearance(web.Router) {}
