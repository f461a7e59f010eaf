package app

import (
	"crypto/tls"
	"sync"
	"time"

	"example.com/redink/internal/blog"
)

// Let's Encrypt allows five failures an hour, and an order tries two challenges.
const pauseAfterFailedOrder = 30 * time.Minute

// orderPause repeats a failure for a while. Left alone, autocert would order again at any handshake after a minute.
type orderPause struct {
	mutex   sync.Mutex
	failure error
	until   time.Time

	// findShared, if set, looks for a certificate that another instance has obtained during the pause.
	findShared func() *tls.Certificate
	found      *tls.Certificate
}

type certificateSource func(*tls.ClientHelloInfo) (*tls.Certificate, error)

func (p *orderPause) try(get certificateSource, hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if time.Now().Before(p.until) {
		if p.found == nil && p.findShared != nil {
			p.found = p.findShared()
		}
		if p.found == nil {
			return nil, p.failure
		}
		return p.found, nil
	}
	p.found = nil
	certificate, err := get(hello)
	if err != nil && !blog.IsKind(err, blog.Unavailable) { // while Redis is away, nothing is ordered
		p.failure, p.until = err, time.Now().Add(pauseAfterFailedOrder)
	}
	return certificate, err
}
