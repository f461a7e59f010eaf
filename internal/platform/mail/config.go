// Package mail hands messages to an SMTP server.
package mail

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"
)

// Sender sends through one server.
type Sender struct {
	address, host  string
	user, password string
	startsWithTLS  bool
	hasWrongScheme bool // smtp:// on port 465, where each side would wait for the other to speak
	startTLS       gomail.TLSPolicy
	tls            *tls.Config
	from           netmail.Address
	domain         string // the blog's own
	dkim           *DKIM
}

// errBadURL quotes nothing, since any part of a malformed URL may be the password.
var errBadURL = errors.New("--smtp: expected smtp://USER:PASSWORD@HOST:PORT or smtps://…; " +
	"in a password, write / as %2F, ? as %3F, # as %23, % as %25 and a space as %20")

const wrongScheme = "port 465 takes TLS from the start: in --smtp, write smtps:// instead of smtp://"

var defaultPorts = map[string]string{"smtp": "587", "smtps": "465"}

// New reads the values of --smtp and --mail-from for the blog at origin. It contacts nothing.
func New(rawURL, from, origin string) (*Sender, error) {
	s := &Sender{domain: "localhost"}
	if site, err := url.Parse(origin); err == nil && site.Hostname() != "" && net.ParseIP(site.Hostname()) == nil {
		s.domain = asciiDomain(strings.TrimPrefix(site.Hostname(), "www."))
	}
	if err := s.setServer(strings.TrimSpace(rawURL)); err != nil {
		return nil, err
	}
	if err := s.setFrom(strings.TrimSpace(from)); err != nil {
		return nil, err
	}
	if s.hasWrongScheme {
		slog.Warn("mail cannot be sent: " + wrongScheme) // the blog itself must still start, and its letters wait
	}
	return s, nil
}

func (s *Sender) setServer(rawURL string) error {
	server, err := url.Parse(rawURL)
	if err != nil || defaultPorts[server.Scheme] == "" || server.Hostname() == "" || len(server.Path) > 1 ||
		server.Fragment != "" {
		return errBadURL
	}
	port := cmp.Or(server.Port(), defaultPorts[server.Scheme])
	isPlain := server.Scheme == "smtp" && strings.EqualFold(server.RawQuery, "starttls=off")
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || server.RawQuery != "" && !isPlain {
		return errBadURL
	}
	s.host = asciiDomain(server.Hostname())
	s.address = net.JoinHostPort(s.host, port)
	s.user, s.startsWithTLS = server.User.Username(), server.Scheme == "smtps"
	s.password, _ = server.User.Password()
	s.hasWrongScheme = !s.startsWithTLS && !isPlain && port == defaultPorts["smtps"]
	s.tls = &tls.Config{ServerName: s.host, MinVersion: tls.VersionTLS12}
	// A relay on this machine rarely has a certificate for its loopback address, and nobody stands between.
	s.tls.InsecureSkipVerify = s.isLoopback()

	switch needsTLS := s.user != "" && !s.isLoopback(); {
	case (s.user == "") != (s.password == ""):
		return errors.New("--smtp: give both a user and a password, or neither")
	case isPlain && needsTLS:
		return errors.New("--smtp: starttls=off would send the password in clear")
	case isPlain:
		s.startTLS = gomail.NoTLS
	case needsTLS:
		s.startTLS = gomail.TLSMandatory
	default:
		s.startTLS = gomail.TLSOpportunistic
	}
	return nil
}

func (s *Sender) isLoopback() bool {
	address, err := netip.ParseAddr(s.host)
	return strings.EqualFold(s.host, "localhost") || err == nil && address.IsLoopback()
}

// setFrom prefers the login by default, since most providers let an account send only as itself.
func (s *Sender) setFrom(typed string) error {
	from, err := netmail.ParseAddress(cmp.Or(typed, s.user))
	switch {
	case err == nil:
		s.from = netmail.Address{Name: from.Name, Address: ASCIIEmail(from.Address)}
	case typed == "":
		s.from.Address = "blog@" + s.domain
	default:
		return fmt.Errorf("--mail-from: %q is not an address such as blog@example.com", typed)
	}
	return nil
}

// Server is the server's host and port.
func (s *Sender) Server() string { return s.address }

// From is the address that mail comes from.
func (s *Sender) From() string { return s.from.Address }

// Signing returns a sender that signs each message for the domain that it comes from. A nil key signs nothing.
func (s *Sender) Signing(key *DKIM) *Sender {
	signing := *s
	signing.dkim = key
	return &signing
}
