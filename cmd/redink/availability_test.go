package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/redisd/redistest"
)

// load reads and writes at a steady pace, and remembers what was acknowledged.
type load struct {
	t      *testing.T
	token  string
	ctx    context.Context
	cancel context.CancelFunc
	group  sync.WaitGroup

	articles, comments sync.Map // text by id
	written            atomic.Int64
	lastWrite          atomic.Int64 // when the latest acknowledged write began
}

func newLoad(t *testing.T, token string) *load {
	l := &load{t: t, token: token}
	l.ctx, l.cancel = context.WithTimeout(t.Context(), patience)
	t.Cleanup(l.stop)
	return l
}

func (l *load) stop() {
	l.cancel()
	l.group.Wait()
}

func (l *load) repeat(step func(n int)) {
	l.group.Go(func() {
		for n, tick := 0, time.Tick(40*time.Millisecond); l.ctx.Err() == nil; n++ {
			step(n)
			<-tick
		}
	})
}

// send gives a status of 0 when there is no whole reply.
func (l *load) send(method, url, body string, header http.Header) (int, []byte) {
	request, err := http.NewRequestWithContext(context.WithoutCancel(l.ctx), method, url, strings.NewReader(body))
	if !assert.NoError(l.t, err) {
		return 0, nil
	}
	request.Header = header
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, nil
	}
	return response.StatusCode, reply
}

func (l *load) write(server *process) {
	for path, kept := range map[string]*sync.Map{
		"/api/admin/article/add": &l.articles, "/api/article/1/comment/add": &l.comments,
	} {
		l.repeat(func(int) {
			began := time.Now().UnixNano()
			text := fmt.Sprint("Words of ", began)
			status, body := l.send(http.MethodPost, server.url+path, `{"content":"`+text+`"}`, asAuthor(l.token))
			var reply struct{ Data struct{ ID json.Number } }
			if status == http.StatusOK && assert.NoError(l.t, json.Unmarshal(body, &reply)) {
				_, isTaken := kept.Swap(reply.Data.ID.String(), text)
				assert.False(l.t, isTaken, "%s gave the id %s twice", path, reply.Data.ID)
				l.written.Add(1)
				l.lastWrite.Store(began)
			} else {
				assert.Contains(l.t, []int{0, http.StatusServiceUnavailable}, status, string(body))
			}
		})
	}
}

func (l *load) awaitWrites(server *process) {
	goal := l.written.Load() + 20
	server.eventually("take writes", func() bool { return l.written.Load() >= goal })
}

func (l *load) expectNothingLost(server *process) {
	get := func(path string) string {
		_, reply := server.request(http.MethodGet, path, "", asAuthor(l.token))
		return reply
	}
	for id, text := range l.articles.Range {
		assert.Contains(l.t, get(fmt.Sprint("/api/admin/article/", id)), text)
	}
	var thread string
	for pageNo := range l.written.Load()/20 + 1 {
		thread += get(fmt.Sprint("/api/article/1/comment/list?pageNo=", pageNo+1))
	}
	for id, text := range l.comments.Range {
		require.True(l.t, strings.Contains(thread, text.(string)), "comment %s is lost from %.300s", id, thread)
	}
}

func TestAFailoverUnderLoadFailsNoPageAndLosesNoWrite(t *testing.T) {
	t.Parallel()
	group := redistest.StartSecureSentinel(t, 2, 3)
	m := newMachine(t, "REDINK_REDIS="+group.URL())
	token := m.claim()
	one, two := m.serve("--data", "one"), m.serve("--data", "two")
	two.publish(token, "Albatross")
	pages := []string{"/", "/article/1-albatross", "/rss.xml"}
	for _, path := range pages {
		one.eventually("show "+path, func() bool {
			status, page := one.get(path)
			return status == http.StatusOK && strings.Contains(page, "Albatross")
		})
	}
	l := newLoad(t, token)
	l.repeat(func(n int) {
		status, _ := l.send(http.MethodGet, one.url+pages[n%len(pages)], "", http.Header{})
		assert.Equal(t, http.StatusOK, status, pages[n%len(pages)])
	})
	l.write(one)
	l.awaitWrites(one)

	group.Primary.Kill()
	one.eventually("see a promotion", group.HasFailedOver)
	promoted := time.Now()
	one.eventually("write again", func() bool { return l.lastWrite.Load() > promoted.UnixNano() })
	t.Log("writes resumed after", time.Since(promoted))
	l.awaitWrites(one)
	l.stop()

	l.expectNothingLost(one)
	one.publish(token, "Barnacle")
	for _, server := range []*process{one, two} {
		server.awaitSearch("albatross")
		server.awaitSearch("barnacle")
	}
	m.run("check")

	m.env = []string{"REDINK_REDIS=" + strings.Replace(group.URL(), "ca_file=", "client_name=", 1)}
	assert.Contains(t, m.fail("check"), "certificate", "an unknown authority is refused")
}

func TestKillsInTheMidstOfWritesLoseNothingAcknowledged(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	token := m.claim()
	server := m.serve()
	server.publish(token, "Albatross")
	l := newLoad(t, token)
	l.write(server)
	l.awaitWrites(server)
	require.NoError(t, syscall.Kill(m.redisPID(), syscall.SIGKILL))
	l.awaitWrites(server)
	redis := m.redisPID()
	server.stop(syscall.SIGKILL)
	require.NoError(t, syscall.Kill(redis, syscall.SIGKILL))
	l.stop()

	l.expectNothingLost(m.serve())
	m.run("check")
}

func TestMetricsHaveAListenerOfTheirOwn(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.claim()
	server := m.serve("--metrics-listen", "127.0.0.1:0")
	status, _ := server.get("/metrics")
	assert.Equal(t, http.StatusNotFound, status)
	metrics := &process{t: t, url: server.await(&server.stderr, `(http://[\d.:]+)/metrics`)}
	_, text := metrics.get("/metrics")
	assert.Contains(t, text, `redink_requests_total{class="4xx"} 1`)
	assert.Zero(t, server.stop(syscall.SIGTERM))
	assert.Contains(t, m.fail("--listen", "127.0.0.1:0", "--metrics-listen", "nowhere"), "--metrics-listen")
}
