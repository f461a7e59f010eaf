package handlers_test

import (
	"fmt"
	"net"
	"runtime"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
)

func TestAFeedOfHugeArticlesAbridgesTheOlderOnesAndIsCached(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Short", "<p>All of a short one.</p>")
	long := "<p>It begins &lt;here&gt;. " + strings.Repeat("rain ", 240_000) + "THE END</p>"
	older := b.Post("Older", long)
	b.Post("Newer", long)
	for _, path := range []string{"/rss.xml", "/atom.xml", "/feed.json"} {
		parsed, err := gofeed.NewParser().ParseString(b.Visitor().Get(path).Expect(200).Body)
		require.NoError(t, err)
		require.Len(t, parsed.Items, 3)
		text := func(i int) string { return parsed.Items[i].Content + parsed.Items[i].Description }
		assert.True(t, strings.Contains(text(0), "THE END"), path)
		assert.False(t, strings.Contains(text(1), "THE END"), path)
		assert.Contains(t, text(1), "<p>It begins &lt;here&gt;. rain")
		assert.Contains(t, text(1), `<a href="`+b.URL+older.Path()+`">Read the whole article</a>`)
		assert.Contains(t, text(2), "<p>All of a short one.</p>")

		misses := b.Cache.Misses.Load()
		b.Visitor().Get(path).Expect(200)
		assert.Equal(t, misses, b.Cache.Misses.Load(), path)
	}
}

func TestClientsThatStopReadingKeepNobodyWaiting(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	// Escaped in a feed, this is more than a socket's buffers hold.
	b.Post("Long", "<p>"+strings.Repeat("&amp;", 400_000)+"</p>")
	for range min(runtime.GOMAXPROCS(0), 8) {
		stalled, err := net.Dial("tcp", strings.TrimPrefix(b.URL, "http://"))
		require.NoError(t, err)
		defer stalled.Close()
		require.NoError(t, stalled.(*net.TCPConn).SetReadBuffer(1024))
		_, err = fmt.Fprint(stalled, "GET /feed.json HTTP/1.1\r\nHost: blog.test\r\nHX-Request: true\r\n\r\n")
		require.NoError(t, err)
		status := make([]byte, len("HTTP/1.1 200"))
		_, err = stalled.Read(status)
		require.NoError(t, err)
		require.Equal(t, "HTTP/1.1 200", string(status))
	}
	b.Visitor().Get("/search?q=long").Expect(200)
}
