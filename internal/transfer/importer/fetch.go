package importer

import (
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

const (
	connectTimeout  = 10 * time.Second
	downloadTimeout = 2 * time.Minute
	// mostFailures in a row mean that the old site is gone, and waiting for each further file would take hours.
	mostFailures = 5
)

// reservedRanges are not the public internet, beyond those that netip knows as private or local.
var reservedRanges = strings.Fields(`0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15
	198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 ::/96 64:ff9b::/32 100::/64 2001::/23 2001:db8::/32 2002::/16 fec0::/10`)

// IsPublic reports whether an address is on the public internet.
func IsPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return address.IsGlobalUnicast() && !address.IsPrivate() &&
		!slices.ContainsFunc(reservedRanges, func(reserved string) bool {
			return netip.MustParsePrefix(reserved).Contains(address)
		})
}

var (
	errPrivateAddress = errors.New("it is a private address")
	errSiteIsGone     = errors.New("the old site has stopped answering")
)

// NewFetcher returns a client that connects only where allowed says, normally IsPublic. It checks each
// address as it connects, so neither a redirect nor a name that resolves differently gets round it.
func NewFetcher(allowed func(netip.Addr) bool) *http.Client {
	dialer := &net.Dialer{Timeout: connectTimeout, Control: func(_, rawURL string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(rawURL); err != nil || !allowed(target.Addr()) {
			return errPrivateAddress
		}
		return nil
	}}
	return &http.Client{Timeout: downloadTimeout, Transport: &http.Transport{
		DialContext: dialer.DialContext, TLSHandshakeTimeout: connectTimeout, ResponseHeaderTimeout: 3 * connectTimeout,
		IdleConnTimeout: connectTimeout,
	}}
}

// downloadError is a failure of the old site, which costs one file and not the import.
type downloadError struct{ cause error }

func (e *downloadError) Error() string { return e.cause.Error() }

// download starts to fetch a file. The library stops reading at its limit of size.
func (r *run) download(parsedURL *url.URL) (io.ReadCloser, error) {
	if r.failures >= mostFailures {
		return nil, &downloadError{errSiteIsGone}
	}
	site, err := url.Parse(r.survey.site)
	if err != nil {
		return nil, &downloadError{err}
	}
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet, site.ResolveReference(parsedURL).String(), nil)
	if err != nil {
		return nil, &downloadError{err}
	}
	request.Header.Set("User-Agent", "Redink importer")
	response, err := r.Fetch.Do(request)
	if err != nil {
		if !errors.Is(err, errPrivateAddress) {
			r.failures++
		}
		return nil, &downloadError{errors.Unwrap(err)}
	}
	r.failures = 0
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close() // nothing of it is wanted
		return nil, &downloadError{fmt.Errorf("HTTP %d", response.StatusCode)}
	}
	return downloadBody{response.Body}, nil
}

type downloadBody struct{ io.ReadCloser }

func (b downloadBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = &downloadError{err}
	}
	return n, err
}
