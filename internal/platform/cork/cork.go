// Package cork sends a whole reply in one system call. net/http writes anything over 4 KB in two or more,
// and for a cached page those are most of the work.
package cork

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"sync"
)

// largest is the size past which copying a body costs more than a second call.
const largest = 64 << 10

// Listener makes its plain TCP connections corkable. Others, such as TLS ones, pass as they are.
type Listener struct{ net.Listener }

// Accept implements net.Listener.
func (l Listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if tcp, ok := accepted.(*net.TCPConn); ok {
		return &conn{TCPConn: tcp}, err
	}
	return accepted, err
}

// conn is written by one goroutine at a time, as HTTP/1 does.
type conn struct {
	*net.TCPConn
	held *bytes.Buffer
}

func (c *conn) Write(data []byte) (int, error) {
	if c.held != nil {
		return c.held.Write(data)
	}
	return c.TCPConn.Write(data)
}

type connKey struct{}

// ConnContext is for the field of that name in http.Server.
func ConnContext(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, c)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Write sends the header and the whole body of a reply whose Content-Length is set.
func Write(w http.ResponseWriter, r *http.Request, body []byte) error {
	c, isCorkable := r.Context().Value(connKey{}).(*conn)
	if !isCorkable || len(body) > largest {
		_, err := w.Write(body)
		return err
	}
	held := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(held)
	held.Reset()
	c.held = held
	_, err := w.Write(body)
	if err == nil {
		err = http.NewResponseController(w).Flush()
	}
	c.held = nil
	if _, failure := c.Write(held.Bytes()); failure != nil {
		_ = c.Close() // net/http believes that the reply went out, and would reuse the connection
		return failure
	}
	return err
}
