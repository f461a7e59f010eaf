package markup

import (
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	// noScheme matches the start of an address that a browser reads as relative.
	noScheme    = `[^a-zA-Z\s]|[a-zA-Z][a-zA-Z0-9+.-]*(?:[^a-zA-Z0-9+.:\t\n\r-]|$)`
	webOrLocal  = `(?i:https?):|` + noScheme
	rasterImage = `(?i:data:image/(?:png|jpe?g|gif|webp);base64,)`
)

var (
	linkURL  = regexp.MustCompile(`^(?:(?i:mailto|tel|sms|ftp|xmpp|matrix|magnet|geo|gemini):|` + webOrLocal + `)`)
	mediaURL = regexp.MustCompile(`^(?:` + webOrLocal + `)`)
	imageURL = regexp.MustCompile(`^(?:` + rasterImage + `|` + webOrLocal + `)`)

	urlAttrs   = setOf("href src cite poster")
	lineBreaks = strings.NewReplacer("\t", "", "\n", "")

	// A candidate's address may hold commas, but not at either end.
	srcsetCandidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(?:,|\s+([^,]*)|$)`)
	srcsetSize      = regexp.MustCompile(`^(?:\d+w|\d*\.?\d+x)?$`)
)

// embedPaths gives the hosts that may be framed and where each keeps its players.
var embedPaths = map[string][]string{
	"bandcamp.com":             {"/EmbeddedPlayer"},
	"codepen.io":               {"/*/embed", "/team/*/embed"},
	"embed.music.apple.com":    {"/*"},
	"embed.nicovideo.jp":       {"/watch"},
	"embed.podcasts.apple.com": {"/*"},
	"music.163.com":            {"/outchain/player"},
	"open.spotify.com":         {"/embed", "/embed-podcast"},
	"player.bilibili.com":      {"/player.html"},
	"player.vimeo.com":         {"/video"},
	"speakerdeck.com":          {"/player"},
	"w.soundcloud.com":         {"/player"},
	"www.google.com":           {"/maps"},
	"www.openstreetmap.org":    {"/export/embed.html"},
	"www.youtube-nocookie.com": {"/embed"},
	"www.youtube.com":          {"/embed"},
	"youtube.com":              {"/embed"},
}

// EmbedHosts returns, sorted and without a scheme, the hosts whose players an article may frame over https.
func EmbedHosts() []string { return slices.Sorted(maps.Keys(embedPaths)) }

func embedPattern() *regexp.Regexp {
	var players []string
	for _, host := range EmbedHosts() {
		for _, prefix := range embedPaths[host] {
			players = append(players, strings.ReplaceAll(regexp.QuoteMeta(host+prefix), `\*`, `[\w-]+`))
		}
	}
	return regexp.MustCompile(`^https://(?:` + strings.Join(players, "|") + `)(?:[/?#]|$)`)
}

// embedURL returns the https form of src, and whether that is a known player.
func embedURL(src string) (string, bool) {
	u, err := url.Parse(src)
	if err != nil || u.User != nil || strings.Contains(u.Path, `\`) || !mediaURL.MatchString(src) {
		return "", false
	}
	_, rest, _ := strings.Cut(src, "//"+u.Host)
	origin := "https://" + strings.ToLower(u.Host)
	player := elementAttrs["iframe"]["src"]
	// Dot segments could lead out of the player's path.
	return origin + rest, player.MatchString(origin+rest) && player.MatchString(origin+path.Clean(u.Path))
}

// trimURL removes the white space that a browser ignores in an address.
func trimURL(rawURL string) string {
	return strings.Trim(lineBreaks.Replace(dropControls(rawURL)), " ")
}

// schemeOf names a refused address, as in "javascript:".
func schemeOf(rawURL string) string {
	scheme, _, _ := strings.Cut(rawURL, ":")
	return strings.ToLower(scheme) + ":"
}

func hostOf(rawURL string) string {
	u, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Hostname())
}

// cleanSrcset keeps the candidates that have a safe address and a well-formed size.
func cleanSrcset(srcset string, log *removalLog) string {
	var kept []string
	for _, candidate := range srcsetCandidate.FindAllStringSubmatch(srcset, -1) {
		rawURL, size := candidate[1], strings.TrimSpace(candidate[2])
		switch {
		case !mediaURL.MatchString(rawURL):
			log.add(RemovedURL, schemeOf(rawURL))
		case !srcsetSize.MatchString(size):
			log.add(RemovedAttribute, "srcset")
		default:
			kept = append(kept, strings.Trim(rawURL+" "+size, " "))
		}
	}
	return strings.Join(kept, ", ")
}
