package api

import (
	"maps"
	"slices"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/route"
	"example.com/redink/handlers/uploads"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
)

// Routes declares the API.
func (h *Handler) Routes() []route.Route {
	return slices.Concat(h.readerRoutes(), h.articleRoutes(), h.moderationRoutes(), h.blogRoutes())
}

func (h *Handler) readerRoutes() []route.Route {
	const comment = "/api/article/:id/comment/:cid"
	return []route.Route{
		route.Get("/api/search", blog.Visit, h.search).Public().Searching(),
		route.Get("/api/article/list", blog.Visit, h.listPublic).Public(),
		route.Get("/api/article/:id", blog.Visit, h.article).Public(),
		route.Post("/api/article/:id/like", blog.Participate, h.likeArticle(true)),
		route.Post("/api/article/:id/unlike", blog.Participate, h.likeArticle(false)),
		route.Post("/api/article/:id/unlock", blog.Participate, param.WithID(h.unlock)),
		route.Get("/api/article/:id/comment/list", blog.Visit, param.WithID(h.listComments)).Public(),
		route.Post("/api/article/:id/comment/add", blog.Participate, param.WithID(h.addComment)),
		route.Post(comment+"/like", blog.Participate, h.likeComment(true)),
		route.Post(comment+"/unlike", blog.Participate, h.likeComment(false)),
		route.Post(comment+"/del", blog.Participate, param.WithCommentID(h.deleteOwnComment)),
		route.Post(comment+"/edit", blog.Participate, param.WithCommentID(h.editComment)),
		route.Post(comment+"/notify", blog.Participate, param.WithCommentID(h.askForReplies)),
		route.Post(comment+"/restore", blog.Participate, param.WithCommentID(h.restoreComment)),
	}
}

func (h *Handler) articleRoutes() []route.Route {
	const article = "/api/admin/article/:id"
	routes := []route.Route{
		route.Get("/api/admin/article/list", blog.ViewAdmin, h.listAll),
		route.Post("/api/admin/article/add", blog.Write, h.add),
		route.Post("/api/admin/article/bulk", blog.Write, h.actOnAll),
		route.Post("/api/admin/article/emptyTrash", blog.Write, h.emptyTrash),
		route.Post("/api/admin/article/render", blog.ViewAdmin, h.render),
		route.Post("/api/admin/article/check", blog.ViewAdmin, h.check),
		route.Get("/api/admin/folder/list", blog.ViewAdmin, h.listTracked),
		route.Post("/api/admin/folder/save", blog.Write, h.savePushed),
		route.Get(article, blog.ViewAdmin, param.WithID(h.document)),
		route.Post(article+"/edit", blog.Write, param.WithID(h.edit)),
		route.Post(article+"/purge", blog.Write, param.WithID(h.purge)),
		route.Get(article+"/draft", blog.ViewAdmin, param.WithID(h.editedArticle)),
		route.Post(article+"/autosave", blog.Write, param.WithID(h.autosave)),
		route.Post(article+"/discard", blog.Write, param.WithID(h.discard)),
		route.Post(article+"/share", blog.Write, param.WithID(h.share)),
		route.Post(article+"/unshare", blog.Write, param.WithID(h.unshare)),
		route.Get(article+"/backlinks", blog.ViewAdmin, param.WithID(h.listDependants)),
		route.Get(article+"/translations", blog.ViewAdmin, param.WithID(h.listTranslations)),
		route.Post(article+"/translate", blog.Write, param.WithID(h.translate)),
		route.Post(article+"/translated", blog.Write, param.WithID(h.markTranslated)),
		route.Get(article+"/revision/list", blog.ViewAdmin, param.WithID(h.listRevisions)),
		route.Get(article+"/revision/:rid", blog.ViewAdmin, param.WithID(h.revision)),
		route.Post(article+"/revision/add", blog.Write, param.WithID(h.addRevision)),
		route.Post(article+"/revision/:rid/restore", blog.Write, param.WithID(h.restoreRevision)),
	}
	for _, action := range publish.Actions {
		routes = append(routes, route.Post(article+"/"+string(action), blog.Write, h.act(action)))
	}
	for i := range routes { // a program may send back a whole article to any of them
		routes[i] = routes[i].Body(route.LongText)
	}
	return routes
}

func (h *Handler) moderationRoutes() []route.Route {
	routes := []route.Route{
		route.Get("/api/admin/comment/list", blog.ViewAdmin, h.listQueue),
		route.Post("/api/admin/comment/bulk", blog.Moderate, h.moderateAll),
		route.Post("/api/admin/comment/undo", blog.Moderate, h.undoModeration),
		route.Post("/api/admin/comment/:id/reply", blog.Moderate, param.WithID(h.replyToComment)),
		route.Post("/api/admin/comment/:id/unblock", blog.Configure, param.WithID(h.unblock)),
		route.Get("/api/admin/comment/rules", blog.Configure, h.commentRules),
		route.Post("/api/admin/comment/rules", blog.Configure, h.saveCommentRules).Body(route.LongText),
	}
	for _, action := range slices.Sorted(maps.Keys(comment.Actions)) {
		routes = append(routes, route.Post("/api/admin/comment/:id/"+string(action), blog.Moderate, h.moderate(action)))
	}
	return routes
}

func (h *Handler) blogRoutes() []route.Route {
	return []route.Route{
		route.Get(OpenAPIPath, blog.Visit, describe).Public(),

		route.Get("/api/admin", blog.ViewAdmin, h.dashboard),
		route.Get("/api/admin/dashboard", blog.ViewAdmin, h.dashboard),

		route.Get("/api/admin/tag/list", blog.ViewAdmin, h.listTags),
		route.Post("/api/admin/tag/:slug/rename", blog.Write, h.renameTag),
		route.Post("/api/admin/tag/:slug/del", blog.Write, h.deleteTag),

		route.Get("/api/admin/series/list", blog.ViewAdmin, h.listSeries),
		route.Get("/api/admin/series/:slug", blog.ViewAdmin, h.series),
		route.Post("/api/admin/series/:slug/rename", blog.Write, h.renameSeries),
		route.Post("/api/admin/series/:slug/reorder", blog.Write, h.reorderSeries).Body(route.LongText),
		route.Post("/api/admin/series/:slug/remove", blog.Write, h.takeOutOfSeries),

		route.Get("/api/admin/link/dead", blog.ViewAdmin, h.listDeadLinks),

		uploads.ForLibrary(route.Post("/api"+UploadPath, blog.Write, h.addMedia), h.Library),
		route.Post("/api/admin/media/fetch", blog.Write, h.fetchMedia),
		route.Get("/api/admin/media/list", blog.ViewAdmin, h.listMedia),
		route.Get("/api/admin/media/:name", blog.ViewAdmin, h.mediaEntry),
		route.Post("/api/admin/media/:name/edit", blog.Write, h.editMedia),
		route.Post("/api/admin/media/:name/del", blog.Write, h.deleteMedia),

		route.Get("/api/admin/job/list", blog.Configure, h.listJobs),
		route.Post("/api/admin/job/retry", blog.Configure, h.retryJob),
		route.Post("/api/admin/job/discard", blog.Configure, h.discardJob),

		route.Get("/api/admin/theme/list", blog.Configure, h.listThemes),
		uploads.ForTheme(route.Post("/api/admin/theme/install", blog.Configure, h.installTheme)),
		route.Post("/api/admin/theme/:theme/del", blog.Configure, h.removeTheme),

		route.Get("/api/admin/settings", blog.Configure, h.settings),
		route.Post("/api/admin/settings", blog.Configure, h.editSettings).Body(route.LongText),
		route.Post("/api/admin/settings/edit", blog.Configure, h.editSettings).Body(route.LongText),
	}
}
