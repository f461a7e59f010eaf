package media

import (
	"path"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"example.com/redink/internal/blog"
)

// format is a kind of file that the blog keeps.
type format struct{ extension, mediaType string }

var (
	formatJPEG = format{".jpg", "image/jpeg"}
	formatPNG  = format{".png", "image/png"}
	formatGIF  = format{".gif", "image/gif"}
	formatWebP = format{".webp", "image/webp"}
	formatSVG  = format{".svg", "image/svg+xml"}
	// These two are only read, and stored as JPEG or PNG.
	formatHEIC = format{".heic", "image/heic"}
	formatAVIF = format{".avif", "image/avif"}

	// Text is never stored under its own extension, which a web server might run or show as a page.
	formatText  = format{".txt", "text/plain"}
	formatOther = format{".bin", "application/octet-stream"}
)

// headBytes is as much of a file as decides its format.
const headBytes = 8 << 10

// downloadExtensions are those of the other formats that are stored under their usual names.
var downloadExtensions = strings.Fields(
	".zip .gz .tar .7z .xz .bz2 .zst .epub .mobi .doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp")

// formats maps what a file is detected as to what it is served as.
var formats = map[string]format{
	"image/jpeg": formatJPEG, "image/png": formatPNG, "image/apng": formatPNG, "image/gif": formatGIF,
	"image/webp": formatWebP, "image/svg+xml": formatSVG,
	"image/heic": formatHEIC, "image/heif": formatHEIC, "image/avif": formatAVIF,

	"application/pdf": {".pdf", "application/pdf"},
	"font/woff2":      {".woff2", "font/woff2"},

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
	isDownload := extension == formatText.extension || extension == formatOther.extension ||
		slices.Contains(downloadExtensions, extension)
	return format{extension, formatOther.mediaType}, isDownload
}

// IsDownload reports whether a file that Open gives this type is to be saved, and never shown.
func IsDownload(mediaType string) bool { return mediaType == formatOther.mediaType }

func refuse(message string, args ...any) *blog.Error {
	return blog.InvalidField("file", message, args...)
}

func refuseSize(message string, args ...any) error {
	problem := refuse(message, args...)
	problem.Kind = blog.TooLarge
	return problem
}

var errDamaged = refuse("media.damaged")

// judge goes by the content, since a name or a declared type proves nothing.
func judge(head []byte, title string) (format, error) {
	if len(head) == 0 {
		return format{}, refuse("media.emptyFile")
	}
	detected, claimed := mimetype.Detect(head), strings.ToLower(path.Ext(title))
	if known, ok := formats[detected.String()]; ok {
		return known, nil
	}
	name := strings.ToUpper(strings.TrimPrefix(detected.Extension(), "."))
	switch {
	case claimed == ".svg" && isText(detected): // A long preamble hides its root.
		return formatSVG, nil
	case strings.HasPrefix(detected.String(), "image/"):
		return format{}, refuse("media.otherImage", "Format", name)
	case isShown(claimed) || isText(detected) && slices.Contains(downloadExtensions, claimed):
		// Such as an error page that a site sent in a picture's place.
		return format{}, refuse("media.notAsNamed", "Format", strings.ToUpper(claimed[1:]))
	case slices.Contains(downloadExtensions, detected.Extension()):
		return format{detected.Extension(), detected.String()}, nil
	case isText(detected):
		return formatText, nil
	}
	return formatOther, nil
}

func isShown(extension string) bool {
	kind, isKnown := formatOfExtension(strings.Replace(extension, ".jpeg", ".jpg", 1))
	return isKnown && !IsDownload(kind.mediaType)
}

func isText(detected *mimetype.MIME) bool {
	return detected != nil && (detected.Is("text/plain") || isText(detected.Parent()))
}
