package blog

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Limits on an uploaded file.
const (
	MaxPictureBytes       = 25 << 20
	DefaultMaxUploadBytes = 500 << 20
	MaxAlt                = 2000
	MaxMediaPixels        = 100_000_000
)

// FileTooLarge refuses a file of more bytes than the limit.
func FileTooLarge(limit int64) *Error {
	return &Error{Kind: TooLarge, Field: "file", Message: "media.tooLarge", Args: []any{"Megabytes", limit >> 20}}
}

// Media describes an uploaded file.
type Media struct {
	Name    string // 32 hex digits of its hash, and an extension
	Title   string // the name that it was uploaded with
	Type    string
	Size    int64
	Width   int // 0 unless it is an image
	Height  int
	Widths  []int // of its smaller copies, narrowest first
	Created time.Time

	Alt        string // offered when the picture is put in an article
	Seconds    int    // that a sound recording lasts, or 0
	HasWebP    bool   // each size has a WebP copy
	IsFinished bool   // no job has anything to add
}

// Path is the file's address within the blog.
func (m Media) Path() string { return "/media/" + m.Name }

// MediaKinds are the values of Kind.
var MediaKinds = []string{"image", "video", "audio", "document"}

// Kind is the family of the file's type.
func (m Media) Kind() string {
	if family, _, _ := strings.Cut(m.Type, "/"); slices.Contains(MediaKinds, family) {
		return family
	}
	return "document"
}

var kindsByExtension = map[string]string{
	".jpg": "image", ".png": "image", ".gif": "image", ".webp": "image", ".svg": "image",
	".mp3": "audio", ".m4a": "audio", ".aac": "audio", ".ogg": "audio", ".flac": "audio", ".wav": "audio",
	".mp4": "video", ".mov": "video", ".webm": "video", ".ogv": "video",
}

// KindOfName is the Kind of the uploaded file that has the name.
func KindOfName(name string) string { return cmp.Or(kindsByExtension[path.Ext(name)], "document") }

// IsImage reports whether the file can be the source of an img element.
func (m Media) IsImage() bool { return m.Kind() == "image" }

// ThumbnailPath is the address of an image's smallest form.
func (m Media) ThumbnailPath() string {
	if len(m.Widths) == 0 {
		return m.Path()
	}
	return "/media/" + m.CopyName(m.Widths[0])
}

// CopyName is the name of the image's copy of the given width. It starts with the image's own
// extension, by which MediaNames finds the image; the copies of a WebP are JPEG, and add that.
func (m Media) CopyName(width int) string {
	extension := path.Ext(m.Name)
	name := fmt.Sprintf("%s-%dw%s", strings.TrimSuffix(m.Name, extension), width, extension)
	if extension == ".webp" {
		return name + ".jpg"
	}
	return name
}

// WebPName is the name of the image's WebP copy of the given width.
func (m Media) WebPName(width int) string {
	return strings.TrimSuffix(m.CopyName(width), ".webp.jpg") + ".webp"
}

// CopyNames lists every copy that the image is described as having.
func (m Media) CopyNames() (names []string) {
	for _, width := range m.Widths {
		if names = append(names, m.CopyName(width)); m.HasWebP {
			names = append(names, m.WebPName(width))
		}
	}
	if m.HasWebP && m.Type != "image/webp" {
		names = append(names, m.WebPName(m.Width))
	}
	return names
}

// Srcset offers a browser each copy of the image. It is empty when there is only the one.
// Every browser that reads a srcset reads WebP too, and the others take src.
func (m Media) Srcset(base BaseURL) string {
	if len(m.Widths) == 0 && !m.HasWebP {
		return ""
	}
	var candidates []string
	for _, width := range append(slices.Clone(m.Widths), m.Width) {
		name := m.CopyName(width)
		switch {
		case m.HasWebP && (width < m.Width || m.Type != "image/webp"):
			name = m.WebPName(width)
		case width == m.Width:
			name = m.Name
		}
		candidates = append(candidates, fmt.Sprintf("%s %dw", base.Link("/media/"+name), width))
	}
	return strings.Join(candidates, ", ")
}

// Picture describes the image as an article names it, and addresses its copies in the same way.
func (m Media) Picture(rawURL string) Cover {
	prefix, _, _ := strings.Cut(rawURL, "/media/")
	return Cover{URL: rawURL, Srcset: m.Srcset(BaseURL{Prefix: prefix}), Width: m.Width, Height: m.Height}
}

// UploadName is the name of the uploaded file, not a copy of one, with which a URL ends. It is empty for any other.
func UploadName(rawURL string) string {
	if _, name, _ := strings.Cut(rawURL, "/media/"); IsMediaName(name) {
		return name
	}
	return ""
}

var mediaURL = regexp.MustCompile(`/media/([0-9a-f]{32})(?:-\d+w)?(\.[a-z0-9]+)`)

// MediaNames returns the uploaded files whose addresses appear in any of the texts, sorted.
func MediaNames(texts ...string) []string {
	names := []string{}
	for _, text := range texts {
		for _, match := range mediaURL.FindAllStringSubmatch(text, -1) {
			names = append(names, match[1]+match[2])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var mediaName = regexp.MustCompile(`^[0-9a-f]{32}\.[a-z0-9]+$`)

// IsMediaName reports whether name has the form of an uploaded file's.
func IsMediaName(name string) bool { return mediaName.MatchString(name) }

// MediaEntry is a file with the places that use it.
type MediaEntry struct {
	Media
	Articles   []Article // of any status, counting edits that wait
	InSettings bool
	InStyle    bool // in the custom CSS, which unlike a setting's picture is left as it is by a delete
}

// IsUsed reports whether deleting the file would break something.
func (e MediaEntry) IsUsed() bool { return len(e.Articles) > 0 || e.InSettings }

// Fingerprint changes when the places that use the file do.
func (e MediaEntry) Fingerprint() string {
	places := []string{fmt.Sprint(e.InSettings, e.InStyle)}
	for _, article := range e.Articles {
		places = append(places, fmt.Sprint(article.ID))
	}
	return Digest(places...)
}

// MediaFilter selects files. The zero value selects all.
type MediaFilter struct {
	Query  string // words that the title must hold, or the name or address of a file
	Kind   string
	Unused bool
}
