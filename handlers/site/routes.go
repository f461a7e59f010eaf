package site

import (
	"strings"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/readers"
	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/feed"
)

// Routes declares what readers and crawlers can reach.
func (h *Handler) Routes() []route.Route {
	const comment = "/article/:id/comment/:cid"
	routes := []route.Route{
		route.Get("/", blog.Visit, h.home).Shared(),
		route.Get("/page/:n", blog.Visit, h.home).Shared(),
		route.Get("/tags", blog.Visit, h.tagIndex).Shared().Costly(),
		route.Get("/archive", blog.Visit, h.archive).SharedBy("pageNo").Costly(),
		route.Get("/archive/:year", blog.Visit, h.archive).SharedBy("pageNo").Costly(),
		route.Get("/archive/:year/:month", blog.Visit, h.archive).SharedBy("pageNo").Costly(),
		route.Get("/search", blog.Visit, h.search).Public().Searching(),
		route.Get(blog.PodcastPath, blog.Visit, h.podcast).Shared().Costly().Yielding(),
		route.Get("/robots.txt", blog.Visit, robots).Shared(),
		route.Get("/sitemap.xml", blog.Visit, h.sitemap).SharedBy("part").Costly(),

		route.Get("/static/*", blog.Visit, serveAsset).Public().Loading(route.Nothing),
		route.Get("/static/themes/:theme/:version/*", blog.Visit, h.themeFile).Public().Loading(route.Nothing),
		route.Get("/media/:name", blog.Visit, h.serveFile).Public().Loading(route.Nothing),
		route.Get("/custom.css", blog.Visit, customStyle).Public().Loading(route.SettingsOnly),
		route.Get("/favicon.ico", blog.Visit, h.favicon).Public().Loading(route.SettingsOnly),

		route.Get("/preview/:id", blog.Visit, param.WithID(h.sharedDraft)),
		route.Get("/article/:id", blog.Visit, h.article).SharedBy("comments"),
		route.Get("/article/:id/social.png", blog.Visit, param.WithID(h.socialImage)).Shared().Costly().Yielding(),
		route.Get("/article/:id/personal", blog.Visit, param.WithID(h.personalParts)).Yielding(),
		route.Get("/article/:id/backlinks", blog.Visit, param.WithID(h.backlinks)).SharedBy("pageNo").Costly().Yielding(),
	}
	for _, part := range []route.Route{
		route.Post("/article/:id/like", blog.Participate, readers.RequireVisitCookie(h.likeArticle(true))),
		route.Post("/article/:id/unlike", blog.Participate, h.likeArticle(false)),
		route.Post("/article/:id/unlock", blog.Participate, param.WithID(h.unlock)),

		route.Get("/article/:id/comment/list", blog.Visit, param.WithID(h.listComments)).Public(),
		route.Post("/article/:id/comment/add", blog.Participate, readers.RequireVisitCookie(param.WithID(h.addComment))).
			Rescued(returnComment),
		route.Get(comment, blog.Visit, param.WithCommentID(h.permalink)),
		route.Post(comment+"/like", blog.Participate, readers.RequireVisitCookie(h.likeComment(true))),
		route.Post(comment+"/unlike", blog.Participate, h.likeComment(false)),
		route.Post(comment+"/del", blog.Participate, param.WithCommentID(h.deleteComment)),
		route.Post(comment+"/restore", blog.Participate, param.WithCommentID(h.restoreComment)),
		route.Get(comment+"/notify", blog.Visit, param.WithCommentID(h.showConfirmation)).Yielding(),
		route.Post(comment+"/notify", blog.Participate, param.WithCommentID(h.askForReplies)),
		route.Get(comment+"/reply", blog.Visit, param.WithCommentID(h.openReply)).Public(),
		route.Get(comment+"/edit", blog.Visit, param.WithCommentID(h.openEdit)),
		route.Post(comment+"/edit", blog.Participate, param.WithCommentID(h.editComment)).Rescued(returnComment),
	} {
		part.Handler = h.inArticlesLanguage(part.Handler)
		routes = append(routes, part)
	}
	for _, format := range feed.Formats {
		routes = append(routes, route.Get("/"+format.File, blog.Visit, h.feed(format)).Shared().Costly())
	}
	for _, folder := range listFolders {
		routes = append(routes, h.listRoutes(folder)...)
	}
	return routes
}

func (h *Handler) listRoutes(folder string) []route.Route {
	routes := []route.Route{
		route.Get(folder, blog.Visit, h.list).Shared(), route.Get(folder+"/page/:n", blog.Visit, h.list).Shared(),
	}
	for _, format := range feed.Formats {
		routes = append(routes, route.Get(folder+"/"+format.File, blog.Visit, h.feed(format)).Shared().Costly())
	}
	for i := range routes {
		routes[i].IsYielding = !strings.HasPrefix(folder, "/tag/")
	}
	return routes
}
