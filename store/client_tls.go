package store

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"syscall"

	"github.com/redis/go-redis/v9"
)

// tlsOptions are the parameters that Redink adds to go-redis's URLs.
type tlsOptions struct{ caFile, certFile, keyFile, serverName string }

// takeTLSOptions removes them from the address.
func takeTLSOptions(address *url.URL) (options tlsOptions) {
	query := address.Query()
	for name, value := range map[string]*string{
		"ca_file": &options.caFile, "cert_file": &options.certFile, "key_file": &options.keyFile,
		"server_name": &options.serverName,
	} {
		if query.Has(name) {
			*value = query.Get(name)
			query.Del(name)
			address.RawQuery = query.Encode()
		}
	}
	return options
}

// applyTo completes the configuration, which is nil for a URL without TLS.
func (o tlsOptions) applyTo(config *tls.Config) error {
	if config == nil {
		if o != (tlsOptions{}) {
			return errors.New("the Redis URL has TLS options, so it must start with rediss://")
		}
		return nil
	}
	// Empty checks each server against its own address; go-redis would expect the first Sentinel's name of all.
	config.ServerName = o.serverName
	if o.caFile != "" {
		authorities, err := os.ReadFile(o.caFile)
		if err != nil {
			return fmt.Errorf("the Redis URL's ca_file: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(authorities) {
			return fmt.Errorf("the Redis URL's ca_file: %s holds no PEM certificate", o.caFile)
		}
	}
	if o.certFile != "" || o.keyFile != "" {
		certificate, err := tls.LoadX509KeyPair(o.certFile, o.keyFile)
		if err != nil {
			return fmt.Errorf("the Redis URL's cert_file and key_file: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return nil
}

// tlsWatch lets go-redis notice that the server has closed an idle connection. Before it reuses one, go-redis looks
// at its socket, but only if it can reach that, which TLS prevents. Nothing has been sent then, so no write runs twice.
// It must not be used with protocol 3, where go-redis would wait for a message behind any bytes that it sees.
type tlsWatch struct{}

type watchedConn struct {
	*tls.Conn
	socket syscall.Conn
}

func (c watchedConn) SyscallConn() (syscall.RawConn, error) { return c.socket.SyscallConn() }

func (tlsWatch) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := next(ctx, network, address)
		if secure, ok := conn.(*tls.Conn); ok && err == nil {
			if socket, ok := secure.NetConn().(syscall.Conn); ok {
				return watchedConn{secure, socket}, nil
			}
		}
		return conn, err
	}
}

func (tlsWatch) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (tlsWatch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}
