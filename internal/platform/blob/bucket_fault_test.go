package blob_test

import (
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/platform/blob/blobtest"
)

func open(t *testing.T, address string) *blob.Bucket {
	t.Helper()
	bucket, err := blob.OpenBucket(address)
	require.NoError(t, err)
	return bucket
}

// calls are all the ways to use a store.
func calls(t *testing.T, store blob.Store) map[string]func() error {
	return map[string]func() error{
		"put":          func() error { return store.Put(t.Context(), "secret", noise(1), 1, "") },
		"put in parts": func() error { return store.Put(t.Context(), "secret", noise(9<<20), -1, "") },
		"remove":       func() error { return store.Remove(t.Context(), "secret") },
		"open": func() error {
			_, err := store.Open(t.Context(), "secret")
			return err
		},
		"list": func() (err error) {
			for _, err = range store.List(t.Context(), "secret") {
				continue
			}
			return err
		},
	}
}

func TestASilentBucketIsWaitedForOnce(t *testing.T) {
	t.Parallel()
	server := blobtest.Start(t)
	server.Hang()
	for _, address := range []string{server.URL(""), strings.Replace(server.URL(""), "&region=us-east-1", "", 1)} {
		for name, call := range calls(t, open(t, address+"&timeout=200ms")) {
			before := server.Connections()
			err := call()
			require.ErrorIs(t, err, blob.ErrBucket, name)
			assert.Regexp(t, `^Cannot use the bucket s3://redink/\w+: its server, [\d.:]+, did not answer for 0\.2 s\.$`, err)
			assert.LessOrEqual(t, server.Connections()-before, 1, name)
		}
	}
}

func TestATransferMayOutlastTheTimeoutButNotFallSilent(t *testing.T) {
	t.Parallel()
	const size = 6 << 20
	server, ctx := blobtest.Start(t), t.Context()
	require.NoError(t, server.Store("").Put(ctx, "film", noise(size), size, ""))
	store := open(t, server.URL("")+"&timeout=3s")
	server.Throttle(size / 5)
	require.NoError(t, store.Put(ctx, "film", noise(size), size, ""))

	server.Resume()
	store = open(t, server.URL("")+"&timeout=1s")
	server.HangAfter(1 << 20)
	_, err := blob.ReadAll(ctx, store, "film")
	require.ErrorContains(t, err, "did not answer")
	server.Resume()
	server.HangAfter(10 << 20)
	require.ErrorContains(t, store.Put(ctx, "long", noise(3*size), -1, ""), "did not answer")
}

func TestAFaultNamesTheBucketAndTheCauseButNoURL(t *testing.T) {
	server, cut := blobtest.Start(t), blobtest.Start(t)
	cut.Cut()
	page := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		http.Error(w, "<html><h1>Not here</h1></html>", http.StatusMethodNotAllowed)
	})
	website, unknown, closed := httptest.NewServer(page), httptest.NewUnstartedServer(page), httptest.NewServer(page)
	defer website.Close()
	unknown.Config.ErrorLog = log.New(io.Discard, "", 0)
	unknown.StartTLS()
	defer unknown.Close()
	closed.Close()
	at := func(endpoint string) *blob.Bucket {
		return open(t, "s3://redink/media?region=us-east-1&endpoint="+url.QueryEscape(endpoint))
	}
	buckets := map[string]*blob.Bucket{
		"cannot be reached (connection refused)":          at(closed.URL),
		"broke off":                                       cut.Store(""),
		"is not trusted":                                  at(unknown.URL),
		"does not speak HTTPS":                            at(strings.TrimPrefix(website.URL, "http://")),
		"answered with an error (405 Method Not Allowed)": at(website.URL),
	}
	absent := open(t, strings.Replace(server.URL(""), "s3://redink", "s3://absent", 1))
	t.Setenv("AWS_SECRET_ACCESS_KEY", "wrong")
	buckets["does not accept the keys"] = server.Store("")
	for cause, bucket := range buckets {
		for name, call := range calls(t, bucket) {
			err := call()
			require.ErrorIs(t, err, blob.ErrBucket, name)
			require.ErrorContains(t, err, "Cannot use the bucket "+bucket.String()+": ", name)
			require.ErrorContains(t, err, cause, name)
			assert.NotRegexp(t, `https?://\w|secret|<`, err, name)
		}
	}
	err := calls(t, absent)["open"]()
	require.ErrorContains(t, err, "has no bucket of that name")
	assert.NotErrorIs(t, err, fs.ErrNotExist)
}
