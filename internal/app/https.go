package app

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"example.com/redink/internal/blog"
)

// HTTPSConfig says whose certificate to keep, and who issues it.
type HTTPSConfig struct {
	Domain    string // in lower case and ASCII
	Directory *url.URL
	Email     string
	Roots     *x509.CertPool // trusted for Directory; nil means the system's
}

// HTTPS obtains and renews the certificate of one domain.
type HTTPS struct {
	manager *autocert.Manager
	cache   *sharedCertificates
	domain  string
	log     *slog.Logger
	// Each kind of key is ordered by itself.
	ecdsaOrders, rsaOrders orderPause
}

// NewHTTPS asks nobody for anything yet.
func NewHTTPS(cfg Config, https HTTPSConfig) *HTTPS {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = &tls.Config{RootCAs: https.Roots, MinVersion: tls.VersionTLS12}
	// Each authority has its own, or a staging certificate would outlive the move to a real one.
	authority := https.Directory.Hostname()
	cache := &sharedCertificates{
		disk: autocert.DirCache(filepath.Join(cfg.DataDir, "certificates", authority)), authority: authority,
		domain: https.Domain, log: cfg.Log,
	}
	h := &HTTPS{domain: https.Domain, log: cfg.Log, cache: cache, manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		Email:  https.Email,
		Client: &acme.Client{DirectoryURL: https.Directory.String(), HTTPClient: &http.Client{Transport: transport},
			UserAgent: "Redink"},
		Cache: cache,
		HostPolicy: func(_ context.Context, host string) error {
			if (&url.URL{Host: host}).Hostname() != https.Domain {
				return fmt.Errorf("this blog is not %q", host)
			}
			return nil
		},
	}}
	h.ecdsaOrders.findShared = func() *tls.Certificate { return cache.ready(https.Domain) }
	h.rsaOrders.findShared = func() *tls.Certificate { return cache.ready(https.Domain + "+rsa") } // autocert's name
	return h
}

// Serve runs the blog on secure, and answers challenges and redirects on plain, until ctx ends.
func (h *HTTPS) Serve(ctx context.Context, blogServer *Server, secure, plain net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	h.cache.store = blogServer.Store
	redirector := newHTTPServer(h.manager.HTTPHandler(redirectTo(blogServer.base)), h.log)
	stopped := make(chan error, 1)
	go func() {
		stopped <- redirector.Serve(plain)
		stop()
	}()
	go h.watch(ctx)
	config := h.manager.TLSConfig()
	config.GetCertificate = h.certificateFor
	err := errors.Join(blogServer.Serve(ctx, tls.NewListener(secure, config)), redirector.Close())
	if failure := <-stopped; !errors.Is(failure, http.ErrServerClosed) {
		return errors.Join(err, failure)
	}
	return err
}

func redirectTo(base blog.BaseURL) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target := url.URL{Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, base.Origin+target.String(), http.StatusPermanentRedirect)
	})
}

// certificateFor answers a handshake. An RSA certificate is ordered only for a client that can use no other.
func (h *HTTPS) certificateFor(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if !strings.EqualFold(hello.ServerName, h.domain) {
		return nil, fmt.Errorf("this blog is not %q", hello.ServerName)
	}
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) { // the authority, checking a challenge
		return h.manager.GetCertificate(hello)
	}
	certificate, err := h.certificate()
	if err != nil || hello.SupportsCertificate(certificate) == nil {
		return certificate, err
	}
	return h.rsaOrders.try(h.manager.GetCertificate, hello)
}

func (h *HTTPS) certificate() (*tls.Certificate, error) {
	// The cipher suite picks the ECDSA certificate, as a browser's greeting would.
	suites := []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
	hello := &tls.ClientHelloInfo{ServerName: h.domain, CipherSuites: suites}
	return h.ecdsaOrders.try(h.manager.GetCertificate, hello)
}

// watch asks for the certificate before a visitor does, and tells how it fares, because autocert logs nothing.
func (h *HTTPS) watch(ctx context.Context) {
	var reported time.Time
	for {
		switch certificate, err := h.certificate(); {
		case ctx.Err() != nil:
			return
		case err != nil:
			h.log.Error("no certificate: check that the domain points here and that ports 80 and 443 are open", "domain",
				h.domain, "error", err)
		case isOverdue(certificate.Leaf):
			h.log.Error("the certificate has not been renewed: check the domain's DNS and ports 80 and 443", "domain", h.domain,
				"expires", certificate.Leaf.NotAfter)
		case !certificate.Leaf.NotAfter.Equal(reported):
			reported = certificate.Leaf.NotAfter
			h.log.Info("certificate ready", "domain", h.domain, "expires", reported)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pauseAfterFailedOrder):
		}
	}
}

// isOverdue is true once half the time that autocert leaves for renewing has gone.
func isOverdue(leaf *x509.Certificate) bool {
	return time.Until(leaf.NotAfter) < min(leaf.NotAfter.Sub(leaf.NotBefore)/3, 30*24*time.Hour)/2
}
