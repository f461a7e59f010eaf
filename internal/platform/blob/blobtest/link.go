package blobtest

import (
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// link is a proxy on loopback.
type link struct {
	listener net.Listener

	mu             sync.Mutex
	conns          []net.Conn
	isCut, isStuck bool
	allowance      int64 // bytes until the cut; 0 is no limit
	hangs          bool  // rather than being cut, when the allowance is spent
	rate           int64 // bytes a second; 0 is no limit
	accepted       int
}

func newLink(t testing.TB, target string) *link {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	l := &link{listener: listener}
	t.Cleanup(func() {
		_ = listener.Close()
		l.Cut()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", target)
			if err != nil {
				_ = client.Close()
				continue
			}
			l.mu.Lock()
			l.conns = append(l.conns, client, server)
			l.accepted++
			l.mu.Unlock()
			go l.carry(client, server)
			go l.carry(server, client)
		}
	}()
	return l
}

func (l *link) carry(from, to net.Conn) {
	defer from.Close()
	defer to.Close()
	piece := make([]byte, 32<<10)
	for {
		count, err := from.Read(piece)
		isCut, isStuck, takes := l.spend(count)
		time.Sleep(takes)
		if err != nil || isCut {
			return
		}
		if isStuck {
			continue
		}
		if _, err := to.Write(piece[:count]); err != nil {
			return
		}
	}
}

func (l *link) spend(count int) (isCut, isStuck bool, takes time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.allowance > 0 {
		l.allowance -= int64(count)
		l.isCut, l.isStuck = l.allowance <= 0 && !l.hangs, l.allowance <= 0 && l.hangs
	}
	if l.rate > 0 {
		takes = time.Duration(count) * time.Second / time.Duration(l.rate)
	}
	return l.isCut, l.isStuck, takes
}

// set drops every connection, and begins anew.
func (l *link) set(isCut, isStuck bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		_ = conn.Close()
	}
	l.conns, l.isCut, l.isStuck, l.allowance, l.rate = nil, isCut, isStuck, 0, 0
}

// Cut drops every connection, and each new one, until Resume.
func (l *link) Cut() { l.set(true, false) }

// Hang takes requests and answers none, until Resume.
func (l *link) Hang() { l.set(false, true) }

// Resume mends the link.
func (l *link) Resume() { l.set(false, false) }

// CutAfter cuts the link once so many more bytes have passed, in either direction.
func (l *link) CutAfter(bytes int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.allowance, l.hangs = max(bytes, 1), false
}

// HangAfter is CutAfter for a link that falls silent.
func (l *link) HangAfter(bytes int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.allowance, l.hangs = max(bytes, 1), true
}

// Throttle slows the link to so many bytes a second, until Resume.
func (l *link) Throttle(rate int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rate = rate
}

// Connections counts those that the link has ever taken.
func (l *link) Connections() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.accepted
}
