package redistest

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

const (
	dataPassword     = "data-password"
	sentinelPassword = "sentinel-password"
)

// StartSecureSentinel is StartSentinel with TLS from a private authority, client certificates,
// and one password for the data and another for the Sentinels.
func StartSecureSentinel(t testing.TB, replicas, sentinels int) *Group {
	t.Helper()
	return (&Group{certificate: writeCertificate(t)}).start(t, replicas, sentinels)
}

// PrimaryURL reaches a secure group's first primary without Sentinel.
func (g *Group) PrimaryURL() string {
	return "rediss://:" + dataPassword + "@" + g.Primary.address + "?" + g.tlsQuery()
}

func (g *Group) tlsQuery() string {
	return fmt.Sprintf("ca_file=%[1]s&cert_file=%[1]s&key_file=%[1]s", g.certificate)
}

// HasFailedOver reports whether a replica has been promoted.
func (g *Group) HasFailedOver() bool {
	return slices.ContainsFunc(g.Replicas, func(s *Server) bool {
		return strings.Contains(s.ask("INFO replication"), "role:master")
	})
}

// writeCertificate returns a file with a key and a certificate for loopback that is its own authority.
func writeCertificate(t testing.TB) string {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "redistest"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	name := filepath.Join(t.TempDir(), "redis.pem")
	require.NoError(t, os.WriteFile(name, slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
	), 0o600))
	return name
}

// secureWith makes a server that has yet to start speak only TLS, and ask for a password.
func (s *Server) secureWith(certificate string, port int) {
	name := filepath.Join(s.dir, configName)
	config, err := os.ReadFile(name)
	require.NoError(s.t, err)
	password, toPrimary := dataPassword, "masterauth "
	if slices.Contains(s.args, "--sentinel") {
		password, toPrimary = sentinelPassword, "sentinel auth-pass "+MasterName+" "
	}
	config = fmt.Appendf(config, "port 0\ntls-port %d\ntls-replication yes\ntls-cert-file %[2]q\ntls-key-file %[2]q\n"+
		"tls-ca-cert-file %[2]q\nrequirepass %s\n%s\n",
		port, certificate, password, toPrimary+dataPassword)
	require.NoError(s.t, os.WriteFile(name, config, 0o600))

	pair, err := tls.LoadX509KeyPair(certificate, certificate)
	require.NoError(s.t, err)
	trust := &tls.Config{Certificates: []tls.Certificate{pair}, RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	trust.RootCAs.AddCert(pair.Leaf)
	s.secure = redis.NewClient(&redis.Options{Addr: s.address, Password: password, TLSConfig: trust, Protocol: 2})
	s.t.Cleanup(func() { _ = s.secure.Close() })
}

// askSecurely marks a reply of one line as the protocol does.
func (s *Server) askSecurely(command string) string {
	var words []any
	for word := range strings.FieldsSeq(command) {
		words = append(words, word)
	}
	reply, err := s.secure.Do(context.Background(), words...).Text()
	if err == nil && !strings.Contains(reply, "\n") {
		return "+" + reply
	}
	return reply
}
