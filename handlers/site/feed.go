package site

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"path"
	"strings"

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
		wanted, err := h.readList(c)
		if err != nil {
			return err
		}
		posts, err := h.Store.FeedPosts(web.Context(c), wanted, feedLength, feedTextBytes)
		if err != nil {
			return err
		}
		if len(posts) == 0 && wanted.Folder() != "" { // its subscribers follow a tag or a series that was renamed
			if wanted, err = h.renamed(c, wanted); err != nil {
				return err
			}
		}
		self := wanted.Folder() + "/" + format.File
		if self != c.Request().URL.EscapedPath() {
			return web.Moved(c, self)
		}
		list, err := h.feedOf(c, posts, self)
		if err != nil {
			return err
		}
		if wanted.Folder() != "" {
			list.Title = view.ListName(wanted, posts[0].Article) + " · " + list.Title
			list.HomeURL = web.Env(c).Base.Absolute(wanted.Folder())
		}
		body, err := format.Write(list)
		if err != nil {
			return err
		}
		return web.Send(c, http.StatusOK, format.MediaType+"; charset=utf-8", body)
	}
}

func (h *Handler) podcast(c echo.Context) error {
	posts, err := h.Store.Episodes(web.Context(c), feedTextBytes)
	if err != nil {
		return err
	}
	if len(posts) == 0 {
		return blog.ErrMissing
	}
	list, err := h.feedOf(c, posts, blog.PodcastPath)
	if err != nil {
		return err
	}
	env := web.Env(c)
	about := env.Settings.Podcast
	list.Title, list.Description = cmp.Or(about.Title, list.Title), cmp.Or(about.Description, list.Description)
	show := feed.Show{Category: about.Category, IsExplicit: about.IsExplicit, Email: about.Email}
	if about.Artwork != "" {
		show.ArtworkURL = env.Base.Absolute(about.Artwork)
	}
	body, err := feed.WritePodcast(list, show)
	if err != nil {
		return err
	}
	return web.Send(c, http.StatusOK, "application/rss+xml; charset=utf-8", body)
}

func (h *Handler) feedOf(c echo.Context, posts []store.FeedPost, self string) (feed.Feed, error) {
	ctx, env := web.Context(c), web.Env(c)
	settings := env.Settings
	list := feed.Feed{
		Title: settings.Title, Description: view.Tagline(ctx), Language: env.Language(), Author: settings.AuthorName,
		HomeURL: env.Base.Absolute("/"), SelfURL: env.Base.Absolute(self),
	}
	if settings.Icon != "" {
		list.IconURL = env.Base.Absolute(settings.Icon)
	}
	var shown []int64
	var recordings []string
	for i, post := range posts {
		content, linked, err := h.Publish.Linked(ctx, post.ID, markup.PublicPart(post.Article, post.Content))
		if err != nil {
			return list, err
		}
		posts[i].Content = content
		shown, recordings = append(append(shown, post.ID), linked...), append(recordings, post.Audio)
	}
	web.DependOn(c, cache.Dependencies{Articles: shown})
	files, err := h.Store.MediaFiles(ctx, blog.MediaNames(recordings...))
	for _, post := range posts {
		list.Entries = append(list.Entries, feedEntry(c, post, files[blog.UploadName(post.Audio)]))
	}
	return list, err
}

// typesOfAudio are those of recordings on other sites, which are known only by their names.
var typesOfAudio = map[string]string{
	".m4a": "audio/mp4", ".aac": "audio/aac", ".ogg": "audio/ogg", ".opus": "audio/ogg", ".flac": "audio/flac",
	".wav": "audio/wav",
}

func enclosureOf(rawURL string, file blog.Media, article *url.URL) *feed.Enclosure {
	target, err := article.Parse(rawURL)
	if rawURL == "" || err != nil {
		return nil
	}
	mediaType := cmp.Or(file.Type, typesOfAudio[strings.ToLower(path.Ext(target.Path))], "audio/mpeg")
	// Apple knows an M4A file only by its older name.
	mediaType = strings.Replace(mediaType, "audio/mp4", "audio/x-m4a", 1)
	return &feed.Enclosure{URL: target.String(), Type: mediaType, Bytes: file.Size, Seconds: file.Seconds}
}

// feedEntry takes a post whose content is cut to what anyone may read.
func feedEntry(c echo.Context, post store.FeedPost, audio blog.Media) feed.Entry {
	env := web.Env(c)
	language := post.Language(env.Settings.Language)
	parsedURL, _ := url.Parse(env.Base.Absolute(post.Path())) // both parts are escaped already
	entry := feed.Entry{
		ID: post.GUID, URL: parsedURL.String(), Title: ui.Title(web.Context(c), post.Article), Summary: post.Blurb(),
		HTML:     markup.Localize(markup.Portable(post.Content, parsedURL), i18n.For(language).T),
		ImageURL: env.Base.Resolve(post.Cover.URL), Audio: enclosureOf(post.Audio, audio, parsedURL),
		Author: post.Byline(env.Settings), Language: language, Tags: post.Tags,
		Published: post.IssueTime, Updated: post.Updated(),
	}
	if post.IsAbridged || post.Content == "" && post.Access.IsRestricted() {
		entry.HTML = "<p>" + html.EscapeString(entry.Summary) + "</p>"
	}
	if post.IsAbridged || post.Access.IsRestricted() {
		entry.HTML += fmt.Sprintf(`<p><a href="%s">%s</a></p>`, html.EscapeString(entry.URL),
			html.EscapeString(i18n.T(web.Context(c), "feed.readOn")))
	}
	if entry.ImageURL != "" {
		entry.HTML = fmt.Sprintf(`<p><img src="%s" alt=""></p>%s`, html.EscapeString(entry.ImageURL), entry.HTML)
	}
	return entry
}
