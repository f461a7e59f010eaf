package markup

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// embed is a link to a provider's page, alone in <p class="rd-embed">. Readers get a placeholder, which a script
// replaces with the provider's player when it is clicked. Without a script, and in feeds, it is the link.
type embed struct{ plain }

type provider struct {
	name string
	page *regexp.Regexp
	// player is given the groups of page, and the whole address. It returns "" if only the provider can tell.
	player func(match []string, page *url.URL) string
	shape  string // of the player, if it is not that of a film
}

func pageAt(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^https?://(?:www\.|m\.)?` + pattern)
}

func filled(template string) func([]string, *url.URL) string {
	return func(match []string, _ *url.URL) string {
		return strings.NewReplacer("$1", match[1], "$2", match[len(match)-1]).Replace(template)
	}
}

var providers = []provider{
	{"YouTube", pageAt(`(?:youtu\.be/|youtube(?:-nocookie)?\.com/(?:watch\?(?:\S*&)?v=|shorts/|embed/|live/))([\w-]+)`),
		youTubePlayer, ""},
	{"Vimeo", pageAt(`vimeo\.com/(\d+)(?:/([0-9a-f]+))?/?(?:[?#]|$)`), func(match []string, _ *url.URL) string {
		return strings.TrimSuffix("https://player.vimeo.com/video/"+match[1]+"?dnt=1&h="+match[2], "&h=")
	}, ""},
	{"Spotify", pageAt(`open\.spotify\.com/(?:intl-[\w-]+/|embed/)?(track|album|playlist|episode|show|artist)/(\w+)`),
		filled("https://open.spotify.com/embed/$1/$2"), "sound"},
	{"Niconico", pageAt(`(?:nicovideo\.jp/watch|nico\.ms)/(\w+)`), filled("https://embed.nicovideo.jp/watch/$1"), ""},
	{"Bilibili", pageAt(`bilibili\.com/video/(BV\w+)`), filled("https://player.bilibili.com/player.html?bvid=$1"), ""},
	{"Speaker Deck", pageAt(`speakerdeck\.com/[\w-]{2,}/[^/?#]+`), nil, ""},
	{"SoundCloud", pageAt(`soundcloud\.com/[\w-]+/[\w-]+`), func(_ []string, page *url.URL) string {
		return "https://w.soundcloud.com/player/?url=" + url.QueryEscape("https://soundcloud.com"+page.Path)
	}, "sound"},
	{"CodePen", pageAt(`codepen\.io/((?:team/)?[\w-]+)/(?:pen|full|details)/(\w+)`),
		filled("https://codepen.io/$1/embed/$2?default-tab=result"), "tall"},
	{"Google Maps", pageAt(`(?:google\.[a-z.]+/maps\b|maps\.google\.[a-z.]+|maps\.app\.goo\.gl/|goo\.gl/maps/)`),
		googleMapsPlayer, "tall"},
	{"OpenStreetMap", pageAt(`(?:openstreetmap\.org/\S*(?:#map=|mlat=)|osm\.org/go/)`), openStreetMapPlayer, "tall"},
}

func youTubePlayer(match []string, page *url.URL) string {
	query := url.Values{}
	if list := page.Query().Get("list"); list != "" {
		query.Set("list", list)
	}
	start := cmp.Or(page.Query().Get("t"), page.Query().Get("start"))
	if number.MatchString(start) {
		start += "s"
	}
	if offset, err := time.ParseDuration(start); err == nil {
		query.Set("start", strconv.Itoa(int(offset.Seconds())))
	}
	return strings.TrimSuffix("https://www.youtube-nocookie.com/embed/"+match[1]+"?"+query.Encode(), "?")
}

var (
	googlePlace    = regexp.MustCompile(`/(?:place|search)/([^/@]+)`)
	googlePosition = regexp.MustCompile(`/@(-?[\d.]+,-?[\d.]+)(?:,(\d+)[\d.]*z)?`)
	mapPosition    = regexp.MustCompile(`map=(\d+)/(-?[\d.]+)/(-?[\d.]+)`)
)

func googleMapsPlayer(_ []string, page *url.URL) string {
	if strings.HasPrefix(page.Path, "/maps/embed") {
		return "https://www.google.com/maps/embed?" + page.RawQuery
	}
	query := url.Values{"output": {"embed"}, "q": {cmp.Or(page.Query().Get("q"), page.Query().Get("query"))}}
	if place := googlePlace.FindStringSubmatch(page.Path); place != nil {
		query.Set("q", strings.ReplaceAll(place[1], "+", " "))
	}
	if position := googlePosition.FindStringSubmatch(page.Path); position != nil {
		query.Set("q", cmp.Or(query.Get("q"), position[1]))
		query.Set("ll", position[1])
		query.Set("z", cmp.Or(position[2], "15"))
	}
	if query.Get("q") == "" {
		return ""
	}
	return "https://www.google.com/maps?" + query.Encode()
}

func openStreetMapPlayer(_ []string, page *url.URL) string {
	marker := []string{page.Query().Get("mlat"), page.Query().Get("mlon")}
	position := mapPosition.FindStringSubmatch(page.Fragment)
	if position == nil {
		position = append([]string{"", "15"}, marker...)
	}
	var zoom, latitude, longitude float64
	if _, err := fmt.Sscan(strings.Join(position[1:], " "), &zoom, &latitude, &longitude); err != nil {
		return ""
	}
	// The world is one tile wide at zoom 0, and the column holds about two and a half.
	across := 360 / math.Exp2(zoom) * 1.25
	down := across * 0.6 * math.Cos(latitude*math.Pi/180)
	query := url.Values{"bbox": {
		fmt.Sprintf("%.5f,%.5f,%.5f,%.5f", longitude-across, latitude-down, longitude+across, latitude+down),
	}}
	if marker[0] != "" {
		query.Set("marker", strings.Join(marker, ","))
	}
	return "https://www.openstreetmap.org/export/embed.html?" + query.Encode()
}

// providerOf finds who serves an address, and its player if the address is enough to tell that.
// The address of any player that may be framed stands for itself.
func providerOf(rawURL string) (found provider, player string) {
	page, err := url.Parse(rawURL)
	if err != nil {
		return provider{}, ""
	}
	for _, p := range providers {
		if match := p.page.FindStringSubmatch(rawURL); match != nil {
			if found = p; p.player != nil {
				return p, p.player(match, page)
			}
		}
	}
	if player, isPlayer := embedURL(rawURL); isPlayer {
		found.name = cmp.Or(found.name, hostOf(rawURL))
		return found, player
	}
	return found, ""
}

// IsEmbed reports whether an address is a provider's, which is shown as its player.
func IsEmbed(rawURL string) bool {
	found, _ := providerOf(rawURL)
	return found.name != ""
}

// PlayerOf returns the address of the player for a page, or "" if the address is not enough to tell.
func PlayerOf(rawURL string) string {
	_, player := providerOf(rawURL)
	return player
}

func (embed) matches(n *html.Node) bool               { return isLinkBlock(n, "rd-embed") }
func (embed) classes() string                         { return "rd-embed" }
func (embed) read(c *conversion, n ast.Node) ast.Node { return readLinkBlock(c, n, "rd-embed") }
func (embed) write(w *writer, n *html.Node) string    { return writeLoneURL(w, n) }

func (embed) render(r *renderer, n *html.Node) {
	link := soleChild(n)
	found := r.cardOf(link)
	from, player := providerOf(attr(link, "href"))
	// What was fetched is trusted no more than what an author types.
	player, isAllowed := embedURL(cmp.Or(player, found.Player))
	if !isAllowed {
		setAttr(n, "class", strings.Replace(attr(n, "class"), "rd-embed", "rd-card", 1))
		card{}.render(r, n)
		return
	}
	setAttr(n, "data-shape", cmp.Or(from.shape, "film"))
	setText(link, "")
	frame := newElement("iframe", "src", player, "title", cmp.Or(found.Title, from.name))
	confineFrame(frame)
	with(link, cardPicture(found), with(newElement("span", "dir", "auto"), cardLine("strong", found.Title),
		with(newElement("small"), label("block.loadFrom"), withText(newElement("b"), from.name))))
	n.AppendChild(with(newElement("template"), frame))
}

func (embed) forMail(m MailOptions, n *html.Node) {
	link := soleChild(n)
	rawURL := attr(link, "href")
	found := m.Cards[rawURL]
	from, _ := providerOf(rawURL)
	m.replacePlayer(n, rawURL, found.Picture.URL, textNode(cmp.Or(ownWords(link), found.Title, rawURL)), from.name)
}
