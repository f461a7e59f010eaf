package web

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/go-openapi/runtime/server-middleware/negotiate/header"
	"github.com/klauspost/compress/gzip"
)

// isWorthCompressing leaves alone what fits one packet, and a fragment that arrives in one round trip anyway.
// Compressing is a seventh of the cost of the fragment that each reader with a session asks for.
func isWorthCompressing(size int, isFragment bool) bool {
	return size >= 4<<10 || size >= 1<<10 && !isFragment
}

// gzipLevel leaves a page about 6% larger than level 6 does, in half the time and with far smaller tables.
const gzipLevel = 1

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

// Accepts reports whether the client takes a reply in the encoding. Its own weight beats that of "*".
func Accepts(r *http.Request, encoding string) bool {
	const field = "Accept-Encoding"
	// Every browser opens so, and without weights.
	if given := r.Header[field]; len(given) == 1 && (given[0] == encoding || strings.HasPrefix(given[0], encoding+",")) {
		return true
	}
	// Names and weights are case-insensitive, which the parser does not know.
	folded := http.Header{field: {strings.ToLower(strings.Join(r.Header[field], ","))}}
	takesAny := false
	for _, coding := range header.ParseAccept(folded, field) {
		switch coding.Value {
		case encoding:
			return coding.Q > 0
		case "*":
			takesAny = coding.Q > 0
		}
	}
	return takesAny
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
