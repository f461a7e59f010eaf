package static

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
)

// encodings are in order of preference.
var encodings = []string{"br", "gzip"}

// Brotli's best level would take seconds on the editor library, and milliseconds on what readers load.
const largestForBestLevel = 64 << 10

// prepared holds each form of each asset that has been asked for.
var prepared sync.Map

// encoded returns an asset ready to send. An empty encoding is none.
func encoded(name, encoding string) ([]byte, error) {
	key := encoding + " " + name
	if content, ok := prepared.Load(key); ok {
		return content.([]byte), nil
	}
	content, err := read(name)
	if err == nil && path.Ext(name) == ".css" && !strings.HasPrefix(name, "vendor/") {
		var small bytes.Buffer
		err = css.Minify(minify.New(), &small, bytes.NewReader(content), nil)
		content = small.Bytes()
	}
	if err == nil && encoding != "" {
		content, err = compress(content, encoding)
	}
	if err == nil {
		prepared.Store(key, content)
	}
	return content, err
}

func compress(content []byte, encoding string) ([]byte, error) {
	var packed bytes.Buffer
	var writer io.WriteCloser
	switch {
	case encoding == "gzip":
		writer, _ = gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	case len(content) <= largestForBestLevel:
		writer = brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 16})
	default:
		writer = brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: 5, LGWin: 19})
	}
	_, err := writer.Write(content)
	err = errors.Join(err, writer.Close())
	return packed.Bytes(), err
}
