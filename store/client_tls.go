package store

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
)

// tlsOptions are the parameters that Redink adds to go-redis's URLs.
type tlsOptions struct{ caFile, certFile, keyFile, serverName string }

// takeTLSOptions removes them from the address.
func takeTLSOptions(address *url.URL) (options tlsOptions) {
	query := address.Query()
	for name, value := range map[string]*string{
		"ca_file": &options.caFile, "cert_file": &options.certFile, "key_file": &options.keyFile, "server_name": &options.serverName,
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
