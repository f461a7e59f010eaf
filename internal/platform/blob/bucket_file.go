package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"github.com/minio/minio-go/v7"
)

// longestSkip is how much is read and dropped rather than asking again.
const longestSkip = 256 << 10

// Open starts the download, so that reading a file from its beginning takes one request.
func (b *Bucket) Open(ctx context.Context, name string) (File, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	stream := &download{ctx: ctx, bucket: b, name: name}
	info, err := stream.request(minio.GetObjectOptions{})
	if err == nil && info.Size < 0 {
		err = errors.New("its reply has no length")
	}
	if err != nil {
		return nil, stream.fail(err)
	}
	stream.info = info
	return bucketFile{io.NewSectionReader(stream, 0, info.Size), stream}, nil
}

type bucketFile struct {
	*io.SectionReader
	io.Closer
}

// download serves reads that follow each other from one request, and makes another after a jump or a break.
type download struct {
	ctx    context.Context
	bucket *Bucket
	name   string
	info   minio.ObjectInfo

	mu   sync.Mutex
	body io.ReadCloser // nil between requests
	at   int64

	watched context.Context // of the latest request
	done    func()
}

func (d *download) request(options minio.GetObjectOptions) (info minio.ObjectInfo, err error) {
	d.watched, d.done = watch(d.ctx)
	d.body, info, _, err = d.bucket.client.GetObject(d.watched, d.bucket.name, d.bucket.prefix+d.name, options)
	return info, err
}

// fail ends the request, and explains what went wrong with it.
func (d *download) fail(err error) error {
	defer d.hangUp()
	if isMissing(err) {
		return &fs.PathError{Op: "open", Path: d.bucket.String() + "/" + d.name, Err: fs.ErrNotExist}
	}
	return d.bucket.explain(d.watched, err)
}

func (d *download) ReadAt(into []byte, offset int64) (filled int, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	// A bucket hangs up on a reader who has paused a film, so one break is no failure.
	for range 2 {
		if err = d.moveTo(offset + int64(filled)); err != nil {
			return filled, d.fail(err)
		}
		var count int
		count, err = io.ReadFull(d.body, into[filled:])
		filled, d.at = filled+count, d.at+int64(count)
		if err == nil {
			break
		}
		err = d.fail(err)
	}
	return filled, err
}

func (d *download) moveTo(offset int64) error {
	if gap := offset - d.at; d.body != nil && gap >= 0 && gap <= longestSkip {
		if _, err := io.CopyN(io.Discard, d.body, gap); err == nil {
			d.at = offset
			return nil
		}
	}
	d.hangUp()
	var options minio.GetObjectOptions
	options.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	info, err := d.request(options)
	if err != nil {
		return err
	}
	if info.ETag != d.info.ETag || info.Size != d.info.Size-offset {
		return errors.New("a file changed while it was read")
	}
	d.at = offset
	return nil
}

func (d *download) hangUp() {
	if d.body != nil {
		_ = d.body.Close() // nothing was written
		d.body = nil
	}
	d.done()
}

func (d *download) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.hangUp()
	return nil
}
