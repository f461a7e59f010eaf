package media

import (
	"io"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"example.com/redink/internal/blog"
)

// format is a kind of file that the blog serves. None can run script.
type format struct{ extension, mediaType string }

var (
	formatJPEG = format{".jpg", "image/jpeg"}
	formatPNG  = format{".png", "image/png"}
	formatGIF  = format{".gif", "image/gif"}
	formatWebP = format{".webp", "image/webp"}
)

// formats maps what a file is detected as to what it is served as.
var formats = map[string]format{
	"image/jpeg": formatJPEG, "image/png": formatPNG, "image/apng": formatPNG, "image/gif": formatGIF,
	"image/webp": formatWebP,

	"application/pdf": {".pdf", "application/pdf"},

	"audio/mpeg":  {".mp3", "audio/mpeg"},
	"audio/mp4":   {".m4a", "audio/mp4"},
	"audio/x-m4a": {".m4a", "audio/mp4"},
	"audio/aac":   {".aac", "audio/aac"},
	"audio/ogg":   {".ogg", "audio/ogg"},
	"audio/flac":  {".flac", "audio/flac"},
	"audio/wav":   {".wav", "audio/wav"},

	"video/mp4":       {".mp4", "video/mp4"},
	"video/x-m4v":     {".mp4", "video/mp4"},
	"video/quicktime": {".mov", "video/quicktime"},
	"video/webm":      {".webm", "video/webm"},
	"video/ogg":       {".ogv", "video/ogg"},
}

func formatOfExtension(extension string) (format, bool) {
	for _, known := range formats {
		if known.extension == extension {
			return known, true
		}
	}
	return format{}, false
}

func refuse(message string, args ...any) *blog.Error {
	return blog.InvalidField("file", message, args...)
}

func refuseSize(message string, args ...any) error {
	problem := refuse(message, args...)
	problem.Kind = blog.TooLarge
	return problem
}

var errDamaged = refuse("media.damaged")

// judge goes by the content alone: a name or a declared type proves nothing.
func judge(content *io.SectionReader) (format, error) {
	switch {
	case content.Size() == 0:
		return format{}, refuse("media.emptyFile")
	case content.Size() > blog.MaxMediaBytes:
		return format{}, blog.ErrMediaTooLarge
	}
	detected, err := mimetype.DetectReader(content)
	if err != nil {
		return format{}, err
	}
	if known, ok := formats[detected.String()]; ok {
		return known, nil
	}
	name := strings.ToUpper(strings.TrimPrefix(detected.Extension(), "."))
	switch {
	case slices.Contains([]string{"SVG", "HTML"}, name):
		return format{}, refuse("media.scriptable", "Format", name)
	case strings.HasPrefix(detected.String(), "image/"):
		return format{}, refuse("media.otherImage", "Format", name)
	case name == "":
		return format{}, refuse("media.unknownFormat")
	}
	return format{}, refuse("media.otherFormat", "Format", name)
}
