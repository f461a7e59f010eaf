package admin

import (
	"bytes"
	"image/png"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/language"

	"example.com/redink/docs"
	"example.com/redink/handlers/api"
	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
)

// helpRoutes give each file of the manual the path that it has in docs, so its relative links hold.
func helpRoutes() []route.Route {
	return []route.Route{
		route.Get(view.HelpPath, blog.ViewAdmin, func(c echo.Context) error { return showHelp(c, firstHelpPage(c)) }),
		route.Get(view.HelpPath+"/*", blog.ViewAdmin, func(c echo.Context) error { return showHelp(c, c.Param("*")) }),
	}
}

// firstHelpPage goes by the blog's language whatever its script and region, as the interface does.
func firstHelpPage(c echo.Context) string {
	base, _, _ := language.Make(web.Env(c).Settings.Language).Raw()
	if translations, _ := fs.Glob(docs.Files, "guide/README."+base.String()+"*.md"); len(translations) > 0 {
		return translations[0]
	}
	return "guide/README.md"
}

func showHelp(c echo.Context, name string) error {
	content, err := docs.Files.ReadFile(name)
	switch {
	case err != nil:
		return blog.ErrMissing
	case name == docs.OpenAPI:
		return web.Redirect(c, api.OpenAPIPath)
	case path.Ext(name) == ".png":
		return web.Send(c, http.StatusOK, "image/png", content)
	}
	page, err := renderHelp(web.Env(c).Base, name, string(content))
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.HelpPage(page))
}

// renderHelp treats a page as an article is treated. Its links are resolved, since the first page has two paths.
func renderHelp(base blog.BaseURL, name, source string) (view.Help, error) {
	title, body, _ := strings.Cut(source, "\n")
	html, err := markup.FromMarkdown(body)
	if err != nil {
		return view.Help{}, err
	}
	here, err := url.Parse(base.Link(view.HelpPath + "/" + name))
	if err != nil {
		return view.Help{}, err
	}
	// A picture that has its size from the start does not push an anchor's heading away as it loads.
	measure := func(src string) markup.File {
		picture, _ := docs.Files.ReadFile(path.Join(path.Dir(name), src)) // a missing one fails to decode
		size, _ := png.DecodeConfig(bytes.NewReader(picture))
		return markup.File{Width: size.Width, Height: size.Height}
	}
	rendering, err := markup.Render(html, markup.RenderOptions{File: measure})
	html = markup.Localize(markup.Portable(rendering.HTML, here), i18n.For("en").T)
	return view.Help{Name: name, Title: strings.TrimPrefix(title, "# "), HTML: html}, err
}
