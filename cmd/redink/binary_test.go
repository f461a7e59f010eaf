package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/redisd"
)

const (
	asBinary = "TEST_AS_REDINK"
	email    = "author@example.test"
	password = "a long test password"
	patience = time.Minute
)

// TestMain lets the test binary stand in for redink, which spares a second build.
func TestMain(m *testing.M) {
	if os.Getenv(asBinary) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// machine is a working folder with an environment. Its blog is in ./data.
type machine struct {
	t       *testing.T
	dir     string
	env     []string
	binary  string   // empty means this build
	wrapper []string // a command that runs redink, such as nohup
}

func newMachine(t *testing.T, env ...string) *machine {
	if testing.Short() {
		t.Skip("runs the binary")
	}
	return &machine{t: t, dir: t.TempDir(), env: env}
}

// output can be read while a process writes it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr output
	exited         chan struct{}
	url            string // of a server
}

func (m *machine) start(stdin string, args ...string) *process {
	m.t.Helper()
	self, err := os.Executable()
	require.NoError(m.t, err)
	line := slices.Concat(m.wrapper, []string{cmp.Or(m.binary, self)}, args)
	p := &process{t: m.t, cmd: exec.Command(line[0], line[1:]...), exited: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "REDINK_") })
	p.cmd.Env = slices.Concat(inherited, []string{asBinary + "=1", "GORACE=atexit_sleep_ms=0"}, m.env)
	p.cmd.Dir, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = m.dir, strings.NewReader(stdin), &p.stdout, &p.stderr
	require.NoError(m.t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()
	m.t.Cleanup(func() { p.stop(syscall.SIGTERM) })
	return p
}

func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		_ = p.cmd.Process.Kill()
		p.t.Fatalf("%v did not exit:\n%s", p.cmd.Args[1:], &p.stderr)
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) stop(signal os.Signal) int {
	p.t.Helper()
	_ = p.cmd.Process.Signal(signal)
	return p.wait()
}

func (p *process) expect(code int) *process {
	p.t.Helper()
	require.Equal(p.t, code, p.wait(), "%v:\n%s%s", p.cmd.Args[1:], &p.stdout, &p.stderr)
	return p
}

// run returns what a successful command prints.
func (m *machine) run(args ...string) string {
	m.t.Helper()
	return m.start("", args...).expect(0).stdout.String()
}

// fail returns the complaint of a command that fails.
func (m *machine) fail(args ...string) string {
	m.t.Helper()
	return m.start("", args...).expect(exitFailed).stderr.String()
}

// claim creates the author and returns an API token.
func (m *machine) claim() string {
	m.t.Helper()
	m.start(password, "owner", "--name", "Test Author", "--email", email, "--password-stdin").expect(0)
	return strings.TrimSpace(m.run("token", "create", "test"))
}

func (m *machine) serve(args ...string) *process {
	m.t.Helper()
	p := m.start("", append(args, "--listen", "127.0.0.1:0")...)
	p.url = "http://" + p.await(&p.stderr, `listen"?[=:]"?([\d.:]+)`)
	return p
}

// await returns the pattern's group once the output matches.
func (p *process) await(out *output, pattern string) string {
	p.t.Helper()
	compiled := regexp.MustCompile(pattern)
	p.eventually("print "+pattern, func() bool { return compiled.MatchString(out.String()) })
	return compiled.FindStringSubmatch(out.String())[1]
}

func (p *process) eventually(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.After(patience); !done(); {
		select {
		case <-time.After(20 * time.Millisecond):
		case <-p.exited:
			p.t.Fatalf("redink exited, and did not %s:\n%s", what, &p.stderr)
		case <-deadline:
			p.t.Fatalf("redink did not %s:\n%s", what, &p.stderr)
		}
	}
}

func (p *process) request(method, path, body string, header http.Header) (status int, text string) {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.url+path, strings.NewReader(body))
	require.NoError(p.t, err)
	request.Header, request.Close = header, true
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(p.t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	require.NoError(p.t, err)
	return response.StatusCode, string(reply)
}

func (p *process) get(path string) (status int, text string) {
	p.t.Helper()
	return p.request(http.MethodGet, path, "", http.Header{"User-Agent": {"Mozilla/5.0"}}) // only a browser reads
}

func asAuthor(token string) http.Header {
	return http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
}

func (p *process) publish(token, title string) {
	p.t.Helper()
	body, err := json.Marshal(map[string]any{"title": title, "content": "<p>Text</p>", "status": 1})
	require.NoError(p.t, err)
	status, reply := p.request(http.MethodPost, "/api/admin/article/add", string(body), asAuthor(token))
	require.Equal(p.t, http.StatusOK, status, reply)
}

func (p *process) awaitSearch(word string) {
	p.t.Helper()
	p.eventually("find "+word, func() bool {
		_, reply := p.get("/api/search?q=" + word)
		return strings.Contains(reply, `"total":1,`)
	})
}

// redisSocket is a link to the private Redis, because the folder's path may be too long for a socket.
func (m *machine) redisSocket() string {
	short, err := os.MkdirTemp("/tmp", "redink-")
	require.NoError(m.t, err)
	m.t.Cleanup(func() { _ = os.RemoveAll(short) })
	link := filepath.Join(short, "redis.sock")
	require.NoError(m.t, os.Symlink(filepath.Join(m.dir, "data", "redis", "redis.sock"), link))
	return link
}

func (m *machine) askRedis(command string) (string, error) {
	return redisd.Ask(m.t.Context(), "unix", m.redisSocket(), command)
}

func (m *machine) redisPID() int {
	m.t.Helper()
	info, err := m.askRedis("INFO server")
	require.NoError(m.t, err)
	pid, err := strconv.Atoi(regexp.MustCompile(`process_id:(\d+)`).FindStringSubmatch(info)[1])
	require.NoError(m.t, err)
	return pid
}

func (m *machine) expectRedisStopped() {
	m.t.Helper()
	_, err := m.askRedis("PING")
	require.Error(m.t, err, "the private Redis still runs")
}
