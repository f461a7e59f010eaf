package handlers_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
)

// proxied is a blog under a path, behind a proxy that ends TLS and serves nothing else.
type proxied struct {
	*apptest.Blog
	front  *httptest.Server
	prefix string
	t      *testing.T
}

func behindProxy(t *testing.T, prefix string, rewrite func(*http.Request)) proxied {
	front := httptest.NewUnstartedServer(nil)
	b := apptest.Unclaimed(t, withBase("https://"+front.Listener.Addr().String(), prefix))
	target, err := url.Parse(b.URL)
	require.NoError(t, err)
	mux := http.NewServeMux()
	mux.Handle(prefix+"/", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		rewrite(r.Out)
		r.SetURL(target)
	}})
	front.Config.Handler = mux
	front.StartTLS()
	t.Cleanup(front.Close)
	return proxied{b, front, prefix, t}
}

func (p proxied) person() *apptest.Client {
	c := p.Visitor().With("Origin", p.front.URL)
	c.Origin, c.HTTP.Transport = p.front.URL+p.prefix, p.front.Client().Transport
	return c
}

var (
	addressAttribute = regexp.MustCompile(
		`^(href|src|srcset|poster|action|formaction|hx-(get|post|put|patch|delete|push-url|replace-url))$`)
	styleAddress = regexp.MustCompile(`url\(["']?(/[^"')]*)`)
)

// keepsPrefix fails the test on any address in the reply that leaves the prefix, and returns the assets that it names.
func (p proxied) keepsPrefix(what string, reply *apptest.Reply) (assets []string) {
	addresses := []string{reply.Header.Get("Location"), reply.Header.Get("HX-Redirect"), reply.Header.Get("HX-Push-Url")}
	for _, cookie := range (&http.Response{Header: reply.Header}).Cookies() {
		assert.Equal(p.t, []any{p.prefix + "/", true}, []any{cookie.Path, cookie.Secure}, what)
	}
	addresses = append(addresses, regexp.MustCompile(regexp.QuoteMeta(p.front.URL)+`/[^"<&\s\\]*`).
		FindAllString(reply.Body, -1)...)
	for _, match := range styleAddress.FindAllStringSubmatch(reply.Body, -1) {
		addresses = append(addresses, match[1])
	}
	if strings.HasPrefix(reply.Header.Get("Content-Type"), "text/html") {
		reply.Find("*").Each(func(_ int, element *goquery.Selection) {
			for _, attribute := range element.Nodes[0].Attr {
				if addressAttribute.MatchString(attribute.Key) {
					addresses = append(addresses, strings.Split(attribute.Val, ", ")...)
				}
			}
		})
	}
	for _, address := range addresses {
		if path := strings.TrimPrefix(address, p.front.URL); strings.HasPrefix(path, "/") {
			path, kept := strings.CutPrefix(path, p.prefix+"/")
			assert.True(p.t, kept || address == p.front.URL+p.prefix, "%s leads to %s", what, address)
			if strings.HasPrefix(path, "static/") || strings.HasPrefix(path, "media/") {
				assets = append(assets, "/"+strings.Fields(path)[0])
			}
		}
	}
	return assets
}

func TestABlogUnderAPathKeepsItEverywhere(t *testing.T) {
	t.Parallel()
	for name, proxy := range map[string]struct {
		prefix         string
		strips, saysSo bool
	}{
		"passed":                       {prefix: "/blog"},
		"stripped":                     {prefix: "/blog", strips: true},
		"passed, named like a route":   {prefix: "/article"},
		"stripped, named like a route": {prefix: "/article", strips: true, saysSo: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := behindProxy(t, proxy.prefix, func(r *http.Request) {
				if proxy.strips {
					r.URL.Path = strings.TrimPrefix(r.URL.Path, proxy.prefix)
				}
				if proxy.saysSo {
					r.Header.Set("X-Forwarded-Prefix", proxy.prefix)
				}
			})
			author, reader := p.signInCommentAndUpload()
			p.walk(author, reader, p.person())
		})
	}
}

func (p proxied) signInCommentAndUpload() (author, reader *apptest.Client) {
	t := p.t
	leadsTo := func(reply *apptest.Reply, header, path string) {
		t.Helper()
		p.keepsPrefix(path, reply)
		require.Regexp(t, "^"+regexp.QuoteMeta(p.prefix+path), reply.Header.Get(header))
	}
	link, err := p.SetupLink(t.Context())
	require.NoError(t, err)
	token, found := strings.CutPrefix(link, p.front.URL+p.prefix+"/setup?token=")
	require.True(t, found, link)
	p.keepsPrefix("/setup", p.person().Get("/setup?token="+token).Expect(200))
	login := []string{"email", apptest.AuthorEmail, "password", apptest.AuthorPassword}
	leadsTo(p.person().Form("/setup",
		append(login, "token", token, "title", "Notes", "name", "Author", "samples", "true")...), "Location", "/admin")

	author, reader = p.person(), p.person()
	leadsTo(author.Get("/admin/settings"), "Location", "/login")
	leadsTo(p.person().HTMX().Form("/login", login...), "HX-Redirect", "/admin")
	leadsTo(author.Form("/login", append(login, "next", "/admin/settings")...), "Location", "/admin/settings")
	leadsTo(reader.Form("/article/1/comment/add", "userName", "Reader", "content", "First words"), "Location",
		"/article/1")
	p.keepsPrefix("a comment",
		reader.HTMX().Form("/article/1/comment/add", "userName", "Reader", "content", "More words").Expect(200))

	file := uploaded(t, author, "harbour.jpg", greyPhoto(t, 1000, 500))
	p.Post("Harbour rain", `<p><img src="`+file.URL+`" alt="Boats"></p>`)
	p.Settle()
	reader.Get("/feed.json").Has(p.front.URL+file.URL, p.front.URL+p.prefix+"/admin/article/new")
	return author, reader
}

// walk follows each GET route to its end, as a page and as a fragment.
func (p proxied) walk(people ...*apptest.Client) {
	var assets []string
	for _, path := range append(pages(p.t, p.Blog), "/article/2", "/article/3", "/article/4", "/tag/typography",
		"/admin/article/4/edit") {
		for _, c := range people {
			p.keepsPrefix(path, c.HTMX().Get(path))
			next := path
			for hops := 0; next != ""; hops++ {
				require.Less(p.t, hops, 3, "%s loops", path)
				reply := c.Get(next)
				assert.Less(p.t, reply.Status, 500, next)
				assets = append(assets, p.keepsPrefix(next, reply)...)
				next, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimPrefix(reply.Header.Get("Location"), p.front.URL),
					p.prefix), "#")
			}
		}
	}
	slices.Sort(assets)
	require.Greater(p.t, len(assets), 5)
	for _, asset := range slices.Compact(assets) {
		p.keepsPrefix(asset, people[0].Get(asset).Expect(200))
	}
}

func TestAddressesWrittenUnderAnEarlierBasePathStillLead(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	const image = "/media/0123456789abcdef0123456789abcdef-480w.jpg"
	for old, want := range map[string]string{"/blog" + image: image, "/my/blog/article/1-rain": "/article/1"} {
		assert.Equal(t, want, b.Visitor().Get(old).Expect(301).Header.Get("Location"))
	}
	b.Visitor().Get("/blog/media/other.jpg").Expect(404)
}
