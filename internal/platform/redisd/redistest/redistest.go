// Package redistest starts throw-away, real Redis servers for tests.
package redistest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/platform/redisd"
)

const (
	patience     = time.Minute
	configName   = "redis.conf"
	logName      = "redis.log"
	dataConfig   = "appendonly yes\nappendfsync no\nsave \"\"\n"
	socketConfig = dataConfig + "port 0\nunixsocket redis.sock\n"
)

// Server is a redis-server that lives until its test ends. Its methods fail
// the test on error, so call them from the test's goroutine.
type Server struct {
	t                testing.TB
	dir              string
	network, address string
	args             []string
	secure           *redis.Client // of a server that wants TLS and a password

	process      *os.Process
	exited       chan struct{}
	wasDisturbed bool
}

// Start runs Redis on a unix socket, with an append-only file that is never
// synced. args are further options, such as "--maxmemory", "10mb".
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	s := newServer(t, socketConfig, args...)
	s.startOnSocket()
	return s
}

func (s *Server) startOnSocket() {
	s.t.Helper()
	s.network, s.address = "unix", filepath.Join(s.dir, "redis.sock")
	s.start()
}

// URL is the server's address for a client. It stays the same across restarts.
func (s *Server) URL() string {
	if s.network == "unix" {
		return "unix://" + s.address
	}
	return "redis://" + s.address
}

// Stop shuts the server down cleanly, keeping its data for Restart.
func (s *Server) Stop() {
	s.t.Helper()
	if !s.running() {
		return
	}
	s.Resume()
	// Saving keeps the data even when the test has turned the append-only file off.
	s.ask("SAVE")
	s.signal(syscall.SIGTERM)
	s.waitUntil("stop", func() bool { return !s.running() })
}

// Kill ends the server as a crash would.
func (s *Server) Kill() {
	if s.running() {
		_ = s.process.Kill()
		<-s.exited
	}
}

// Restart starts the server again with its data, stopping it first if it runs.
func (s *Server) Restart() {
	s.t.Helper()
	s.Stop()
	s.start()
}

// Pause freezes the server: connections stay open and nothing is answered.
func (s *Server) Pause() {
	s.t.Helper()
	s.signal(syscall.SIGSTOP)
}

// Resume undoes Pause.
func (s *Server) Resume() {
	s.t.Helper()
	s.signal(syscall.SIGCONT)
}

// DropClients closes every connection, as the server's timeout does with idle ones.
func (s *Server) DropClients() { s.ask("CLIENT KILL TYPE normal") }

func newServer(t testing.TB, config string, args ...string) *Server {
	t.Helper()
	s := prepareServer(t, config, args...)
	t.Cleanup(s.remove)
	return s
}

func (s *Server) remove() {
	s.Kill()
	_ = os.RemoveAll(s.dir)
}

func prepareServer(t testing.TB, config string, args ...string) *Server {
	t.Helper()
	// t.TempDir holds the test's name, which can pass the limit on a socket's path.
	dir, err := os.MkdirTemp("/tmp", "redistest-")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{t: t, dir: dir, args: args}
	if err := os.WriteFile(filepath.Join(dir, configName), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *Server) start() {
	s.t.Helper()
	executable, err := redisd.Executable()
	if err != nil {
		s.t.Fatal(err)
	}
	log, err := os.Create(filepath.Join(s.dir, logName))
	if err != nil {
		s.t.Fatal(err)
	}
	defer log.Close()

	cmd := exec.Command(executable, append([]string{filepath.Join(s.dir, configName)}, s.args...)...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), "LC_ALL=C")
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = dieWithParent()
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	exited := make(chan struct{})
	s.process, s.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()

	s.waitUntil("start", func() bool {
		reply := s.ask("PING")
		return reply == "+PONG" || strings.HasPrefix(reply, "-NOAUTH") || !s.running()
	})
	if !s.running() {
		s.fail("start")
	}
}

func (s *Server) running() bool {
	select {
	case <-s.exited:
		return false
	default:
		return s.process != nil
	}
}

func (s *Server) signal(signal os.Signal) {
	s.t.Helper()
	s.wasDisturbed = true
	if err := s.process.Signal(signal); err != nil {
		s.t.Fatalf("signal redis-server: %v", err)
	}
}

// ask returns "" when the server does not answer.
func (s *Server) ask(command string) string {
	if s.secure != nil {
		return s.askSecurely(command)
	}
	reply, _ := redisd.Ask(context.Background(), s.network, s.address, command)
	return reply
}

func (s *Server) waitUntil(action string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(3 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.fail(action)
		}
	}
}

func (s *Server) fail(action string) {
	s.t.Helper()
	log, _ := os.ReadFile(filepath.Join(s.dir, logName))
	s.t.Fatalf("redis-server did not %s. Its log:\n%s", action, log)
}
