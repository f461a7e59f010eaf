// Package mailtest runs a real SMTP server on loopback, for tests.
package mailtest

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/require"
)

// The login that the server accepts, and the name on its certificate.
const (
	User     = "blog@example.test"
	Password = "s3cret-word"
	CertName = "example.com"
)

// Security is what the server offers.
type Security int

// The kinds of server.
const (
	Plain Security = iota
	StartTLS
	ImplicitTLS
)

// Mail is a message as a mail reader shows it.
type Mail struct {
	Hello     string // the name given in EHLO
	From      string
	To        []string
	Header    mail.Header
	Subject   string
	Body      string // the plain text
	HTML      string
	Encrypted bool
	Raw       string
}

// Server keeps what it is sent.
type Server struct {
	Address string
	Roots   *x509.CertPool

	discards atomic.Bool

	lock          sync.Mutex
	inbox         []Mail
	logins        int
	connections   int
	perConnection int // how many messages it takes before it hangs up; 0 for any number
	onRcpt        func(to string) error
	onData        error
}

// Start runs a server until the test ends.
func Start(t testing.TB, security Security) *Server {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s := &Server{Address: listener.Addr().String(), Roots: x509.NewCertPool()}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.connections++
		return &session{server: s, conn: conn}, nil
	}))
	server.AllowInsecureAuth, server.ErrorLog = true, log.New(io.Discard, "", 0)
	if security != Plain {
		lender := httptest.NewTLSServer(nil) // of a certificate
		lender.Close()
		s.Roots.AddCert(lender.Certificate())
		server.TLSConfig = &tls.Config{Certificates: lender.TLS.Certificates, MinVersion: tls.VersionTLS12}
	}
	if security == ImplicitTLS {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _, _ = server.Close(), listener.Close() })
	return s
}

// Take returns the mail that has come since it was last called.
func (s *Server) Take() (inbox []Mail) {
	s.lock.Lock()
	defer s.lock.Unlock()
	inbox, s.inbox = s.inbox, nil
	return inbox
}

// Logins is how many times the server has been shown a password.
func (s *Server) Logins() int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.logins
}

// Connections is how many conversations the server has had.
func (s *Server) Connections() int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.connections
}

// HangUpAfter ends each connection without a word once it has brought so many messages.
func (s *Server) HangUpAfter(messages int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.perConnection = messages
}

// Discard makes the server take mail without reading or keeping it, for a benchmark.
func (s *Server) Discard() { s.discards.Store(true) }

// Answer is a refusal with these very words.
func Answer(code int, text string) error {
	return &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: text}
}

// OnRecipient has a function decide on each recipient.
func (s *Server) OnRecipient(hook func(to string) error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.onRcpt = hook
}

// Refuse answers every recipient with the code, quoting the address as real servers do.
func (s *Server) Refuse(code int) {
	s.OnRecipient(func(to string) error {
		return &smtp.SMTPError{Code: code, Message: "<" + to + "> is <b>unwelcome</b>"}
	})
}

// Step is a point in a conversation at which a server may refuse.
type Step int

// The steps.
const (
	AtRecipient Step = iota
	AfterData
)

// RefuseWith gives this very answer at a step.
func (s *Server) RefuseWith(step Step, code int, text string) {
	s.Accept()
	answer := Answer(code, text)
	if step == AtRecipient {
		s.OnRecipient(func(string) error { return answer })
		return
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.onData = answer
}

// Accept ends refusing and stalling for new conversations.
func (s *Server) Accept() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.onRcpt, s.onData = nil, nil
}

// Stall makes conversations hang until the test ends. The channel tells of each that does.
func (s *Server) Stall(t testing.TB) <-chan struct{} {
	stalled := make(chan struct{}, 16)
	s.OnRecipient(func(string) error {
		stalled <- struct{}{}
		<-t.Context().Done()
		return io.EOF
	})
	return stalled
}

type session struct {
	server *Server
	conn   *smtp.Conn
	from   string
	to     []string
	taken  int
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }
func (*session) Logout() error            { return nil }
func (s *session) Reset()                 { s.to = nil }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		s.server.lock.Lock()
		defer s.server.lock.Unlock()
		s.server.logins++
		if user != User || password != Password {
			return &smtp.SMTPError{Code: 535, Message: password + " is wrong"}
		}
		return nil
	}), nil
}

func (s *session) Mail(from string, _ *smtp.MailOptions) error {
	s.server.lock.Lock()
	most := s.server.perConnection
	s.server.lock.Unlock()
	if s.from = from; most > 0 && s.taken >= most {
		return s.conn.Conn().Close()
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.server.lock.Lock()
	hook := s.server.onRcpt
	s.server.lock.Unlock()
	if s.to = append(s.to, to); hook != nil {
		return hook(to)
	}
	return nil
}

func (s *session) Data(r io.Reader) error {
	if s.server.discards.Load() {
		_, err := io.Copy(io.Discard, r)
		return err
	}
	var raw bytes.Buffer
	message, err := mail.ReadMessage(io.TeeReader(r, &raw))
	if err != nil {
		return err
	}
	texts, err := textsOf(message)
	if err != nil {
		return err
	}
	s.taken++
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	_, encrypted := s.conn.TLSConnectionState()
	s.server.lock.Lock()
	defer s.server.lock.Unlock()
	if s.server.onData != nil {
		return s.server.onData
	}
	s.server.inbox = append(s.server.inbox, Mail{
		Hello: s.conn.Hostname(), From: s.from, To: s.to, Header: message.Header, Subject: subject,
		Body: texts["text/plain"], HTML: texts["text/html"], Encrypted: encrypted, Raw: raw.String(),
	})
	return err
}

// textsOf decodes a message's alternatives, by media type.
func textsOf(message *mail.Message) (map[string]string, error) {
	texts := map[string]string{}
	add := func(contentType string, decoded io.Reader) error {
		text, err := io.ReadAll(decoded)
		mediaType, _, _ := strings.Cut(contentType, ";")
		texts[mediaType] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	}
	mediaType, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if mediaType != "multipart/alternative" {
		return texts, errors.Join(err, add(mediaType, quotedprintable.NewReader(message.Body)))
	}
	for parts := multipart.NewReader(message.Body, parameters["boundary"]); err == nil; {
		var part *multipart.Part
		if part, err = parts.NextPart(); err == nil {
			err = add(part.Header.Get("Content-Type"), part)
		}
	}
	if errors.Is(err, io.EOF) {
		_, err = io.Copy(io.Discard, message.Body) // so that the raw message is whole
	}
	return texts, err
}
