package importer

import (
	"errors"
	"io"
	"net/url"
	"time"

	"example.com/redink/internal/platform/outbound"
)

const (
	// downloadTime lets an hour of audio through a slow line.
	downloadTime = 20 * time.Minute
	// mostFailures in a row mean that the old site is gone, and waiting for each further file would take hours.
	mostFailures = 5
)

var errSiteIsGone = errors.New("the old site has stopped answering")

// downloadError is a failure of the old site, which costs one file and not the import.
type downloadError struct{ cause error }

func (e *downloadError) Error() string { return e.cause.Error() }

// download starts to fetch a file. The library stops reading at its limit of size.
func (r *run) download(parsedURL *url.URL) (io.ReadCloser, error) {
	if r.failures >= mostFailures {
		return nil, &downloadError{errSiteIsGone}
	}
	site, err := url.Parse(r.survey.about.URL)
	if err != nil {
		return nil, &downloadError{err}
	}
	limits := outbound.Limits{Bytes: r.Library.MaxBytes + 1, Time: downloadTime}
	response, err := r.Fetch.Get(r.ctx, site.ResolveReference(parsedURL).String(), limits) //nolint:bodyclose // returned
	if _, hasAnswered := errors.AsType[outbound.StatusError](err); hasAnswered || err == nil {
		r.failures = 0
	} else if !errors.Is(err, outbound.ErrPrivate) {
		r.failures++
	}
	if err != nil {
		return nil, &downloadError{err}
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
