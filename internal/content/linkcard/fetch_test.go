package linkcard

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/outbound"
)

func TestOEmbedGivesAPlayerOrTheWordsOfAPost(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, map[string]string{
			"/talk":      `<html><link rel="alternate" type="application/json+oembed" href="talk.json">`,
			"/talk.json": `{"html": "<iframe src=\"//speakerdeck.com/player/ab\"></iframe>"}`,
			"/post.json": `{"author_name": "Aki", "provider_name": "X",
				"html": "<blockquote><p>Rain<br>&amp; <a href=\"/\">more</a></p>— Aki</blockquote>"}`,
		}[r.URL.Path])
	}))
	defer server.Close()
	s := &Service{Outbound: outbound.New(netip.Addr.IsLoopback)}

	page, err := s.readPage(t.Context(), server.URL+"/talk")
	require.NoError(t, err)
	assert.Equal(t, "//speakerdeck.com/player/ab", s.findPlayer(t.Context(), page))

	found, err := s.oEmbed(t.Context(), server.URL+"/post.json")
	require.NoError(t, err)
	assert.Equal(t, blog.Card{Title: "Aki", Description: "Rain & more", Site: "X"}, found.post())
}
