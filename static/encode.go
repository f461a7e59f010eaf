package static

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

// encodings are in order of preference.
var encodings = []string{"br", "gzip"}

// Brotli's best level would take seconds on the editor library, and milliseconds on what readers load.
const largestForBestLevel = 64 << 10

// firstScripts come with a reader's first page, and are the only scripts worth minifying.
var firstScripts = []string{"js/page.js", "js/outline.js"}

// prepared holds each form of each asset that has been asked for.
var prepared sync.Map

// encoded returns an asset ready to send. An empty encoding is none.
func encoded(name, encoding string) ([]byte, error) {
	key := encoding + " " + name
	if content, ok := prepared.Load(key); ok {
		return content.([]byte), nil
	}
	content, err := Read(name)
	if err == nil &&
		(path.Ext(name) == ".css" && !strings.HasPrefix(name, "vendor/") || slices.Contains(firstScripts, name)) {
		content = Minify(name, content)
	}
	if err == nil {
		content, err = Compress(content, encoding)
	}
	if err == nil {
		prepared.Store(key, content)
	}
	return content, err
}

// Minify shortens a style sheet or a script of ours, and leaves anything else as it is.
func Minify(name string, content []byte) []byte {
	shorten := map[string]minify.MinifierFunc{".css": css.Minify, ".js": js.Minify}[path.Ext(name)]
	var small bytes.Buffer
	if shorten == nil || shorten(minify.New(), &small, bytes.NewReader(bytes.Clone(content)), nil) != nil {
		return content
	}
	return small.Bytes()
}

// EncodingFor chooses the best encoding that a browser accepts, or none for a file that is compressed already.
func EncodingFor(name string, accepts func(encoding string) bool) string {
	isCompressed := slices.Contains(strings.Fields(".woff2 .woff .png .jpg .jpeg .gif .webp .avif"), path.Ext(name))
	if i := slices.IndexFunc(encodings, accepts); i >= 0 && !isCompressed {
		return encodings[i]
	}
	return ""
}

// Compress puts content into an encoding from EncodingFor.
func Compress(content []byte, encoding string) ([]byte, error) {
	var packed bytes.Buffer
	var writer io.WriteCloser
	switch {
	case encoding == "":
		return content, nil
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
