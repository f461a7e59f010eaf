// Package outbound is the one way in which the program fetches from other sites.
package outbound

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"
)

const connectTimeout = 10 * time.Second

// reservedRanges are not the public internet, beyond those that netip knows as private or local.
var reservedRanges = strings.Fields(`0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15
	198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 ::/96 64:ff9b::/32 100::/64 2001::/23 2001:db8::/32 2002::/16 fec0::/10`)

// IsPublic reports whether an IP address is on the public internet.
func IsPublic(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	isReserved := func(reserved string) bool { return netip.MustParsePrefix(reserved).Contains(ip) }
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !slices.ContainsFunc(reservedRanges, isReserved)
}

// The refusals of a Client.
var (
	ErrPrivate  = errors.New("it is a private address")
	ErrTooLarge = errors.New("it is too large")
)

// StatusError is an answer other than 200.
type StatusError int

func (e StatusError) Error() string { return fmt.Sprint("HTTP ", int(e)) }

// Limits bound one fetch.
type Limits struct {
	Bytes int64
	Time  time.Duration
}

// Client fetches over HTTP. It sends no cookies and uses no proxy.
type Client struct{ http http.Client }

// New returns a client that connects only where allowed says, normally IsPublic. It checks each
// address as it connects, so neither a redirect nor a name that resolves differently gets round it.
func New(allowed func(netip.Addr) bool) *Client {
	dialer := &net.Dialer{Timeout: connectTimeout, Control: func(_, hostPort string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(hostPort); err != nil || !allowed(target.Addr()) {
			return ErrPrivate
		}
		return nil
	}}
	return &Client{http.Client{Transport: &http.Transport{
		DialContext: dialer.DialContext, TLSHandshakeTimeout: connectTimeout, ResponseHeaderTimeout: 3 * connectTimeout,
		IdleConnTimeout: connectTimeout, ForceAttemptHTTP2: true,
	}}}
}

// Get returns a reply of 200, whose body the caller closes. Reading past a limit fails.
func (c *Client) Get(ctx context.Context, rawURL string, limits Limits) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, rawURL, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; Redink bot)")
	client := c.http
	client.Timeout = limits.Time
	response, err := client.Do(request)
	if failure, namesURL := errors.AsType[*url.Error](err); namesURL {
		return nil, failure.Err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(StatusError(response.StatusCode), response.Body.Close())
	}
	response.Body = boundedBody{http.MaxBytesReader(nil, response.Body, limits.Bytes)}
	return response, nil
}

type boundedBody struct{ io.ReadCloser }

func (b boundedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if _, isPastLimit := errors.AsType[*http.MaxBytesError](err); isPastLimit {
		err = ErrTooLarge
	}
	return n, err
}
