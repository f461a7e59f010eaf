package site

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/feed"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/store"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

const (
	feedLength = 20
	// feedTextBytes keeps a feed small enough for the page cache and for feed readers. Any one article fits.
	feedTextBytes = blog.MaxBodyBytes
)

func (h *Handler) feed(format feed.Format) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx, env, slug := web.Context(c), web.Env(c), c.Param("slug")
		posts, err := h.Store.FeedPosts(ctx, slug, feedLength, feedTextBytes)
		if err != nil {
			return err
		}
		settings := env.Settings
		list := feed.Feed{
			Title: settings.Title, Description: view.Tagline(ctx), Language: settings.Language, Author: settings.AuthorName,
			HomeURL: env.Base.Absolute("/"), SelfURL: env.Base.Absolute("/" + format.File),
		}
		if settings.Icon != "" {
			list.IconURL = env.Base.Absolute(settings.Icon)
		}
		if slug != "" {
			tag, found := tagNamed(posts, slug)
			if !found {
				return h.movedTagFeed(c, slug, format)
			}
			list.Title, list.HomeURL = tag+" · "+list.Title, env.Base.Absolute(blog.TagPath(tag))
			list.SelfURL = list.HomeURL + "/" + format.File
		}
		var shown []int64
		for _, post := range posts {
			list.Entries, shown = append(list.Entries, feedEntry(c, post)), append(shown, post.ID)
		}
		web.DependOn(c, cache.Dependencies{Articles: shown})
		body, err := format.Write(list)
		if err != nil {
			return err
		}
		return web.Send(c, http.StatusOK, format.MediaType+"; charset=utf-8", body)
	}
}

func tagNamed(posts []store.FeedPost, slug string) (string, bool) {
	for _, post := range posts {
		if i := slices.IndexFunc(post.Tags, func(name string) bool { return blog.TagSlug(name) == slug }); i >= 0 {
			return post.Tags[i], true
		}
	}
	return "", false
}

// movedTagFeed keeps the subscribers of a tag that was renamed.
func (h *Handler) movedTagFeed(c echo.Context, slug string, format feed.Format) error {
	moved, err := h.renamedTag(c, slug)
	if err != nil {
		return err
	}
	return web.Moved(c, blog.TagPath(moved)+"/"+format.File)
}

func feedEntry(c echo.Context, post store.FeedPost) feed.Entry {
	env := web.Env(c)
	parsedURL, _ := url.Parse(env.Base.Absolute(post.Path())) // both parts are escaped already
	entry := feed.Entry{
		ID: post.GUID, URL: parsedURL.String(), Title: ui.Title(web.Context(c), post.Article), Summary: post.Blurb(),
		HTML: markup.Portable(post.Content, parsedURL), ImageURL: env.Base.Resolve(post.Cover.URL),
		Author: post.Author, Language: post.Language(env.Settings.Language), Tags: post.Tags,
		Published: post.IssueTime, Updated: post.Updated(),
	}
	if post.IsAbridged {
		entry.HTML = fmt.Sprintf(`<p>%s</p><p><a href="%s">%s</a></p>`, html.EscapeString(entry.Summary),
			html.EscapeString(entry.URL), html.EscapeString(i18n.T(web.Context(c), "feed.readOn")))
	}
	if entry.ImageURL != "" {
		entry.HTML = fmt.Sprintf(`<p><img src="%s" alt=""></p>%s`, html.EscapeString(entry.ImageURL), entry.HTML)
	}
	return entry
}
