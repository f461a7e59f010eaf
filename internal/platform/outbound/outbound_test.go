package outbound

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyTheInternetIsPublic(t *testing.T) {
	for _, ip := range []string{"8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8"} {
		assert.True(t, IsPublic(netip.MustParseAddr(ip)), ip)
	}
	for _, ip := range []string{
		"127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1",
		"255.255.255.255", "::", "::1", "::ffff:192.168.0.1", "fd00::1", "fe80::1%eth0", "64:ff9b::a00:1", "2002:a00:1::",
	} {
		assert.False(t, IsPublic(netip.MustParseAddr(ip)), ip)
	}
}

func TestAFetchIsBoundedAndEachConnectionIsJudged(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/moved":
			w.Header().Set("Connection", "close")
			http.Redirect(w, r, "/", http.StatusFound)
		case "/missing":
			http.NotFound(w, r)
		case "/silent":
			<-r.Context().Done()
		default:
			_, _ = io.WriteString(w, "0123456789")
		}
	}))
	defer server.Close()
	get := func(client *Client, path string, limits Limits) (string, error) {
		response, err := client.Get(t.Context(), server.URL+path, limits)
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return string(body), err
	}
	ample, local := Limits{Bytes: 10, Time: time.Minute}, New(netip.Addr.IsLoopback)

	_, err := get(New(IsPublic), "/", ample)
	require.ErrorIs(t, err, ErrPrivate)
	assert.Zero(t, requests.Load())
	_, err = get(New(func(netip.Addr) bool { return requests.Load() == 0 }), "/moved", ample)
	require.ErrorIs(t, err, ErrPrivate, "the redirect is judged too")

	body, err := get(local, "/moved", ample)
	require.NoError(t, err)
	assert.Equal(t, "0123456789", body)
	_, err = get(local, "/", Limits{Bytes: 9, Time: time.Minute})
	require.ErrorIs(t, err, ErrTooLarge)
	_, err = get(local, "/missing", ample)
	require.ErrorIs(t, err, StatusError(http.StatusNotFound))
	_, err = get(local, "/silent", Limits{Bytes: 10, Time: time.Millisecond})
	require.Error(t, err)
}
