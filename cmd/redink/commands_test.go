package main

import (
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (p *process) acceptsPassword(typed string) bool {
	p.t.Helper()
	form := url.Values{"email": {email}, "password": {typed}}.Encode()
	status, _ := p.request(http.MethodPost, "/login", form,
		http.Header{"Content-Type": {"application/x-www-form-urlencoded"}})
	return status == http.StatusSeeOther
}

func TestOwnerClaimsAndResets(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	server := m.serve()
	claim := []string{"owner", "--name", "Test Author", "--email", email, "--password-stdin"}
	assert.Contains(t, m.fail("owner"), "--password-stdin")
	assert.Contains(t, m.start("short\n", claim...).expect(exitFailed).stderr.String(), "10")
	assert.Contains(t, m.start(password, "owner", "--password-stdin").expect(exitFailed).stderr.String(), "name")
	assert.Contains(t, m.fail("token", "create", "early"), "no author yet")

	assert.Contains(t, m.start("\uFEFF"+password+"\r\n", claim...).expect(0).stdout.String(), "The blog is yours")
	server.eventually("notice its author", func() bool {
		_, page := server.get("/")
		return strings.Contains(page, "Test Author")
	})
	assert.True(t, server.acceptsPassword(password))

	assert.Contains(t, m.start("the second password\n", "owner", "--password-stdin").expect(0).stdout.String(), "reset")
	assert.False(t, server.acceptsPassword(password))
	assert.True(t, server.acceptsPassword("the second password"))

	server.stop(syscall.SIGTERM)
	m.start("the third password\n", claim...).expect(0)
	m.expectRedisStopped()
	assert.True(t, m.serve().acceptsPassword("the third password"))
}

func TestTokens(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	kept := m.claim()
	server := m.serve()
	status := func(token string) int {
		status, _ := server.request(http.MethodGet, "/api/admin/article/list", "", asAuthor(strings.TrimSpace(token)))
		return status
	}
	token := m.run("token", "create", "my phone")
	assert.Regexp(t, `^redink_\w+\n$`, token)
	assert.Equal(t, http.StatusOK, status(token))
	assert.Contains(t, m.fail("token", "create", "my phone"), "my phone")
	assert.Regexp(t, `^my phone\t\S+Z\ntest\t\S+Z\n$`, m.run("token", "list"))

	m.run("token", "create", "feed", "--scope", "read")
	assert.Regexp(t, `(?m)^feed\t\S+Z\tread$`, m.run("token", "list"))

	m.run("token", "revoke", "my phone")
	assert.Equal(t, http.StatusUnauthorized, status(token))
	assert.Equal(t, http.StatusOK, status(kept))
	assert.Contains(t, m.fail("token", "revoke", "my phone"), "my phone")
}

func TestCheckFindsAndRepairs(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	token := m.claim()
	server := m.serve()
	server.publish(token, "Tides")
	assert.Equal(t, "No faults found.\n", m.run("check"))

	for _, damage := range []string{"HSET article:1 likeCount 7", "DEL article:pub:ids", "DEL article:html:1"} {
		_, err := m.askRedis(damage)
		require.NoError(t, err)
	}
	assert.Contains(t, m.start("", "check").expect(exitFailed).stdout.String(), "likeCount")
	assert.Contains(t, m.run("check", "--repair"), "Faults mended")
	_, page := server.get("/api/article/list")
	assert.Contains(t, page, `"likeCount":0`)
	server.stop(syscall.SIGTERM)
	assert.Equal(t, "No faults found.\n", m.run("check"))
}

func TestAMistypedFolderIsNoEmptyBlog(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, command := range []string{"check", "token list", "token create x", "token revoke x"} {
		assert.Contains(t, m.fail(strings.Fields(command+" --data typo")...), "there is no blog in")
	}
	assert.NoDirExists(t, filepath.Join(m.dir, "typo"))
}
