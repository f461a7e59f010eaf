package web

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzip"
)

// smallestToCompress is about what fits one packet anyway.
const smallestToCompress = 1024

// gzipLevel leaves a page about 5% larger than level 6 does, in half the time.
const gzipLevel = 2

var compressors = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzipLevel) // the level is valid
	return writer
}}

func compress(body []byte) []byte {
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	zipped := bytes.NewBuffer(make([]byte, 0, len(body)/2))
	writer.Reset(zipped)
	_, _ = writer.Write(body) // writing to memory cannot fail
	_ = writer.Close()
	return zipped.Bytes()
}

// Accepts reports whether the client takes a reply in the encoding.
func Accepts(r *http.Request, encoding string) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, weight, _ := strings.Cut(strings.TrimSpace(coding), ";"); name == encoding {
			quality, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return err != nil || quality > 0
		}
	}
	return false
}

// entityTag is weak because it stands for the compressed and the plain form alike. It depends on the
// content alone, so every instance gives the same one.
func entityTag(body []byte) string {
	return `W/"` + strconv.FormatUint(xxhash.Sum64(body), 36) + `"`
}

// IsUnchanged reports whether the client already has the reply with this tag.
func IsUnchanged(r *http.Request, tag string) bool {
	known := r.Header.Get("If-None-Match")
	return known == "*" || strings.Contains(known, strings.TrimPrefix(tag, "W/"))
}
