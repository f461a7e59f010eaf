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

// ASCIIAddress is an e-mail address as the server is given it.
func ASCIIAddress(address string) string {
	domainAt := strings.LastIndex(address, "@") + 1
	return address[:domainAt] + asciiDomain(address[domainAt:])
}

func asciiURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	parsed.Host = strings.Replace(parsed.Host, parsed.Hostname(), asciiDomain(parsed.Hostname()), 1)
	return parsed.String()
}
