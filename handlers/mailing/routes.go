package mailing

import (
	"example.com/redink/handlers/route"
	"example.com/redink/internal/audience/notify"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/mailing"
)

// Routes declares the author's view of the mail, and the pages that mailed links open.
func (h *Handler) Routes() []route.Route {
	return []route.Route{
		route.Get(queuePath, blog.Configure, h.showQueue),
		route.Get("/api"+queuePath+"/server", blog.Configure, h.showServer),
		route.Post(queuePath+"/server", blog.ManageAccount, h.setServer),
		route.Post(queuePath+"/test", blog.Configure, h.sendTest),
		route.Post(queuePath+"/retry", blog.Configure, h.retry),
		route.Post(queuePath+"/discard", blog.Configure, h.discard),

		route.Get(string(notify.Confirm), blog.Visit, h.offer(notify.Confirm, view.Confirming)),
		route.Post(string(notify.Confirm), blog.Participate, h.choose(notify.Confirm, view.Confirming)),
		route.Get(string(notify.Unsubscribe), blog.Visit, h.offer(notify.Unsubscribe, view.Unsubscribing)),
		route.Post(string(notify.Unsubscribe), blog.Participate, h.choose(notify.Unsubscribe, view.Unsubscribing)),

		route.Get("/password/reset", blog.Visit, h.showAsk),
		route.Post("/password/reset", blog.Participate, h.ask),
		route.Get("/password/new", blog.Visit, h.showNewPassword),
		route.Post("/password/new", blog.Participate, h.setPassword),
	}
}
