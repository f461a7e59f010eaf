package blog

import (
	"cmp"
	"net"
	netmail "net/mail"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// MailServer is the SMTP server that the author has set in the admin. Its password is kept apart.
type MailServer struct {
	Host string `json:"host"`
	Port int    `json:"port"`
	User string `json:"user"`
	From string `json:"from"`
}

const (
	submissionPort = 587
	// MaxMailSetting bounds each field of a mail server, the password too.
	MaxMailSetting = 1000
)

var mailHost = regexp.MustCompile(`^[\pL\pN_-]+(?:\.[\pL\pN_-]+)*$`)

// ParseMailServer reads the fields as they were typed. The host may come with a scheme or a port, as providers print
// it. Without a host there is no server.
func ParseMailServer(host, port, user, from string) (server MailServer, problems Problems) {
	host = strings.ToLower(foldLine(host))
	if host == "" {
		return server, nil
	}
	scheme, rest, hasScheme := strings.Cut(host, "://")
	if hasScheme {
		host = rest
	}
	host, ownPort := strings.TrimRight(host, "/."), ""
	if name, number, err := net.SplitHostPort(host); err == nil {
		host, ownPort = name, number
	}
	if server.Host = host; !mailHost.MatchString(host) && net.ParseIP(host) == nil || len(host) > MaxMailSetting {
		problems.Add(InvalidField("host", "mailServer.notHost"))
	}
	usual := map[string]string{"smtps": "465", "ssl": "465"}[scheme]
	number, err := strconv.ParseUint(cmp.Or(ownPort, foldLine(port), usual, strconv.Itoa(submissionPort)), 10, 16)
	if server.Port = int(number); err != nil || number == 0 {
		problems.Add(InvalidField("port", "invalid.notNumber", "Least", 1, "Most", 65535))
	}
	server.User, err = OptionalLine("user", user, MaxMailSetting)
	problems.Add(err)
	server.From, err = OptionalLine("from", from, MaxMailSetting)
	if _, notAddress := netmail.ParseAddress(server.From); err == nil && server.From != "" && notAddress != nil {
		err = InvalidField("from", "mailServer.notSender")
	}
	problems.Add(err)
	return server, problems
}

// IsSet reports whether there is a server.
func (m MailServer) IsSet() bool { return m.Host != "" }

// Login names the account that a password is for. A stored password is sent to no other.
func (m MailServer) Login() string { return m.User + " " + m.Host }

// URL spells the server as --smtp does. Ports 465 and 2465 start with TLS, as providers have it.
func (m MailServer) URL(password string) string {
	address := url.URL{Scheme: "smtp", Host: net.JoinHostPort(m.Host, strconv.Itoa(m.Port))}
	if m.Port == 465 || m.Port == 2465 {
		address.Scheme = "smtps"
	}
	if m.User != "" {
		address.User = url.UserPassword(m.User, password)
	}
	return address.String()
}
