package mail

import (
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

// asciiDomain spells an international domain in Punycode, as SMTP and headers need it.
// Any other name stays as it is: an IP address or a container's name is no error.
func asciiDomain(domain string) string {
	if ascii, err := idna.Lookup.ToASCII(domain); err == nil {
		return ascii
	}
	return domain
}

// ASCIIEmail is an e-mail address as the server is given it.
func ASCIIEmail(email string) string {
	domainAt := strings.LastIndex(email, "@") + 1
	return email[:domainAt] + asciiDomain(email[domainAt:])
}

func asciiURL(email string) string {
	parsed, err := url.Parse(email)
	if err != nil {
		return email
	}
	parsed.Host = strings.Replace(parsed.Host, parsed.Hostname(), asciiDomain(parsed.Hostname()), 1)
	return parsed.String()
}
