package blog

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Limits on an uploaded file.
const (
	MaxMediaBytes  = 25 << 20
	MaxMediaPixels = 100_000_000
)

// ErrMediaTooLarge refuses a file of more than MaxMediaBytes.
var ErrMediaTooLarge = &Error{Kind: TooLarge, Field: "file", Message: "media.tooLarge",
	Args: []any{"Megabytes", MaxMediaBytes >> 20}}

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

// Srcset offers a browser each copy of the image. It is empty when there is only the one.
func (m Media) Srcset(base BaseURL) string {
	if len(m.Widths) == 0 {
		return ""
	}
	var srcset strings.Builder
	for _, width := range m.Widths {
		fmt.Fprintf(&srcset, "%s %dw, ", base.Link("/media/"+m.CopyName(width)), width)
	}
	return fmt.Sprintf("%s%s %dw", srcset.String(), base.Link(m.Path()), m.Width)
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
