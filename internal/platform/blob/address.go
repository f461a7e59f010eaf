package blob

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

const (
	defaultPatience = 10 * time.Second
	tries           = 3
)

// OpenBucket reads s3://bucket/prefix?endpoint=…&region=…, and sends nothing yet. The keys come from the AWS_*
// variables and from nowhere else. No error quotes the address, which may hold a secret by mistake.
func OpenBucket(rawURL string) (*Bucket, error) {
	address, err := url.Parse(strings.TrimSpace(rawURL))
	if err != nil || address.Scheme != "s3" || address.Host == "" {
		return nil, errors.New("a bucket's address looks like s3://bucket/prefix?endpoint=https://host&region=name")
	}
	if address.User != nil {
		return nil, errors.New("a bucket's keys belong in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, not in its address")
	}
	if err := s3utils.CheckValidBucketName(address.Host); err != nil {
		return nil, fmt.Errorf("s3:// is followed by the bucket's name, and its server goes in ?endpoint=: %w", err)
	}
	bucket := &Bucket{name: address.Host}
	if prefix := strings.Trim(address.Path, "/"); prefix != "" {
		if !fs.ValidPath(prefix) || prefix == "." {
			return nil, errors.New("a bucket's prefix cannot hold //, . or .. as a folder")
		}
		bucket.prefix = prefix + "/"
	}
	query, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return nil, errors.New("the options of a bucket's address are joined by &")
	}
	bucket.patience, err = time.ParseDuration(cmp.Or(query.Get("timeout"), defaultPatience.String()))
	if err != nil || bucket.patience <= 0 {
		return nil, errors.New("a bucket's timeout is a duration, such as 30s")
	}
	options, err := optionsOf(query)
	if err != nil {
		return nil, err
	}
	endpoint, err := endpointOf(query)
	if err != nil {
		return nil, err
	}
	options.Secure, options.Transport = endpoint.Scheme == "https", newTransport(bucket.patience)
	options.Region = cmp.Or(options.Region, s3utils.GetRegionFromURL(*endpoint))
	if bucket.client, err = minio.NewCore(endpoint.Host, options); err != nil {
		return nil, fmt.Errorf("the bucket's endpoint cannot be used: %w", err)
	}
	return bucket, nil
}

func endpointOf(query url.Values) (*url.URL, error) {
	typed := cmp.Or(query.Get("endpoint"), variable("AWS_ENDPOINT_URL_S3"), variable("AWS_ENDPOINT_URL"),
		"s3.amazonaws.com")
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	endpoint, err := url.Parse(typed)
	if err != nil || endpoint.Scheme != "https" && endpoint.Scheme != "http" || endpoint.Host == "" ||
		endpoint.User != nil || strings.Trim(endpoint.Path, "/") != "" || endpoint.RawQuery != "" {
		return nil, errors.New("a bucket's endpoint is https:// and a host, without the bucket's name or any other path")
	}
	return endpoint, nil
}

func optionsOf(query url.Values) (*minio.Options, error) {
	for name := range query {
		if name != "endpoint" && name != "region" && name != "style" && name != "timeout" {
			return nil, fmt.Errorf("a bucket's address takes endpoint, region, style and timeout, but not %.20q", name)
		}
	}
	lookup, known := map[string]minio.BucketLookupType{
		"": minio.BucketLookupAuto, "path": minio.BucketLookupPath, "host": minio.BucketLookupDNS,
	}[query.Get("style")]
	if !known {
		return nil, errors.New("a bucket's style is path or host")
	}
	id, secret := variable("AWS_ACCESS_KEY_ID"), variable("AWS_SECRET_ACCESS_KEY")
	if id == "" || secret == "" {
		return nil, errors.New("a bucket needs its keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	return &minio.Options{
		Creds:        credentials.NewStaticV4(id, secret, variable("AWS_SESSION_TOKEN")),
		Region:       cmp.Or(query.Get("region"), variable("AWS_REGION"), variable("AWS_DEFAULT_REGION")),
		BucketLookup: lookup, MaxRetries: tries,
	}, nil
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }
