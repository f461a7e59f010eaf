// Package route describes a route: who may use it, how its replies may be cached, and how much it may be sent.
package route

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
)

// Lane is where the public's reads of a route wait for their turn.
type Lane int

// The lanes.
const (
	OrdinaryLane Lane = iota
	CostlyLane        // for work that grows with the whole blog
	SearchLane
)

// Route is one line of the table. The zero value of each field is the strict one: nobody may use the route, no cache
// may keep its replies, and its body must be small.
type Route struct {
	Method  string // GET also answers HEAD
	Path    string
	Needs   blog.Action
	Handler echo.HandlerFunc

	Caching    Caching
	CacheParam string // the one query parameter, a number, that a Shared route reads
	Loads      Loading
	Lane       Lane
	IsYielding bool // a page or a redirect that the blog has at this path comes first

	MaxBody   int64
	MaxUpload int64 // of a multipart body, if that may be larger
	TooLarge  error // refuses such a body in the route's own words
	Rescue    Rescue
}

// Caching says who may keep a reply that was made for a visitor without a session. Nobody may keep any other.
type Caching int

// The levels of caching.
const (
	Private Caching = iota
	Public          // browsers and proxies
	Shared          // those, and the blog's own page cache
)

// Loading says what is read from Redis before the handler runs.
type Loading int

// What can be loaded.
const (
	SettingsAndViewer Loading = iota
	SettingsOnly              // everyone gets the same reply, so it stays cacheable for those who have a session
	Nothing                   // the route works while Redis is away
)

// Request bodies are larger than the text in them: JSON can spend six bytes on one, and a form three.
const (
	SmallBody = 1 << 20
	LongText  = 8 * blog.MaxBodyBytes
)

// Rescue shows a posted form again with the cause of its failure. The viewer is unknown, so it must
// show nothing but what was sent. The id is the route's, or 0.
type Rescue func(c echo.Context, id int64, cause error) error

// Get declares a route for GET and HEAD.
func Get(path string, needs blog.Action, handler echo.HandlerFunc) Route {
	return Route{Method: http.MethodGet, Path: path, Needs: needs, Handler: handler}
}

// Post declares a route for POST.
func Post(path string, needs blog.Action, handler echo.HandlerFunc) Route {
	return Route{Method: http.MethodPost, Path: path, Needs: needs, Handler: handler}
}

// Twins returns the routes, and each again under /api. Their handlers answer both; see web.IsAPI.
func Twins(routes ...Route) []Route {
	for _, r := range routes {
		r.Path, r.IsYielding = "/api"+r.Path, false
		routes = append(routes, r)
	}
	return routes
}

// Public lets browsers and proxies keep the reply.
func (r Route) Public() Route { r.Caching = Public; return r }

// Shared also lets the page cache keep it, once the handler has called web.DependOn.
func (r Route) Shared() Route { r.Caching = Shared; return r }

// SharedBy is Shared for a route that reads a query parameter.
func (r Route) SharedBy(param string) Route { r.CacheParam = param; return r.Shared() }

// Loading reads less from Redis.
func (r Route) Loading(what Loading) Route { r.Loads = what; return r }

// Costly puts the public's requests in the narrow lane.
func (r Route) Costly() Route { r.Lane = CostlyLane; return r }

// Searching puts them in the lane of searches.
func (r Route) Searching() Route { r.Lane = SearchLane; return r }

// Yielding is for every new public page, since a blog may already use its path.
func (r Route) Yielding() Route { r.IsYielding = true; return r }

// Body raises the limit on the request's body.
func (r Route) Body(limit int64) Route { r.MaxBody = limit; return r }

// Upload raises it for a multipart body alone. The refusal may be nil.
func (r Route) Upload(limit int64, refusal error) Route {
	r.MaxUpload, r.TooLarge = limit, refusal
	return r
}

// Rescued is for a form whose text must outlive an outage.
func (r Route) Rescued(by Rescue) Route { r.Rescue = by; return r }
