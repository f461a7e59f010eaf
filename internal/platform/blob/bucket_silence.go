package blob

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"time"
)

// errSilent is why a call was given up: nothing moved for as long as the bucket's timeout.
var errSilent = errors.New("the bucket is silent")

type giveUpKey struct{}

// watch gives a call to the bucket the context that silence ends. The library would otherwise try again, and each
// try would take as long. Any other failure is still tried again.
func watch(ctx context.Context) (watched context.Context, done func()) {
	ctx, giveUp := context.WithCancelCause(ctx)
	return context.WithValue(ctx, giveUpKey{}, giveUp), func() { giveUp(nil) }
}

func wasSilent(watched context.Context) bool { return errors.Is(context.Cause(watched), errSilent) }

// patientTransport lets a transfer take any time while it keeps moving.
type patientTransport struct {
	http.RoundTripper
	patience time.Duration
}

func newTransport(patience time.Duration) patientTransport {
	return patientTransport{patience: patience, RoundTripper: &http.Transport{
		Proxy: http.ProxyFromEnvironment, DisableCompression: true, MaxIdleConnsPerHost: 16, IdleConnTimeout: patience / 2,
		// These end a connection that is still being made when its request has been given up.
		DialContext:         (&net.Dialer{Timeout: 2 * patience, Control: limitUnsent}).DialContext,
		TLSHandshakeTimeout: 2 * patience,
	}}
}

func (t patientTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	giveUp, isWatched := request.Context().Value(giveUpKey{}).(context.CancelCauseFunc)
	if !isWatched {
		return nil, errors.New("a call to the bucket is not watched for silence")
	}
	answered, isAnswered := context.WithCancel(request.Context())
	defer isAnswered()
	silence := time.AfterFunc(t.patience, func() {
		if answered.Err() == nil { // a refusal can come while the body is still being read
			giveUp(errSilent)
		}
	})
	defer silence.Stop()
	if request.Body != nil && request.Body != http.NoBody {
		request = request.Clone(request.Context())
		request.Body = sentBody{request.Body, silence, t.patience}
	}
	response, err := t.RoundTripper.RoundTrip(request)
	if err == nil {
		response.Body = receivedBody{response.Body, giveUp, t.patience}
	}
	return response, err
}

// sentBody is asked for more only when the last piece has left.
type sentBody struct {
	io.ReadCloser
	silence  *time.Timer
	patience time.Duration
}

func (b sentBody) Read(into []byte) (int, error) {
	b.silence.Reset(b.patience)
	return b.ReadCloser.Read(into)
}

// receivedBody counts no time between reads, which is the caller's own.
type receivedBody struct {
	io.ReadCloser
	giveUp   context.CancelCauseFunc
	patience time.Duration
}

func (b receivedBody) Read(into []byte) (int, error) {
	defer time.AfterFunc(b.patience, func() { b.giveUp(errSilent) }).Stop()
	return b.ReadCloser.Read(into)
}
