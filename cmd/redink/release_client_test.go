package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const releaseOrigin = "https://blog.example.test"

// keepsakes are what people held when a release's fixtures were made.
type keepsakes struct {
	Made         time.Time
	Token        string
	AuthorCookie string
	ReaderCookie string
	ShareLink    string
	ConfirmLink  string
	ResetLink    string
	Picture      string // the name of an upload
}

// client talks to a blog of any release, over HTTP alone.
type client struct {
	t      *testing.T
	url    string
	header http.Header
}

func newClient(t *testing.T, url string) client {
	return client{t, url, http.Header{"User-Agent": {"curl/8"}}} // no browser, so it adds no reads
}

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c client) as(who string, k keepsakes) client {
	switch who {
	case "token":
		return c.with("Authorization", "Bearer "+k.Token)
	case "author":
		return c.with("Cookie", k.AuthorCookie)
	case "reader":
		return c.with("Cookie", k.ReaderCookie)
	}
	return c
}

type reply struct {
	status int
	header http.Header
	text   string
}

func (c client) send(method, path, body string) reply {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	require.NoError(c.t, err)
	request.Header, request.Close = c.header, true
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(c.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	return reply{response.StatusCode, response.Header, string(text)}
}

func (c client) get(path string) reply {
	c.t.Helper()
	return c.send(http.MethodGet, path, "")
}

func (c client) post(path, contentType, body string) reply {
	c.t.Helper()
	r := c.with("Content-Type", contentType).send(http.MethodPost, path, body)
	require.Less(c.t, r.status, http.StatusBadRequest, "%s: %.2000s", path, r.text)
	return r
}

func (c client) postJSON(path, body string) reply {
	c.t.Helper()
	return c.post(path, "application/json", body)
}

func (c client) postForm(path string, pairs ...string) reply {
	c.t.Helper()
	form := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		form.Add(pair[0], pair[1])
	}
	return c.post(path, "application/x-www-form-urlencoded", form.Encode())
}

func (c client) uploadPicture(width int) reply {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "Ridge.png")
	require.NoError(c.t, err)
	require.NoError(c.t, png.Encode(file, image.NewGray(image.Rect(0, 0, width, 40))))
	require.NoError(c.t, form.Close())
	return c.post("/api/admin/media/add", form.FormDataContentType(), body.String())
}

// find returns the first group of a pattern in the reply, or "".
func (r reply) find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(r.text); match != nil {
		return match[1]
	}
	return ""
}

func (r reply) sessionCookie() string {
	for _, line := range r.header.Values("Set-Cookie") {
		if cookie, _, _ := strings.Cut(line, ";"); strings.HasPrefix(cookie, "redink_session=") {
			return cookie
		}
	}
	return ""
}

var lastingMarkup = regexp.MustCompile(
	`<(?:title|pubDate|lastBuildDate|published|updated|lastmod|guid|id|loc)\b[^>]*>([^<]*)`)

// facts is what must last of a reply: each JSON value by its path, or the titles, ids and dates of other text.
func (r reply) facts() map[string]any {
	facts := map[string]any{"status": float64(r.status)}
	var value any
	if location := r.header.Get("Location"); location != "" {
		facts["location"] = location
	} else if json.Unmarshal([]byte(r.text), &value) == nil {
		flatten(facts, "", value)
	} else {
		for i, match := range lastingMarkup.FindAllStringSubmatch(r.text, -1) {
			facts[fmt.Sprintf("text %03d", i)] = match[1]
		}
	}
	return facts
}

func flatten(into map[string]any, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			flatten(into, path+"."+name, field)
		}
	case []any:
		into[path+".length"] = float64(len(value))
		for i, item := range value {
			flatten(into, fmt.Sprintf("%s[%d]", path, i), item)
		}
	default:
		into[path] = value
	}
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// fields names the JSON fields of a reply with their types, as in .data.list[].id:number.
func (r reply) fields() []string {
	types := strings.NewReplacer("float64", "number", "<nil>", "null")
	found := map[string]bool{}
	for path, value := range r.facts() {
		if path[0] == '.' {
			found[listIndex.ReplaceAllString(path, "[]")+":"+types.Replace(fmt.Sprintf("%T", value))] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}
