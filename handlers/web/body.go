package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// smallestToCompress is about what fits one packet anyway.
const smallestToCompress = 1024

// A reply that the cache will send many times is worth more work than one that is sent once.
var (
	quickly    = compressors(gzip.BestSpeed)
	thoroughly = compressors(6)
)

func compressors(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		writer, _ := gzip.NewWriterLevel(nil, level) // the level is valid
		return writer
	}}
}

func compress(body []byte, pool *sync.Pool) []byte {
	writer := pool.Get().(*gzip.Writer)
	defer pool.Put(writer)
	zipped := bytes.NewBuffer(make([]byte, 0, len(body)/3))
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
	sum := sha256.Sum256(body)
	return `W/"` + base64.RawURLEncoding.EncodeToString(sum[:12]) + `"`
}

// IsUnchanged reports whether the client already has the reply with this tag.
func IsUnchanged(r *http.Request, tag string) bool {
	known := r.Header.Get("If-None-Match")
	return known == "*" || strings.Contains(known, strings.TrimPrefix(tag, "W/"))
}
