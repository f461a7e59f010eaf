package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/redisd/redistest"
)

func TestFirstStart(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	server := m.serve()
	link := server.await(&server.stdout, `(http://\S+/setup\?token=\w+)\n`)
	status, page := server.get(strings.TrimPrefix(link, server.url))
	assert.Equal(t, http.StatusOK, status)
	assert.Contains(t, page, `name="password"`)

	options, err := redis.ParseURL("unix://" + m.redisSocket())
	require.NoError(t, err)
	client := redis.NewClient(options)
	defer client.Close()
	config := client.ConfigGet(t.Context(), "*").Val()
	assert.Equal(t, []string{"yes", "always", "0"}, []string{config["appendonly"], config["appendfsync"], config["port"]})

	assert.Contains(t, m.fail("--listen", "127.0.0.1:0"), "already serving this data folder")
	assert.Contains(t, m.fail("--listen", strings.TrimPrefix(server.url, "http://")), "is in use")
	status, _ = server.get("/")
	assert.Equal(t, http.StatusOK, status, "a refused copy must leave Redis running")

	assert.Zero(t, server.stop(os.Interrupt))
	m.expectRedisStopped()
}

func TestShutdownFinishesRequestsAndKeepsReads(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	token := m.claim()
	server := m.serve()
	server.publish(token, "Tides")

	address := strings.TrimPrefix(server.url, "http://")
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer conn.Close()
	const body = `{"title":"Latecomer","status":1}`
	fmt.Fprintf(conn, "POST /api/admin/article/add HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n"+
		"Content-Type: application/json\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", address, token, len(body))
	replies := bufio.NewReader(conn)
	nextStatus := func() int {
		response, err := http.ReadResponse(replies, nil)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	require.Equal(t, http.StatusContinue, nextStatus())

	for range 3 {
		server.get("/article/1-tides")
	}
	require.NoError(t, server.cmd.Process.Signal(syscall.SIGTERM))
	server.eventually("stop listening", func() bool {
		probe, err := net.Dial("tcp", address)
		return err != nil || probe.Close() != nil
	})
	_, err = io.WriteString(conn, body)
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, nextStatus())
	server.expect(0)
	assert.Empty(t, server.stdout.String(), "a claimed blog has no set-up link")
	m.expectRedisStopped()

	server = m.serve()
	server.awaitSearch("latecomer")
	reads, err := m.askRedis("HGET article:1 readCount")
	require.NoError(t, err)
	assert.Equal(t, "3", reads)
}

func TestKillingEitherProcessLosesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	token := m.claim()
	server := m.serve()

	server.publish(token, "Albatross")
	orphan := m.redisPID()
	server.stop(syscall.SIGKILL)
	server = m.serve()
	assert.Equal(t, orphan, m.redisPID(), "the Redis that was left behind is adopted")
	server.awaitSearch("albatross")

	server.publish(token, "Barnacle")
	require.NoError(t, syscall.Kill(orphan, syscall.SIGKILL))
	server.await(&server.stderr, "(starting it again)")
	server.awaitSearch("barnacle")
	// Writes have connections of their own, which go-redis may wait a second longer to dial again.
	server.eventually("be ready", func() bool {
		status, _ := server.get("/readyz")
		return status == http.StatusOK
	})

	server.publish(token, "Cormorant")
	restarted := m.redisPID()
	server.stop(syscall.SIGKILL)
	require.NoError(t, syscall.Kill(restarted, syscall.SIGKILL))
	server = m.serve()
	for _, word := range []string{"albatross", "barnacle", "cormorant"} {
		server.awaitSearch(word)
	}
	assert.Zero(t, server.stop(syscall.SIGTERM))
	m.expectRedisStopped()
	m.run("check")
}

func TestNohupKeepsTheBlogRunning(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	token := m.claim()
	m.wrapper = []string{"nohup"}
	server := m.serve()
	require.NoError(t, server.cmd.Process.Signal(syscall.SIGHUP))
	server.publish(token, "Afterwards")
	server.awaitSearch("afterwards")
}

func TestOwnRedisGetsWarnings(t *testing.T) {
	t.Parallel()
	forgetful := redistest.Start(t, "--appendonly", "no", "--maxmemory-policy", "allkeys-lru")
	m := newMachine(t)
	log := m.serve("--redis", forgetful.URL()).stderr.String()
	assert.Contains(t, log, "persistence is off")
	assert.Contains(t, log, "eviction is on")
	assert.NoDirExists(t, filepath.Join(m.dir, "data", "redis"))
	assert.Contains(t, m.fail("--redis", forgetful.URL(), "--listen", "127.0.0.1:0"), "its own --data folder")

	assert.NotContains(t, newMachine(t).serve("--redis", redistest.Start(t).URL()).stderr.String(), "WARN")
}

func TestSentinelGroup(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "REDINK_REDIS="+redistest.StartSentinel(t, 0, 1).URL())
	token := m.claim()
	server := m.serve()
	server.publish(token, "Watchtower")
	server.awaitSearch("watchtower")
	assert.NoDirExists(t, filepath.Join(m.dir, "data", "redis"))
	assert.Zero(t, server.stop(syscall.SIGTERM))
}
