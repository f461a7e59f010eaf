package app

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/crypto/acme/autocert"

	"example.com/redink/store"
)

// orderLife is how long other instances leave the first order to the one that began it.
const orderLife = time.Minute

// sharedCertificates keeps certificates, keys and challenges in Redis, so that any instance can answer the authority.
// The copy on disk serves while Redis is away or full, and brings in what an earlier release kept there.
type sharedCertificates struct {
	store     *store.Store
	disk      autocert.DirCache
	authority string
	domain    string
	log       *slog.Logger
}

func (c *sharedCertificates) field(name string) string { return c.authority + "/" + name }

// Get waits for a certificate that another instance is ordering.
func (c *sharedCertificates) Get(ctx context.Context, name string) ([]byte, error) {
	for {
		content, err := c.find(ctx, name)
		if name != c.domain || !errors.Is(err, autocert.ErrCacheMiss) {
			return content, err
		}
		// A Redis that takes no writes must not keep the blog from having a certificate.
		if isOurs, failure := c.store.ClaimCertificateOrder(ctx, orderLife); isOurs || failure != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(250 * time.Millisecond):
		}
	}
}

func (c *sharedCertificates) find(ctx context.Context, name string) ([]byte, error) {
	shared, err := c.store.Certificate(ctx, c.field(name))
	if shared != "" {
		return []byte(shared), nil
	}
	local, diskErr := c.disk.Get(ctx, name)
	switch {
	case diskErr == nil && err == nil:
		c.share(ctx, name, local)
	case diskErr != nil && err != nil: // no miss, which would order a certificate that Redis may hold
		return nil, err
	}
	return local, diskErr
}

// ready is nil unless there is a certificate of that name that has not expired. It neither orders nor waits for one.
func (c *sharedCertificates) ready(name string) *tls.Certificate {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	content, _ := c.find(ctx, name) // what cannot be read is no certificate
	certificate, err := tls.X509KeyPair(content, content)
	if err != nil || time.Now().After(certificate.Leaf.NotAfter) {
		return nil
	}
	return &certificate
}

func (c *sharedCertificates) share(ctx context.Context, name string, content []byte) bool {
	err := c.store.SaveCertificate(ctx, c.field(name), string(content))
	if err != nil {
		c.log.Warn("a certificate or a challenge was not shared with other instances", "error", err)
	}
	return err == nil
}

// Put succeeds if either place has taken it.
func (c *sharedCertificates) Put(ctx context.Context, name string, content []byte) error {
	if err := c.disk.Put(ctx, name, content); !c.share(ctx, name, content) {
		return err
	}
	return nil
}

// Delete forgets a challenge that has been answered.
func (c *sharedCertificates) Delete(ctx context.Context, name string) error {
	return errors.Join(c.disk.Delete(ctx, name), c.store.DeleteCertificate(ctx, c.field(name)))
}
