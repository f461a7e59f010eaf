package main

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/mail"
	"net/url"
	"os"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/net/idna"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
)

type httpsFlags struct {
	Domain        string `placeholder:"NAME" help:"Serve HTTPS for this name, with a certificate that is obtained and renewed for you. This accepts the authority's terms."`
	HTTPListen    string `name:"http-listen" default:":80" placeholder:"HOST:PORT" help:"With --domain, where to answer challenges and redirect to HTTPS (default: :80)."`
	ACMEDirectory string `name:"acme-directory" placeholder:"URL" help:"The certificate authority (default: Let's Encrypt)."`
	ACMEEmail     string `name:"acme-email" placeholder:"ADDRESS" help:"A contact address for the certificate authority."`
	ACMERoot      string `name:"acme-root" type:"path" placeholder:"FILE" help:"PEM certificates to trust when calling a private authority."`
}

// config checks the flags of a blog that has a domain.
func (f httpsFlags) config() (config app.HTTPSConfig, err error) {
	if config.Domain, err = parseDomain(f.Domain); err != nil {
		return config, err
	}
	config.Directory, err = url.Parse(cmp.Or(f.ACMEDirectory, acme.LetsEncryptURL))
	if err != nil || config.Directory.Scheme != "https" || config.Directory.Hostname() == "" {
		return config, fmt.Errorf("--acme-directory: %q is not an https address", f.ACMEDirectory)
	}
	if f.ACMEEmail != "" {
		contact, err := mail.ParseAddress(f.ACMEEmail)
		if err != nil {
			return config, fmt.Errorf("--acme-email: %q is not an e-mail address", f.ACMEEmail)
		}
		config.Email = contact.Address
	}
	if f.ACMERoot != "" {
		pem, err := os.ReadFile(f.ACMERoot)
		if err != nil {
			return config, fmt.Errorf("--acme-root: %w", err)
		}
		if config.Roots = x509.NewCertPool(); !config.Roots.AppendCertsFromPEM(pem) {
			return config, fmt.Errorf("--acme-root: %s holds no PEM certificate", f.ACMERoot)
		}
	}
	return config, nil
}

// parseDomain also takes the name as a browser's address bar gives it.
func parseDomain(typed string) (string, error) {
	name := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(typed)), "https://")
	name, err := idna.Lookup.ToASCII(strings.TrimRight(name, "./"))
	if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil {
		return "", fmt.Errorf("--domain: %q is not one name such as blog.example.com, without a port or path", typed)
	}
	return name, nil
}

// secureBase lets a typed base URL add a port or a path to the domain.
func secureBase(domain, typed string) (blog.BaseURL, error) {
	base, err := blog.ParseBaseURL(cmp.Or(typed, "https://"+domain))
	if err == nil && !strings.HasPrefix(base.Origin+":", "https://"+domain+":") {
		err = errors.New("with --domain, it must start with https://" + domain)
	}
	return base, err
}
