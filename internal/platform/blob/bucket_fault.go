package blob

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/minio/minio-go/v7"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
)

// ErrBucket is within every error that is a bucket's fault: it is away, hangs, or refuses.
var ErrBucket = errors.New("cannot use the bucket")

// Fault is an ErrBucket. It does not wrap its cause, since a connection's EOF or timeout must not pass for the
// caller's own.
type Fault struct{ blog.BucketFault }

func (f *Fault) Error() string { return f.In(i18n.For("en").T) }
func (f *Fault) Unwrap() error { return ErrBucket }

// explain tells a caller that has given up from a fault of the bucket. The context is that of the call.
func (b *Bucket) explain(watched context.Context, err error) error {
	fault := blog.BucketFault{Bucket: b.String(), Server: b.client.EndpointURL().Host}
	switch {
	case err == nil:
		return nil
	case wasSilent(watched):
		fault.Message, fault.Detail = "bucket.silent", fmt.Sprint(b.patience.Seconds())
	case watched.Err() != nil:
		return watched.Err()
	default:
		fault.Message, fault.Detail = causeOf(err)
	}
	return &Fault{fault}
}

// refusals are the messages for S3's error codes.
var refusals = map[string]string{
	minio.NoSuchBucket: "bucket.absent", minio.AccessDenied: "bucket.denied", "RequestTimeTooSkewed": "bucket.clock",
	minio.InvalidAccessKeyID: "bucket.keys", minio.SignatureDoesNotMatch: "bucket.keys", "Unauthorized": "bucket.keys",
	"ExpiredToken": "bucket.keys", "InvalidToken": "bucket.keys",
	minio.AuthorizationHeaderMalformed: "bucket.region", minio.InvalidRegion: "bucket.region",
	"InvalidRegionName": "bucket.region", "PermanentRedirect": "bucket.region",
}

var anyURL = regexp.MustCompile(`\s*"?https?://\S+`)

// causeOf never quotes a request's URL, which tells people nothing and may name a file that is not public.
func causeOf(err error) (message, detail string) {
	if refusal, is := errors.AsType[minio.ErrorResponse](err); is && refusal.StatusCode != 0 {
		detail = strings.TrimSpace(fmt.Sprint(refusal.StatusCode, " ", http.StatusText(refusal.StatusCode)))
		// Otherwise the reply is not S3's, and the message is a whole page.
		if !strings.HasPrefix(refusal.Code, fmt.Sprint(refusal.StatusCode)) && refusal.Code != minio.NoSuchKey {
			detail = strings.Trim(refusal.Code+": "+refusal.Message, ": ")
		}
		if message = refusals[refusal.Code]; message == "" {
			message = "bucket.refused"
		}
		return message, asDetail(detail)
	}
	if request, is := errors.AsType[*url.Error](err); is {
		err = request.Err
	}
	_, isUnnamed := errors.AsType[*net.DNSError](err)
	untrusted, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	connection, isConnection := errors.AsType[*net.OpError](err)
	switch {
	case isUnnamed:
		return "bucket.unknownHost", ""
	case isUntrusted:
		return "bucket.untrusted", asDetail(strings.TrimPrefix(untrusted.Err.Error(), "x509: "))
	case errors.Is(err, http.ErrSchemeMismatch):
		return "bucket.notHTTPS", ""
	case isConnection && connection.Op == "dial":
		return "bucket.unreachable", asDetail(strings.TrimPrefix(connection.Err.Error(), "connect: "))
	// The library replaces an EOF with words of its own, and net/http has no name for the last.
	case isConnection, errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF),
		strings.Contains(err.Error(), "Connection closed by"), strings.Contains(err.Error(), "server closed idle"):
		return "bucket.dropped", ""
	}
	return "bucket.failed", asDetail(err.Error())
}

func asDetail(text string) string {
	return strings.TrimRight(blog.Truncate(blog.CleanLine(anyURL.ReplaceAllString(text, "")), 200), ". ")
}
