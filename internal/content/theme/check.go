package theme

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
)

// MediaTypes are those of the files that a theme may hold, by extension. A licence often has none.
var MediaTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".json": "application/json",
	".woff2": "font/woff2", ".woff": "font/woff", ".ttf": "font/ttf", ".otf": "font/otf",
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
	".avif": "image/avif", ".svg": "image/svg+xml",
	".txt": "text/plain; charset=utf-8", ".md": "text/plain; charset=utf-8", "": "text/plain; charset=utf-8",
}

// MediaType is empty for a file that no theme may hold.
func MediaType(name string) string { return MediaTypes[strings.ToLower(path.Ext(name))] }

// Features are what a theme can ask the blog's own scripts to do.
var Features = []string{"followContents", "searchKey", "sidenotes", "subscribeFirst"}

var activeDrawing = regexp.MustCompile(`(?i)<(?:\w+:)?(?:script|foreignObject)\b|\son[a-z]+\s*=|javascript:`)

func (p *Package) check() (faults Faults) {
	for _, name := range []string{ManifestFile, StyleFile} {
		if _, isThere := p.Files[name]; !isThere {
			faults.add(name, "themeFault.missing")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		content, mediaType := p.Files[name], MediaType(name)
		kind, _, _ := strings.Cut(mediaType, "/")
		switch detected := mimetype.Detect(content); {
		case mediaType == "" || path.Ext(name) != ".md" && detected.Is("text/html") ||
			bytes.HasPrefix(content, []byte("#!")):
			faults.add(name, "themeFault.notAllowed")
		case mediaType == "image/svg+xml":
			if activeDrawing.Match(content) {
				faults.add(name, "themeFault.activeDrawing")
			}
		case (kind == "font" || kind == "image") && !strings.HasPrefix(detected.String(), kind):
			faults.add(name, "themeFault.notAsNamed")
		case (name == ManifestFile || strings.HasPrefix(mediaType, "text/css")) && !utf8.Valid(content):
			faults.add(name, "themeFault.notUTF8")
		case name == ManifestFile:
			p.readManifest(&faults)
		case strings.HasPrefix(mediaType, "text/css"):
			p.checkStyles(name, &faults)
		}
	}
	return faults
}

func lineAt(content []byte, offset int) int {
	return 1 + bytes.Count(content[:min(offset, len(content))], []byte("\n"))
}

func (p *Package) checkStyles(name string, faults *Faults) {
	content := p.Files[name]
	if offset, isBroken := firstBreak(content); isBroken {
		faults.add(name, "themeFault.syntax", "Line", lineAt(content, offset))
	}
	rewriteURLs(content, func(rawURL string, offset int) string {
		target, err := url.Parse(rawURL)
		switch {
		case strings.HasPrefix(rawURL, "data:") || strings.HasPrefix(rawURL, "#"):
		case err == nil && (target.Host != "" || target.Scheme != ""):
			faults.add(name, "themeFault.otherHost", "Line", lineAt(content, offset), "URL", rawURL)
		case err != nil || path.IsAbs(target.Path) || p.Files[path.Join(path.Dir(name), target.Path)] == nil:
			faults.add(name, "themeFault.noSuchFile", "Line", lineAt(content, offset), "URL", rawURL)
		}
		return rawURL
	})
}

func (p *Package) readManifest(faults *Faults) {
	content := p.Files[ManifestFile]
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&p.Theme)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	wrongType, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isSyntax:
		faults.add(ManifestFile, "themeFault.syntax", "Line", lineAt(content, int(syntax.Offset)))
	case isWrongType:
		faults.add(ManifestFile, "themeFault.wrongType", "Field", wrongType.Field)
	case err != nil && strings.Contains(err.Error(), "unknown field"):
		faults.add(ManifestFile, "themeFault.unknown", "Field", strings.TrimPrefix(err.Error(), "json: unknown field "))
	case err != nil || decoder.More():
		faults.add(ManifestFile, "themeFault.syntax", "Line", lineAt(content, len(content)))
	default:
		manifestCheck{&p.Theme, faults}.run()
	}
}
