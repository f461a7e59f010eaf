package redisd

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const ownerVariable = "REDISD_TEST_OWNER"

var quiet = slog.New(slog.DiscardHandler)

func TestMain(m *testing.M) {
	if dir := os.Getenv(ownerVariable); dir != "" {
		if err := runOwner(dir); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// runOwner plays the serve command: after an interrupt it drains until its input ends.
func runOwner(dir string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	s, err := Own(ctx, dir, quiet)
	if err != nil {
		return err
	}
	fmt.Println(s.URL())
	<-ctx.Done()
	fmt.Println("draining")
	_, _ = io.Copy(io.Discard, os.Stdin)
	return s.Close()
}

type owner struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Scanner
	url    string
}

func (o *owner) URL() string { return o.url }

// startOwner runs runOwner in a process group of its own, as a shell would.
func startOwner(t *testing.T, dir string) *owner {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), ownerVariable+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := cmd.StdinPipe()
	check(t, err)
	output, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	o := &owner{Cmd: cmd, input: input, output: bufio.NewScanner(output)}
	o.output.Scan()
	if o.url = o.output.Text(); !strings.HasPrefix(o.url, "unix://") {
		t.Fatalf("the owner said %q", o.url)
	}
	return o
}

// shortDir is a data folder whose socket needs no link.
func shortDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "redisd-")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func open(t *testing.T, how func(context.Context, string, *slog.Logger) (*Server, error), dir string) *Server {
	t.Helper()
	s, err := how(t.Context(), dir, quiet)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

type addressed interface{ URL() string }

// ask returns "" when Redis does not answer.
func ask(s addressed, command string) string {
	address, _ := url.Parse(s.URL())
	reply, _ := Ask(context.Background(), "unix", address.Path, command)
	return reply
}

func expect(t *testing.T, s addressed, command, want string) {
	t.Helper()
	if got := ask(s, command); got != want {
		t.Fatalf("%s = %q, want %q", command, got, want)
	}
}

func pid(t *testing.T, s addressed) int {
	t.Helper()
	match := regexp.MustCompile(`process_id:(\d+)`).FindStringSubmatch(ask(s, "INFO server"))
	if match == nil {
		t.Fatal("Redis does not answer")
	}
	id, err := strconv.Atoi(match[1])
	check(t, err)
	return id
}

// starts counts the redis-servers that have ever run in a data folder.
func starts(t *testing.T, dir string) int {
	t.Helper()
	log, err := os.ReadFile(filepath.Join(dir, "redis", logName))
	check(t, err)
	return strings.Count(string(log), "just started")
}

func appendOnlyFile(t *testing.T, dir string) string {
	t.Helper()
	for _, pattern := range []string{"appendonlydir/*.incr.aof", "appendonly.aof"} {
		if files, _ := filepath.Glob(filepath.Join(dir, "redis", pattern)); len(files) == 1 {
			return files[0]
		}
	}
	t.Fatal("there is no append-only file")
	return ""
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
