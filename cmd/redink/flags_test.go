package main

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/redisd/redistest"
)

func TestFlagsGoAnywhereAndBeatVariables(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "REDINK_DATA=elsewhere")
	m.claim()
	assert.DirExists(t, filepath.Join(m.dir, "elsewhere", "redis"))
	m.env = []string{"REDINK_DATA=unused"}
	m.run("--data", "elsewhere", "token", "create", "before")
	m.run("token", "--data=elsewhere", "create", "between")
	m.run("token", "create", "after", "--data", "elsewhere")
	assert.Equal(t, 4, strings.Count(m.run("token", "list", "--data", "elsewhere"), "\n"))
}

func TestEveryFlagIsAVariable(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for command, flags := range map[string]string{
		"serve": "data redis media-dir log-level log-format listen base-url trusted-proxy readers-per-hour",
		"owner": "name email password-stdin",
		"check": "repair",
	} {
		help := m.run(command, "--help")
		for flag := range strings.FieldsSeq(flags) {
			assert.Contains(t, help, "--"+flag)
			assert.Contains(t, help, "($REDINK_"+strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))+")")
		}
	}
}

func TestServingBehindAProxyByVariables(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "REDINK_BASE_URL=https://blog.example.test/", "REDINK_TRUSTED_PROXY=10.0.0.0/8, 127.0.0.1",
		"REDINK_READERS_PER_HOUR=1", "REDINK_LOG_FORMAT=json", "REDINK_DATA=", "REDINK_LOG_LEVEL=")
	token := m.claim()
	assert.DirExists(t, filepath.Join(m.dir, "data"), "an empty variable means the default")
	server := m.serve("serve")
	assert.Contains(t, server.stderr.String(), `"url":"https://blog.example.test/"`)
	server.publish(token, "Tides")
	likeFrom := func(address string) int {
		status, _ := server.request(http.MethodPost, "/api/article/1/like", "", http.Header{"X-Forwarded-For": {address}})
		return status
	}
	assert.Equal(t, []int{200, 429, 200}, []int{likeFrom("192.0.2.1"), likeFrom("192.0.2.1"), likeFrom("192.0.2.2")})
}

func TestBadFlagsAreExplainedWithoutPasswords(t *testing.T) {
	t.Parallel()
	withLogin := strings.Replace(redistest.Start(t).URL(), "://", "://nobody:hunter2@", 1)
	m := newMachine(t, "REDINK_LISTEN=127.0.0.1:0")
	for _, c := range []struct {
		line, want string
		code       int
	}{
		{"chek", "unexpected argument chek", exitMisused},
		{"token create", "<name>", exitMisused},
		{"--log-level loud", "--log-level", exitMisused},
		{"--rediss=redis://:hunter2@localhost", "unknown flag", exitMisused},
		{"check redis://:hunter2@localhost", "unexpected argument redis://***@localhost", exitMisused},
		{"check redis://localhost?password=hunter2", "unexpected argument", exitMisused},
		{"--listen 8080", "such as 127.0.0.1:8080", exitFailed},
		{"--base-url blog.example.test", "--base-url", exitFailed},
		{"--base-url https://me:hunter2@blog.example.test", "--base-url", exitFailed},
		{"--trusted-proxy 10.0.0.0/33", "--trusted-proxy", exitFailed},
		{"--cache-mb=-1", "--cache-mb must be from 0", exitFailed},
		{"--cache-mb 9000000000000", "--cache-mb must be from 0", exitFailed},
		{"--readers-per-hour 0", "at least 1", exitFailed},
		{"--redis redis://:hunter2@%zz", "Redis URL is not valid", exitFailed},
		{"check --redis :hunter2@localhost:6379", "Redis URL is not valid", exitFailed},
		{"check --redis unix://:hunter2@" + m.dir + "/absent.sock", "cannot use Redis", exitFailed},
		{"check --redis " + withLogin, "WRONGPASS", exitFailed},
	} {
		p := m.start("", strings.Fields(c.line)...)
		require.Equal(t, c.code, p.wait(), "%s: %s", c.line, &p.stderr)
		assert.Contains(t, p.stderr.String(), c.want, c.line)
		assert.NotContains(t, p.stdout.String()+p.stderr.String(), "hunter2", c.line)
	}
}
