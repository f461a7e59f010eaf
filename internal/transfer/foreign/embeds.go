package foreign

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	// scriptPages lead from the address of a script that draws something to the page that shows it.
	scriptPages = []struct {
		script *regexp.Regexp
		page   string
	}{
		{regexp.MustCompile(`//(gist\.github\.com/[\w/-]+|asciinema\.org/a/\w+)\.js`), "https://$1"},
		{regexp.MustCompile(`//(jsfiddle\.net/[\w/-]+?/)embed`), "https://$1"},
		{regexp.MustCompile(`//(?:ext|embed)\.nicovideo\.jp/(?:thumb_)?watch/(\w+)`), "https://www.nicovideo.jp/watch/$1"},
		{regexp.MustCompile(`//pastebin\.com/embed_js/(\w+)`), "https://pastebin.com/$1"},
		{regexp.MustCompile(`//gist-it\.appspot\.com/(?:https?://github\.com|github)/([^?]+)`), "https://github.com/$1"},
	}
	// framedCard is a card that another service draws in a frame, of the page that its query names.
	framedCard = regexp.MustCompile(
		`//(?:hatenablog-parts\.com|[\w.]*hatena[\w.]+|cdn\.embedly\.com|` +
			`[\w.]*iframe\.ly|emgithub\.com)/\S*[?&](?:url|target)=`)
	wrappedBlock = regexp.MustCompile(`<p>\s*(<p class="rd-(?:card|embed)"><a [^<]*</a></p>)\s*</p>`)
)

// mostEmbedTokens is more than any service's snippet has. It keeps nested elements from being read again and again.
const mostEmbedTokens = 300

// MayEmbed spares most texts a closer look.
func MayEmbed(text string) bool {
	return strings.Contains(text, "<") &&
		HoldsAny(strings.ToLower(text), "<script", "<iframe", "<blockquote", "<div", "></a>", " </a>", "\n</a>")
}

// Embeds turns what only a script would have shown into a card, an embed or a link with words.
// The mask is the text with any code hidden. After is put behind a block that more text follows at once.
func Embeds(text, mask, after string) string {
	if !MayEmbed(mask) {
		return text
	}
	editor, tokens, at := Edit(text), Tokenize(mask), 0
	for i, t := range tokens {
		if element := tokens[i:].Element(); t.IsStart() && len(element) <= mostEmbedTokens {
			if with, isEmbed := rescue(element); isEmbed {
				end := at + element.Size()
				if strings.HasPrefix(with, "<p") && !strings.HasPrefix(text[end:], "\n\n") && end < len(text) {
					with += after
				}
				editor.Replace(at, end, with)
			}
		}
		at += len(t.Raw)
	}
	if editor.done == 0 {
		return text
	}
	return wrappedBlock.ReplaceAllString(editor.String(), "$1")
}

func rescue(element Tokens) (with string, isEmbed bool) {
	t := element[0]
	switch {
	case t.Is("script"):
		page := pageOfScript(t)
		return Embed(page), page != ""
	case t.Is("iframe") && framedCard.MatchString(t.Get("src")):
		page := queried(t.Get("src"))
		return card(page, t.Get("title")), isWeb(page)
	case t.Is("iframe") && t.Is(".embed-card"):
		return card(strings.Replace(t.Get("src"), "/embed/", "/entry/", 1), t.Get("title")), true
	case t.Is(".hatena-citation"): // it repeats the address of the card before it
		return "", true
	case t.Is(".instagram-media") && isWeb(t.Get("data-instgrm-permalink")):
		page, _, _ := strings.Cut(t.Get("data-instgrm-permalink"), "?")
		return card(page, ""), true
	case t.Is("a") && element.showsNothing() && len(element) > 1 && isWeb(t.Get("href")):
		return Link(t.Get("href"), html.EscapeString(cmp.Or(t.Get("title"), t.Get("aria-label")))), true
	case t.Is(".iframely-embed"), (t.Is("div") || t.Is("blockquote")) && element.showsNothing():
		link := element.Find("a")
		page := cmp.Or(link.Get("href"), t.Get("data-href"), t.Get("data-url"), t.Get("cite"))
		return card(page, strings.TrimSpace(link.Text())), isWeb(page)
	}
	return "", false
}

func pageOfScript(script Token) string {
	if id := script.Get("data-id"); script.Is(".speakerdeck-embed") && id != "" {
		return "https://speakerdeck.com/player/" + url.PathEscape(id)
	}
	src := script.Get("src")
	for _, known := range scriptPages {
		if match := known.script.FindStringSubmatchIndex(src); match != nil {
			return string(known.script.ExpandString(nil, known.page, src, match))
		}
	}
	if framedCard.MatchString(src) && isWeb(queried(src)) {
		return queried(src)
	}
	return ""
}

func queried(rawURL string) string {
	_, rawQuery, _ := strings.Cut(rawURL, "?")
	query, _ := url.ParseQuery(rawQuery) // what can be read of it is enough
	return cmp.Or(query.Get("url"), query.Get("target"))
}

func card(page, title string) string {
	if title == "" {
		return Embed(page)
	}
	return LinkBlock("rd-card", page, title, "")
}

func isWeb(rawURL string) bool {
	return strings.HasPrefix(rawURL, "https://") || strings.HasPrefix(rawURL, "http://")
}

var shownTags = Set("img iframe video audio svg object embed picture math input")

func (ts Tokens) showsNothing() bool {
	return !slices.ContainsFunc(ts, func(t Token) bool {
		return t.IsStart() && shownTags[t.Data] || t.Type == html.TextToken && strings.TrimSpace(t.Data) != ""
	})
}
