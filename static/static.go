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

//go:embed css editor js images vendor
var files embed.FS

// Themes holds the folder themes, with those that are built in and the starter.
//
//go:embed themes
var Themes embed.FS

// bundles are style sheets made of every file in some folders of css, so that a page needs only one.
var bundles = map[string][]string{
	"site.css":  {"base", "site"},
	"admin.css": {"base", "blocks", "admin"},
	// Readers get this one only with an article that has blocks.
	"blocks.css": {"blocks"},
	"prose.css":  {"base", "blocks"},
}

// Mermaid needs inline styles, so it draws in a frame of its own, which has no origin and can reach nothing.
const (
	diagramFrame  = "js/blocks/diagram-frame.html"
	diagramPolicy = "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; " +
		"frame-ancestors 'self'; sandbox allow-scripts"
)

// fingerprint covers all assets, so that scripts can import each other by relative paths.
var fingerprint = sync.OnceValue(func() string {
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		// A library's version stands for its files, which spares each start reading megabytes.
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "vendor/") && entry.Name() != "VERSION" {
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

// Read returns an asset as it was written.
func Read(name string) ([]byte, error) {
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

// ForBlocks gives, by name, all that a site of another make needs to show the renderings of blocks.
func ForBlocks() map[string][]byte {
	names := []string{"prose.css", "css/optional/maths.css"}
	for _, folder := range []string{"js/blocks", "vendor/mermaid", "vendor/photoswipe", "vendor/stix", "vendor/temml"} {
		found, _ := fs.Glob(files, folder+"/*") // fails only on a bad pattern
		names = append(names, found...)
	}
	assets := map[string][]byte{}
	for _, name := range names {
		assets[name], _ = Read(name) // each is embedded
	}
	return assets
}

// Serve writes the asset that a Path names, and reports whether there is one. A page from before an
// upgrade still gets its assets, but in a form that no cache keeps.
func Serve(w http.ResponseWriter, r *http.Request, accepts func(encoding string) bool) bool {
	version, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/static/"), "/")
	encoding, header := EncodingFor(name, accepts), w.Header()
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
	if name == diagramFrame {
		header.Set("Content-Security-Policy", diagramPolicy)
		header.Del("X-Frame-Options")
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", `W/"`+fingerprint()+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return true
}
