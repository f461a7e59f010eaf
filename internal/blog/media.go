package blog

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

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

// CopyName is the name of the image's copy of the given width.
func (m Media) CopyName(width int) string {
	extension := path.Ext(m.Name)
	return fmt.Sprintf("%s-%dw%s", strings.TrimSuffix(m.Name, extension), width, extension)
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

var mediaAddress = regexp.MustCompile(`/media/([0-9a-f]{32})(?:-\d+w)?(\.[a-z0-9]+)`)

// MediaNames returns the uploaded files whose addresses appear in any of the texts, sorted.
func MediaNames(texts ...string) []string {
	names := []string{}
	for _, text := range texts {
		for _, match := range mediaAddress.FindAllStringSubmatch(text, -1) {
			names = append(names, match[1]+match[2])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
