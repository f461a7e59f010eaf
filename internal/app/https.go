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
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"example.com/redink/internal/blog"
)

// certificateCheck is also the pause after a failed order. Let's Encrypt allows five failures an hour, and an order tries two challenges.
const certificateCheck = 30 * time.Minute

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
	domain  string
	log     *slog.Logger
}

// NewHTTPS asks nobody for anything yet.
func NewHTTPS(cfg Config, https HTTPSConfig) *HTTPS {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = &tls.Config{RootCAs: https.Roots, MinVersion: tls.VersionTLS12}
	return &HTTPS{domain: https.Domain, log: cfg.Log, manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		Email:  https.Email,
		Client: &acme.Client{DirectoryURL: https.Directory.String(), HTTPClient: &http.Client{Transport: transport}, UserAgent: "Redink"},
		// A folder for each authority, or a staging certificate would outlive the move to a real one.
		Cache: autocert.DirCache(filepath.Join(cfg.DataDir, "certificates", https.Directory.Hostname())),
		HostPolicy: func(_ context.Context, host string) error {
			if (&url.URL{Host: host}).Hostname() != https.Domain {
				return fmt.Errorf("this blog is not %q", host)
			}
			return nil
		},
	}}
}

// Serve runs the blog on secure, and answers challenges and redirects on plain, until ctx ends.
func (h *HTTPS) Serve(ctx context.Context, blogServer *Server, secure, plain net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	redirector := newHTTPServer(h.manager.HTTPHandler(redirectTo(blogServer.base)), h.log)
	stopped := make(chan error, 1)
	go func() {
		stopped <- redirector.Serve(plain)
		stop()
	}()
	go h.watch(ctx)
	err := errors.Join(blogServer.Serve(ctx, tls.NewListener(secure, h.manager.TLSConfig())), redirector.Close())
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

// watch asks for the certificate before a visitor does, and tells how it fares, because autocert logs nothing.
func (h *HTTPS) watch(ctx context.Context) {
	// The cipher suite picks the ECDSA certificate, as a browser's greeting would.
	hello := &tls.ClientHelloInfo{ServerName: h.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	var reported time.Time
	for {
		switch certificate, err := h.manager.GetCertificate(hello); {
		case ctx.Err() != nil:
			return
		case err != nil:
			h.log.Error("no certificate: check that the domain points here and that ports 80 and 443 are open", "domain", h.domain, "error", err)
		case isOverdue(certificate.Leaf):
			h.log.Error("the certificate has not been renewed: check the domain's DNS and ports 80 and 443", "domain", h.domain, "expires", certificate.Leaf.NotAfter)
		case !certificate.Leaf.NotAfter.Equal(reported):
			reported = certificate.Leaf.NotAfter
			h.log.Info("certificate ready", "domain", h.domain, "expires", reported)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(certificateCheck):
		}
	}
}

// isOverdue is true once half the time that autocert leaves for renewing has gone.
func isOverdue(leaf *x509.Certificate) bool {
	return time.Until(leaf.NotAfter) < min(leaf.NotAfter.Sub(leaf.NotBefore)/3, 30*24*time.Hour)/2
}
