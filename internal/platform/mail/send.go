package mail

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"example.com/redink/internal/blog"
)

// Timeout bounds a whole conversation with the server.
const Timeout = time.Minute

const longestAnswer = 500

// Failure is why a message was not sent. It never holds the password.
type Failure struct {
	Answer string
	// Permanent is set when this message was refused for good. A wrong login or sender is not: it can be mended.
	Permanent bool
}

func (f *Failure) Error() string { return f.Answer }

// Send returns the server's answer to a message that it took, or a *Failure. It returns as soon as ctx ends.
func (s *Sender) Send(ctx context.Context, m Message) (string, error) {
	if s.hasWrongScheme {
		return "", &Failure{Answer: wrongScheme}
	}
	msg, err := s.build(m)
	if err != nil {
		return "", &Failure{Answer: s.printable(err.Error()), Permanent: true}
	}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()

	client, err := gomail.NewClient(s.host, s.options(ctx)...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, msg)
	}
	switch {
	case msg.IsDelivered(): // even if the goodbye failed, or it would be sent twice
		return s.printable(msg.ServerResponse()), nil
	case ctx.Err() != nil:
		return "", &Failure{Answer: s.address + ": " + ctx.Err().Error()}
	case errors.As(err, new(tls.RecordHeaderError)) && s.startsWithTLS:
		return "", &Failure{Answer: s.address + " does not start with TLS: in --smtp, write smtp:// instead of smtps://"}
	}
	return "", &Failure{Answer: s.printable(err.Error()), Permanent: s.isPermanent(err, ASCIIEmail(m.To))}
}

func (s *Sender) options(conversation context.Context) []gomail.Option {
	// The library heeds a context only while it dials, so the connection is closed under it.
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, s.address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(conversation, func() { _ = conn.Close() })
		if s.startsWithTLS {
			return tls.Client(conn, s.tls), nil
		}
		return conn, nil
	}
	options := []gomail.Option{
		gomail.WithDialContextFunc(dial), gomail.WithTimeout(Timeout), gomail.WithHELO(s.domain),
		gomail.WithTLSConfig(s.tls), gomail.WithTLSPolicy(s.startTLS),
	}
	if s.startsWithTLS {
		options = append(options, gomail.WithSSL())
	}
	if s.user == "" {
		return options
	}
	methods := []gomail.SMTPAuthType{gomail.SMTPAuthPlain, gomail.SMTPAuthLogin}
	if s.isLoopback() {
		methods = []gomail.SMTPAuthType{gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc}
	}
	return append(options, gomail.WithOpportunisticSMTPAuth(methods...), gomail.WithUsername(s.user),
		gomail.WithPassword(s.password))
}

// quotedReply finds the server's own words within an error.
var quotedReply = regexp.MustCompile(`\b([45]\d\d )("(?:[^"\\]|\\.)*")`)

// printable makes one short line of an answer, without the password, which a server may quote as it was sent.
func (s *Sender) printable(answer string) string {
	if s.password != "" {
		encode := base64.StdEncoding.EncodeToString
		plain, login := encode([]byte("\x00"+s.user+"\x00"+s.password)), encode([]byte(s.password))
		quoted := strconv.Quote(s.password) // as an error spells it
		answer = strings.NewReplacer(plain, "***", login, "***", quoted[1:len(quoted)-1], "***", s.password, "***").
			Replace(answer)
	}
	if reply := quotedReply.FindStringSubmatch(answer); reply != nil {
		if text, err := strconv.Unquote(reply[2]); err == nil {
			answer = reply[1] + text
		}
	}
	answer, _, _ = strings.Cut(strings.TrimPrefix(answer, "send failed: "), ", affected ") // the library's padding
	return blog.Truncate(blog.CleanLine(answer), longestAnswer)
}
