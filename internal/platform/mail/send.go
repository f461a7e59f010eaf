package mail

import (
	"context"
	"crypto/tls"
	"encoding/base64"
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

// goodbyeTimeout bounds the end of a conversation, on which nothing depends.
const goodbyeTimeout = 2 * time.Second

// Send sends one message on a connection of its own. See Connection.Send.
func (s *Sender) Send(ctx context.Context, m Message) (string, error) {
	connection := s.Connection()
	defer connection.Close()
	return connection.Send(ctx, m)
}

// Connection sends one message after another. It dials when it has to.
type Connection struct {
	sender *Sender
	client *gomail.Client // nil while there is no connection
	socket net.Conn
}

// Connection contacts nothing yet.
func (s *Sender) Connection() *Connection { return &Connection{sender: s} }

// Close says goodbye. The next message dials again.
func (c *Connection) Close() {
	if socket := c.socket; socket != nil {
		impatience := time.AfterFunc(goodbyeTimeout, func() { _ = socket.Close() })
		_, _, _ = c.client.Close(), impatience.Stop(), socket.Close()
	}
	c.client, c.socket = nil, nil
}

// Send returns the server's answer to a message that it took, or a *Failure. It returns as soon as ctx ends.
func (c *Connection) Send(ctx context.Context, m Message) (string, error) {
	s := c.sender
	if s.hasWrongScheme {
		return "", &Failure{Answer: wrongScheme, Blame: OurFault}
	}
	msg, err := s.build(m)
	if err != nil {
		return "", &Failure{Answer: s.printable(err.Error()), Permanent: true, Blame: BadRecipient}
	}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	for {
		isReused := c.client != nil
		err := c.converse(ctx, msg)
		if msg.IsDelivered() { // whatever failed afterwards, or it would be sent twice
			return s.printable(msg.ServerResponse()), nil
		}
		failure := s.explain(ctx, err, ASCIIEmail(m.To))
		if failure.Blame != BadRecipient {
			c.Close()
		}
		// Servers end a connection after so many messages, each with an answer of its own or with none.
		if !isReused || failure.Blame == BadRecipient || ctx.Err() != nil {
			return "", failure
		}
	}
}

func (c *Connection) converse(ctx context.Context, msg *gomail.Msg) (err error) {
	// The library heeds a context only while it dials, so the connection is closed under it.
	stopWatching := func() bool { return false }
	defer func() { stopWatching() }()
	watch := func(socket net.Conn) {
		c.socket, stopWatching = socket, context.AfterFunc(ctx, func() { _ = socket.Close() })
	}
	if c.client != nil {
		watch(c.socket)
		return c.client.Send(msg)
	}
	if c.client, err = gomail.NewClient(c.sender.host, c.sender.options(watch)...); err != nil {
		return err
	}
	if err := c.client.DialWithContext(ctx); err != nil {
		return err
	}
	return c.client.Send(msg)
}

func (s *Sender) options(onDial func(net.Conn)) []gomail.Option {
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, s.address)
		if err != nil {
			return nil, err
		}
		if onDial(conn); s.startsWithTLS {
			return tls.Client(conn, s.tls), nil
		}
		return conn, nil
	}
	options := []gomail.Option{
		gomail.WithDialContextFunc(dial), gomail.WithTimeout(Timeout), gomail.WithHELO(s.domain),
		gomail.WithTLSConfig(s.tls), gomail.WithTLSPolicy(s.startTLS), gomail.WithoutNoop(), gomail.WithoutRset(),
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
