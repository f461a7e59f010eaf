package blog

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Path is the article's canonical address within the blog, percent-encoded.
func (a Article) Path() string {
	if a.IsPage {
		return "/" + url.PathEscape(a.Slug)
	}
	if a.Slug == "" {
		return ArticlePath(a.ID, "")
	}
	return ArticlePath(a.ID, "-"+url.PathEscape(a.Slug))
}

// ArticlePath is the public address of an article's id, followed by rest.
func ArticlePath(id int64, rest string) string {
	return "/article/" + strconv.FormatInt(id, 10) + rest
}

// CommentsPath shows one page of the article's comments within the article.
func (a Article) CommentsPath(pageNo int) string {
	if pageNo <= 1 {
		return a.Path()
	}
	return a.Path() + "?comments=" + strconv.Itoa(pageNo)
}

// ActionPath is where a form posts to act on the comment.
func (c Comment) ActionPath(action string) string {
	return ArticlePath(c.ArticleID, fmt.Sprintf("/comment/%d/%s", c.ID, action))
}

// Permalink leads to the comment on whichever page of the thread it is.
func (c Comment) Permalink() string { return ArticlePath(c.ArticleID, fmt.Sprint("/comment/", c.ID)) }

// Anchor is the comment's id within a page.
func (c Comment) Anchor() string { return "comment-" + strconv.FormatInt(c.ID, 10) }

// EditorPath is the address of an article in the admin, followed by rest.
func EditorPath(id int64, rest string) string { return "/admin" + ArticlePath(id, rest) }

// The size of a generated social image, in pixels.
const (
	SocialWidth  = 1200
	SocialHeight = 630
)

// SharePath is the secret address of an article with its unpublished edits.
func SharePath(id int64, key string) string { return fmt.Sprintf("/preview/%d?key=%s", id, key) }

// TagPath is the address of a tag's page.
func TagPath(name string) string { return "/tag/" + url.PathEscape(TagSlug(name)) }

// routeNames are the first segments of the blog's own routes. A test holds the list to the router.
var routeNames = strings.Fields(`admin api archive article atom.xml comment custom.css favicon.ico feed
	feed.json healthz login logout
	media page mail password preview reader readyz robots.txt rss rss.xml search setup sitemap sitemap.xml
		static tag tags`)

// IsRouteName reports whether a standalone page with this slug would collide with a route.
func IsRouteName(slug string) bool { return slices.Contains(routeNames, slug) }

// ParseURL checks a typed link: a full web address, or a path from the root. Empty stays empty.
func ParseURL(field, typed string) (string, error) {
	rawURL, err := OptionalLine(field, typed, MaxURL)
	if err != nil || rawURL == "" {
		return "", err
	}
	parsed, err := url.Parse(rawURL)
	isWeb := err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
	isPath := err == nil && rawURL[0] == '/' && !strings.HasPrefix(rawURL, "//") && !strings.Contains(rawURL, `\`)
	if !isWeb && !isPath {
		return "", InvalidField(field, "invalid.address")
	}
	return rawURL, nil
}

// HomePath is the address of one page of the front list.
func HomePath(pageNo int) string {
	if pageNo <= 1 {
		return "/"
	}
	return "/page/" + strconv.Itoa(pageNo)
}

// BaseURL is the blog's public address, the only source of absolute addresses.
type BaseURL struct {
	Origin string // scheme and host
	Prefix string // the path that the blog lives under, without a final slash
}

// ParseBaseURL reads an address such as https://example.com/blog/.
func ParseBaseURL(typed string) (BaseURL, error) {
	parsed, err := url.Parse(strings.TrimSpace(typed))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" {
		return BaseURL{}, fmt.Errorf("%q is not an address like https://blog.example.com", typed)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return BaseURL{
		Origin: parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort),
		Prefix: strings.TrimRight(parsed.EscapedPath(), "/"),
	}, nil
}

// Link turns a path within the blog into one that a browser can follow.
func (b BaseURL) Link(path string) string { return b.Prefix + path }

// Absolute turns a path within the blog into a full address.
func (b BaseURL) Absolute(path string) string { return b.Origin + b.Prefix + path }

// Resolve makes a full address of one that an author wrote, which may start at the host's root. Empty stays empty.
func (b BaseURL) Resolve(rawURL string) string {
	home, _ := url.Parse(b.Absolute("/")) // it was parsed when it was made
	absolute, err := home.Parse(rawURL)
	if err != nil || rawURL == "" {
		return ""
	}
	return absolute.String()
}

// IsSecure reports whether the blog is served over HTTPS.
func (b BaseURL) IsSecure() bool { return strings.HasPrefix(b.Origin, "https:") }
