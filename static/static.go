// Package static embeds the style sheets, scripts and images, and serves them at addresses that change with their
// content.
package static

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed css js images vendor
var files embed.FS

// bundles are style sheets made of every file in some folders of css, so that a page needs only one.
var bundles = map[string][]string{
	"site.css":  {"base", "site"},
	"admin.css": {"base", "admin"},
}

// fingerprint covers all assets, so that scripts can import each other by relative paths.
var fingerprint = sync.OnceValue(func() string {
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := files.ReadFile(name)
		_, _ = fmt.Fprintf(hash, "%s %d %s", name, len(content), content) // a hash never fails to write
		return err
	})
	if err != nil {
		panic(err)
	}
	return hex.EncodeToString(hash.Sum(nil)[:5])
})

// Path is the address of an asset within the blog.
func Path(name string) string { return "/static/" + fingerprint() + "/" + name }

func read(name string) ([]byte, error) {
	folders, isBundle := bundles[name]
	if !isBundle {
		return files.ReadFile(name)
	}
	var joined []byte
	for _, folder := range folders {
		parts, _ := fs.Glob(files, "css/"+folder+"/*.css") // fails only on a bad pattern
		for _, part := range parts {
			content, err := files.ReadFile(part)
			if err != nil {
				return nil, err
			}
			joined = slices.Concat(joined, content)
		}
	}
	return joined, nil
}

// Serve writes the asset that a Path names, and reports whether there is one. A page from before an
// upgrade still gets its assets, but in a form that no cache keeps.
func Serve(w http.ResponseWriter, r *http.Request, accepts func(encoding string) bool) bool {
	version, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/static/"), "/")
	encoding, header := "", w.Header()
	if i := slices.IndexFunc(encodings, accepts); i >= 0 {
		encoding = encodings[i]
	}
	content, err := encoded(name, encoding)
	if err != nil {
		return false
	}
	header.Set("Cache-Control", "no-cache")
	if version == fingerprint() {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
	}
	header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "text/plain; charset=utf-8"))
	// A page's long policy would only add bytes.
	header.Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", `W/"`+fingerprint()+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return true
}
