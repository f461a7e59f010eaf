package blob

import (
	"context"
	"iter"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
)

// Bucket is a Store under a prefix of an S3-compatible bucket.
type Bucket struct {
	client   *minio.Core
	name     string
	prefix   string // empty, or ends in a slash
	patience time.Duration
}

// String is the address without its options.
func (b *Bucket) String() string { return strings.TrimSuffix("s3://"+b.name+"/"+b.prefix, "/") }

func isMissing(err error) bool { return minio.ToErrorResponse(err).Code == minio.NoSuchKey }

// List asks for a thousand names at a time.
func (b *Bucket) List(ctx context.Context, prefix string) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		ctx, done := watch(ctx)
		defer done()
		options := minio.ListObjectsOptions{Prefix: b.prefix + prefix, Recursive: true}
		for info := range b.client.ListObjectsIter(ctx, b.name, options) {
			if info.Err != nil {
				yield(Object{}, b.explain(ctx, info.Err))
				return
			}
			object := Object{Name: strings.TrimPrefix(info.Key, b.prefix), Size: info.Size, Modified: info.LastModified}
			// A provider's console makes an empty object for a folder.
			if !strings.HasSuffix(info.Key, "/") && !yield(object, nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil { // the library ends the list in silence
			yield(Object{}, b.explain(ctx, err))
		}
	}
}

// Remove deletes an object.
func (b *Bucket) Remove(ctx context.Context, name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	ctx, done := watch(ctx)
	defer done()
	err := b.client.RemoveObject(ctx, b.name, b.prefix+name, minio.RemoveObjectOptions{})
	if isMissing(err) {
		return nil
	}
	return b.explain(ctx, err)
}

// Holds reports whether another store is this prefix of this bucket, or lies within it.
func (b *Bucket) Holds(other Store) bool {
	inner, isBucket := other.(*Bucket)
	return isBucket && inner.client.EndpointURL().Host == b.client.EndpointURL().Host && inner.name == b.name &&
		strings.HasPrefix(inner.prefix, b.prefix)
}
