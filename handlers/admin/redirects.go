package admin

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/store"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

const (
	frequentMiss = 3
	missesShown  = 10
	maxURLSize   = 2000
)

func (h *Handler) listRedirects(c echo.Context) error {
	return h.showRedirects(c, http.StatusOK, view.RedirectForm{})
}

func (h *Handler) showRedirects(c echo.Context, status int, refused view.RedirectForm) error {
	ctx, params := web.Context(c), param.Read(c)
	list := view.RedirectList{Query: strings.TrimSpace(params.Query()), Refused: refused}
	paging := params.Paging(blog.MaxPageSize)
	if err := params.Err(); err != nil {
		return err
	}
	stored, err := h.Store.Redirects(ctx)
	if err != nil {
		return err
	}
	var matches []view.RedirectForm
	part := strings.ToLower(cmp.Or(blog.OldPath(list.Query), list.Query))
	if !strings.Contains(list.Query, "://") {
		part = strings.ToLower(strings.Trim(list.Query, "/"))
	}
	for _, redirect := range stored {
		if strings.Contains(strings.ToLower(redirect.From+" "+view.ReadablePath(redirect.To)), part) {
			matches = append(matches, view.RedirectForm{
				Was: redirect.From, From: redirect.From, To: redirect.To, Seen: blog.Form{"to": redirect.To}.Fingerprint(),
			})
		}
	}
	list.Page = blog.PageOf(matches, paging)
	if web.IsHTMX(c) {
		return web.Render(c, status, view.Redirects(list))
	}
	if list.Misses, err = h.misses(ctx); err != nil {
		return err
	}
	return web.Render(c, status, view.RedirectsPage(list, h.Sessions.TakeNotice(c)))
}

func (h *Handler) misses(ctx context.Context) (offers []view.Miss, err error) {
	misses, err := h.Store.Misses(ctx, frequentMiss)
	if err != nil {
		return nil, err
	}
	for _, miss := range misses[:min(len(misses), missesShown)] {
		offer := view.Miss{Path: miss.Path, Count: miss.Count}
		if words := lastWords(miss.Path); words != "" {
			found, err := h.Finder.Public(ctx, words, blog.Paging{No: 1, Size: 1})
			if err != nil {
				return nil, err
			}
			if len(found.Items) > 0 {
				offer.Likely = found.Items[0]
			}
		}
		offers = append(offers, offer)
	}
	return offers, nil
}

// lastWords are those of an address's last part, which is usually a title's.
func lastWords(rawURL string) string {
	name := path.Base(strings.TrimSuffix(strings.TrimSuffix(rawURL, path.Ext(rawURL)), "/index"))
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return len(word) < 2 }), " ")
}

func (h *Handler) saveRedirect(c echo.Context) error {
	params := param.Read(c)
	typed := view.RedirectForm{
		Was: params.String("was"), From: params.String("from"), To: params.String("to"), Seen: params.String("seen"),
	}
	if err := params.Err(); err != nil {
		return err
	}
	var redirect store.Redirect
	err := h.mergeRedirect(web.Context(c), &typed)
	if err == nil {
		redirect, err = parseRedirect(typed, web.Env(c).Base)
	}
	if err == nil {
		err = h.Store.SaveRedirect(web.Context(c), typed.Was, redirect)
	}
	if err != nil {
		var status int
		status, typed.Problem = web.Reject(c, err)
		return h.showRedirects(c, status, typed)
	}
	return h.tellRedirectChange(c, "redirects.saved", redirect.From)
}

// mergeRedirect brings a form up to date with a target that was changed after its page was opened.
func (h *Handler) mergeRedirect(ctx context.Context, typed *view.RedirectForm) error {
	redirects, err := h.Store.Redirects(ctx)
	at := slices.IndexFunc(redirects, func(redirect store.Redirect) bool { return redirect.From == typed.Was })
	if err != nil || at < 0 {
		return err
	}
	stored := blog.Form{"to": redirects[at].To}
	merged, clashes := stored.Merge(blog.Form{"to": typed.To}, typed.Seen)
	typed.To, typed.Seen = merged["to"], stored.Fingerprint()
	if len(clashes) > 0 {
		return clashes[0]
	}
	return nil
}

var articleURL = regexp.MustCompile(`^(/article/\d+)-[^/?#]*$`)

// parseRedirect takes paths, with or without their first slash, and whole addresses as they are copied from a browser.
func parseRedirect(typed view.RedirectForm, base blog.BaseURL) (redirect store.Redirect, err error) {
	from, to := blog.CleanLine(typed.From), blog.CleanLine(typed.To)
	if redirect.From = blog.OldPath(withinBlog(from, base)); typed.Was != "" && typed.From == typed.Was {
		redirect.From = typed.Was // it is decoded already, and may hold a percent sign or a question mark
	}
	if redirect.From == "" || len(from) > maxURLSize || web.IsUnder(redirect.From, "/api", "/admin", "/static", "/media") {
		return redirect, blog.InvalidField("from", "redirects.badFrom")
	}
	target, err := url.Parse(withinBlog(to, base))
	if err != nil || to == "" || len(to) > maxURLSize || target.Scheme != "" || target.Host != "" ||
		strings.HasPrefix(target.Path, "//") || strings.Contains(to, `\`) {
		return redirect, blog.InvalidField("to", "redirects.badTo")
	}
	// Without its slug, an article's address is right at any time.
	redirect.To = articleURL.ReplaceAllString("/"+strings.TrimPrefix(target.String(), "/"), "$1")
	return redirect, nil
}

func withinBlog(rawURL string, base blog.BaseURL) string {
	if rest, isOurs := strings.CutPrefix(rawURL, base.Absolute("/")); isOurs {
		return "/" + rest
	}
	return rawURL
}

func (h *Handler) deleteRedirect(c echo.Context) error {
	params := param.Read(c)
	from := params.String("was")
	if from == "" {
		params.Fail(blog.InvalidField("was", "redirects.badFrom"))
	}
	if err := params.Err(); err != nil {
		return err
	}
	if err := h.Store.ForgetURL(web.Context(c), from); err != nil {
		return err
	}
	return h.tellRedirectChange(c, "redirects.deleted", from)
}

func (h *Handler) tellRedirectChange(c echo.Context, message, from string) error {
	list := view.RedirectList{Query: c.QueryParam("q")}
	return h.Sessions.RedirectWithNotice(c, list.Path(1), ui.Notice{Text: i18n.T(web.Context(c), message, "From", from)})
}
