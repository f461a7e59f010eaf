package redisd

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	socketName = "redis.sock"
	// macOS allows 104 bytes and Linux 108, counting the final NUL.
	maxSocketPath = 103
	replyTimeout  = 5 * time.Second
)

// socket is a path to Redis's socket that is short enough to dial. The socket
// itself is always in the data folder, where Redis binds it by a relative name.
type socket struct {
	path    string
	linkDir *os.File // the temporary folder holding a link, when the real path is too long
}

func openSocket(dir string) (*socket, error) {
	path := filepath.Join(dir, socketName)
	if len(path) <= maxSocketPath {
		return &socket{path: path}, nil
	}
	// Not TMPDIR, which can be too long as well.
	name, err := os.MkdirTemp("/tmp", "redink-")
	if err != nil {
		return nil, fmt.Errorf("%s is too long for a socket, and a shorter link cannot be made: %w", path, err)
	}
	linkDir, err := os.Open(name)
	if err != nil {
		return nil, errors.Join(err, os.Remove(name))
	}
	// systemd-tmpfiles does not age a locked folder out from under a long-running blog.
	_ = syscall.Flock(int(linkDir.Fd()), shared|syscall.LOCK_NB)
	s := &socket{path: filepath.Join(name, socketName), linkDir: linkDir}
	if err := os.Symlink(path, s.path); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *socket) close() {
	if s != nil && s.linkDir != nil {
		_ = os.RemoveAll(s.linkDir.Name())
		_ = s.linkDir.Close()
	}
}

func (s *socket) ask(ctx context.Context, command string) (string, error) {
	return Ask(ctx, "unix", s.path, command)
}

// nobodyListens tells a dead socket from a Redis that is slow to answer.
func nobodyListens(err error) bool {
	return errors.Is(err, syscall.ENOENT) || errors.Is(err, syscall.ECONNREFUSED)
}

// Ask sends one inline command on a new connection. It returns the contents
// of a bulk string, or else the reply's first line, such as "+PONG" or "-LOADING …".
func Ask(ctx context.Context, network, address, command string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })

	if _, err := io.WriteString(conn, command+"\r\n"); err != nil {
		return "", err
	}
	reader := bufio.NewReader(conn)
	line, err := reader.ReadString('\n')
	if err != nil {
		return "", err
	}
	line = strings.TrimSpace(line)
	if size, err := strconv.Atoi(line[min(1, len(line)):]); err == nil && line[0] == '$' && size >= 0 {
		body := make([]byte, size)
		_, err := io.ReadFull(reader, body)
		return string(body), err
	}
	return line, nil
}
