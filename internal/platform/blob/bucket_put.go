package blob

import (
	"bufio"
	"bytes"
	"context"
	"crypto/md5" // the one checksum that every provider verifies
	"encoding/base64"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
)

// Providers want at most 10,000 parts of at least 5 MiB, and R2 wants all but the last to be equal.
const (
	partBytes = 8 << 20
	mostParts = 10_000
)

// Put holds one part in memory, and sends each with its checksum.
func (b *Bucket) Put(ctx context.Context, name string, content io.Reader, size int64, mediaType string) error {
	if err := checkName(name); err != nil {
		return err
	}
	ctx, done := watch(ctx)
	defer done()
	// Without a streaming signature, which not every provider knows.
	options := minio.PutObjectOptions{ContentType: mediaType, DisableContentSha256: true}
	if kind, _, _ := strings.Cut(mediaType, "/"); kind == "image" || kind == "audio" || kind == "video" {
		options.CacheControl = "public, max-age=31536000, immutable" // for a CDN; such files are named by their hash
	}
	source := &parts{name: name, content: bufio.NewReader(until{ctx, content}), size: size}
	source.buffer = make([]byte, partSize(size))
	first, err := source.next()
	if err != nil {
		return err
	}
	if !source.hasEnded {
		return b.putInParts(ctx, source, first, options)
	}
	_, err = b.client.PutObject(ctx, b.name, b.prefix+name, bytes.NewReader(first), source.read, checksum(first), "",
		options)
	return b.explain(ctx, err)
}

func partSize(size int64) int64 {
	if size >= 0 && size < partBytes {
		return size
	}
	return max(partBytes, size/mostParts+1)
}

func (b *Bucket) putInParts(ctx context.Context, source *parts, part []byte, options minio.PutObjectOptions) error {
	key := b.prefix + source.name
	id, err := b.client.NewMultipartUpload(ctx, b.name, key, options)
	if err != nil {
		return b.explain(ctx, err)
	}
	sent, err := b.sendParts(ctx, id, source, part)
	if err == nil {
		_, err = b.client.CompleteMultipartUpload(ctx, b.name, key, id, sent, minio.PutObjectOptions{})
		err = b.explain(ctx, err)
	}
	if wasSilent(ctx) {
		go b.abort(ctx, key, id) // the caller has waited long enough
	} else if err != nil {
		b.abort(ctx, key, id)
	}
	return err
}

func (b *Bucket) abort(ctx context.Context, key, id string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	ctx, done := watch(ctx)
	defer done()
	_ = b.client.AbortMultipartUpload(ctx, b.name, key, id) // else the bucket's lifecycle rule drops the parts
}

func (b *Bucket) sendParts(ctx context.Context, id string, source *parts, part []byte) ([]minio.CompletePart, error) {
	var sent []minio.CompletePart
	for len(part) > 0 {
		if len(sent) == mostParts {
			return nil, fmt.Errorf("%s is larger than the %d parts that a bucket takes", source.name, mostParts)
		}
		stored, err := b.client.PutObjectPart(ctx, b.name, b.prefix+source.name, id, len(sent)+1, bytes.NewReader(part),
			int64(len(part)), minio.PutObjectPartOptions{Md5Base64: checksum(part), DisableContentSha256: true})
		if err != nil {
			return nil, b.explain(ctx, err)
		}
		sent = append(sent, minio.CompletePart{PartNumber: len(sent) + 1, ETag: stored.ETag})
		if part, err = source.next(); err != nil {
			return nil, err
		}
	}
	return sent, nil
}

func checksum(part []byte) string {
	sum := md5.Sum(part) // against damage on the way
	return base64.StdEncoding.EncodeToString(sum[:])
}

// parts cuts content into pieces the size of its buffer.
type parts struct {
	name       string
	content    *bufio.Reader
	buffer     []byte
	size, read int64
	hasEnded   bool
}

// next looks one byte ahead, since B2 refuses an upload in parts that has only one. It does not use io.ReadFull,
// whose word for a short last part is also a broken download's.
func (p *parts) next() (part []byte, err error) {
	filled := 0
	for filled < len(p.buffer) && err == nil && !p.hasEnded {
		var count int
		count, err = p.content.Read(p.buffer[filled:])
		filled += count
	}
	if err == nil && !p.hasEnded {
		_, err = p.content.Peek(1)
	}
	p.read += int64(filled)
	switch {
	case err == io.EOF || p.hasEnded: //nolint:errorlint // a wrapped EOF is a failure
		p.hasEnded = true
		return p.buffer[:filled], checkSize(p.name, p.size, p.read)
	case err == nil && p.size >= 0 && p.read >= p.size:
		return nil, fmt.Errorf("%s should have %d bytes, but has more", p.name, p.size)
	}
	return p.buffer, err
}
