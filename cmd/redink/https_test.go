package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/redisd/redistest"
)

const domain = "blog.example.test"

// authority is Pebble on loopback. Its calls wait for open, since it must first learn the blog's ports.
type authority struct {
	t       *testing.T
	server  *httptest.Server
	handler http.Handler
	opened  chan struct{}
	calls   atomic.Int64
	roots   *x509.CertPool
}

func newAuthority(t *testing.T) *authority {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_VA_ALWAYS_VALID", "0")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	t.Setenv("PEBBLE_AUTHZREUSE", "0")
	a := &authority{t: t, opened: make(chan struct{}), roots: x509.NewCertPool()}
	a.server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.calls.Add(1)
		select {
		case <-a.opened:
			a.handler.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(a.server.Close)
	return a
}

// open validates HTTP-01 challenges at one address and TLS-ALPN-01 at the other.
func (a *authority) open(httpAddress, tlsAddress string, validSeconds uint64) {
	port := func(address string) int { return int(netip.MustParseAddrPort(address).Port()) }
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: validSeconds}})
	validator := va.New(quiet, port(httpAddress), port(tlsAddress), false, loopbackDNS(a.t), store)
	front := wfe.New(quiet, store, validator, issuer, []string{"authority.test"}, false, false, 1, 1)
	a.roots.AddCert(issuer.GetRootCert(0).Cert)
	a.handler = front.Handler()
	close(a.opened)
}

// loopbackDNS answers that every name is 127.0.0.1.
func loopbackDNS(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	answer := func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if question := query.Question[0]; question.Qtype == dns.TypeA {
			header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
			reply.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply)
	}
	go func() { _ = dns.ActivateAndServe(listener, nil, dns.HandlerFunc(answer)) }()
	return listener.Addr().String()
}

// machine has the authority in its environment, so that no command can call another.
func (a *authority) machine() *machine {
	root := filepath.Join(a.t.TempDir(), "root.pem")
	require.NoError(a.t,
		os.WriteFile(root, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.server.Certificate().Raw}), 0o600))
	return newMachine(a.t, "REDINK_ACME_DIRECTORY="+a.server.URL+wfe.DirectoryPath, "REDINK_ACME_ROOT="+root,
		"REDINK_DOMAIN="+domain, "REDINK_LISTEN=127.0.0.1:0", "REDINK_HTTP_LISTEN=127.0.0.1:0")
}

func serveHTTPS(m *machine) (p *process, secure, plain string) {
	p = m.start("", "--acme-email", email)
	secure, plain = p.await(&p.stderr, ` listen=([\d.:]+)`), p.await(&p.stderr, `redirecting.* from=([\d.:]+)`)
	p.url = "http://" + plain
	return p, secure, plain
}

// visit asks as a browser that trusts the authority would.
func (a *authority) visit(name, address string) (*http.Response, error) {
	transport := &http.Transport{ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{ServerName: name, RootCAs: a.roots}}
	defer transport.CloseIdleConnections()
	request, err := http.NewRequestWithContext(a.t.Context(), http.MethodHead, "https://"+address+"/healthz", nil)
	require.NoError(a.t, err)
	return transport.RoundTrip(request)
}

func (a *authority) serialAt(address string) string {
	a.t.Helper()
	response, err := a.visit(domain, address)
	require.NoError(a.t, err)
	defer response.Body.Close()
	assert.Equal(a.t, []any{http.StatusOK, 2}, []any{response.StatusCode, response.ProtoMajor})
	assert.NotEmpty(a.t, response.Header.Get("Strict-Transport-Security"))
	return response.TLS.PeerCertificates[0].SerialNumber.String()
}

func TestHTTPSObtainsACertificateThroughPort80AndKeepsIt(t *testing.T) {
	a := newAuthority(t)
	m := a.machine()
	p, secure, plain := serveHTTPS(m)
	a.open(plain, plain, 90*24*3600)
	p.await(&p.stderr, `(certificate ready)`)
	first := a.serialAt(secure)
	assert.Contains(t, p.stdout.String(), "https://"+domain+"/setup?token=")
	assert.FileExists(t, filepath.Join(m.dir, "data", "certificates", "127.0.0.1", domain))

	status, body := p.get("/tag/a%2Fb?page=2")
	assert.Equal(t, http.StatusPermanentRedirect, status)
	assert.Contains(t, body, `"https://`+domain+`/tag/a%2Fb?page=2"`)

	calls := a.calls.Load()
	_, err := a.visit("other.example.test", secure) //nolint:bodyclose // there is no response
	require.Error(t, err)
	require.Zero(t, p.stop(syscall.SIGTERM))
	assert.NotContains(t, p.stderr.String(), "handshake")

	_, secure, _ = serveHTTPS(m)
	assert.Equal(t, first, a.serialAt(secure))
	assert.Equal(t, calls, a.calls.Load(), "neither another name nor a restart may call the authority")
}

func TestHTTPSRenewsThroughPort443WhileServing(t *testing.T) {
	a := newAuthority(t)
	p, secure, _ := serveHTTPS(a.machine())
	a.open(secure, secure, 24)
	first := a.serialAt(secure)
	p.eventually("renew", func() bool { return a.serialAt(secure) != first })
}

func TestHTTPSSaysWhyThereIsNoCertificate(t *testing.T) {
	a := newAuthority(t)
	p, secure, plain := serveHTTPS(a.machine())
	a.open(secure, plain, 3600)
	p.await(&p.stderr, `(no certificate: check that the domain points here)`)
	assert.Zero(t, p.stop(syscall.SIGTERM))
}

func TestHTTPSFlagsAreChecked(t *testing.T) {
	a := newAuthority(t)
	m := a.machine()
	for _, wrong := range [][]string{
		{"--domain", "localhost"}, {"--domain", "127.0.0.1"}, {"--domain", "*.example.test"}, {"--domain", domain + ":8443"},
		{"--domain", "a.test,b.test"}, {"--base-url", "http://" + domain}, {"--base-url", "https://" + domain + ".test"},
		{"--acme-directory", "http://127.0.0.1/dir"}, {"--acme-email", "nobody"}, {"--acme-root", os.DevNull},
		{"--http-listen", "80"},
	} {
		assert.Contains(t, m.fail(wrong...), wrong[0]+": ")
	}
	assert.Zero(t, a.calls.Load())
	for _, c := range [][2]string{{" https://Blog.Example.test/ ", domain}, {domain + ".", domain},
		{"日記.test", "xn--wgvt91f.test"}} {
		name, err := parseDomain(c[0])
		require.NoError(t, err)
		assert.Equal(t, c[1], name)
	}
}

func TestAnInstanceWhoseOrderFailedServesTheCertificateOfAnother(t *testing.T) {
	a, redis := newAuthority(t), redistest.Start(t)
	lucky, unlucky := a.machine(), a.machine()
	p, secure, plain := serveHTTPS(lucky)
	a.open(plain, secure, 90*24*3600) // which knows no challenge of the other's, while they share no Redis
	serial := a.serialAt(secure)
	unlucky.env = append(unlucky.env, "REDINK_REDIS="+redis.URL())
	failed, failedSecure, _ := serveHTTPS(unlucky)
	failed.await(&failed.stderr, `(no certificate)`)
	require.Zero(t, p.stop(syscall.SIGTERM))

	calls := a.calls.Load()
	lucky.env = append(lucky.env, "REDINK_REDIS="+redis.URL())
	p, _, _ = serveHTTPS(lucky)
	p.await(&p.stderr, `(certificate ready)`)
	assert.Equal(t, serial, a.serialAt(failedSecure))
	assert.Equal(t, calls, a.calls.Load())
}
