package web

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/library"
	view "example.com/redink/views/admin"
)

// StallLimit replaces the server's timeouts for a file: a transfer may take any time while it keeps moving.
const StallLimit = time.Minute

var errNoFile = blog.InvalidField("file", "media.noFile")

// ReceiveFile streams the multipart field file into the library.
func ReceiveFile(c echo.Context, into *library.Service) (blog.Media, error) {
	// A writer that has no deadlines cannot time out, so the controller's errors do not matter.
	r, controller := c.Request(), http.NewResponseController(c.Response().Writer)
	_ = controller.SetWriteDeadline(time.Time{})
	defer func() { _ = controller.SetWriteDeadline(time.Now().Add(StallLimit)) }()

	parts, err := r.MultipartReader()
	if err != nil {
		params := ReadParams(c)
		params.Fail(errNoFile)
		return blog.Media{}, params.Err()
	}
	part, err := nextFile(parts)
	if err != nil {
		return blog.Media{}, err
	}
	file, err := into.Add(r.Context(), part.FileName(), patientUpload{part, controller})
	if err != nil {
		return blog.Media{}, err
	}
	if _, err := nextFile(parts); err == nil {
		return blog.Media{}, blog.InvalidField("file", "media.oneFile")
	}
	return file, nil
}

func nextFile(parts *multipart.Reader) (*multipart.Part, error) {
	for {
		part, err := parts.NextPart()
		switch {
		case errors.Is(err, io.EOF):
			return nil, errNoFile
		case err != nil:
			return nil, uploadFailure(err)
		case part.FormName() == "file":
			return part, nil
		}
	}
}

type patientUpload struct {
	content    io.Reader
	controller *http.ResponseController
}

func (u patientUpload) Read(buffer []byte) (int, error) {
	_ = u.controller.SetReadDeadline(time.Now().Add(StallLimit))
	n, err := u.content.Read(buffer)
	if errors.Is(err, io.EOF) {
		// A deadline that passed while the image waited its turn would cancel the request.
		_ = u.controller.SetReadDeadline(time.Now().Add(10 * StallLimit))
		return n, io.EOF
	}
	if err != nil {
		return n, uploadFailure(err)
	}
	return n, nil
}

func uploadFailure(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return blog.ErrMediaTooLarge
	}
	return blog.InvalidField("file", "media.cutShort")
}

// MediaFilter reads q, kind and unused.
func (p *Params) MediaFilter() blog.MediaFilter {
	query, err := blog.OptionalLine("q", p.String("q"), blog.MaxQuery)
	filter := blog.MediaFilter{Query: query, Kind: p.literal("kind"), Unused: Or(p.Bool("unused"), false)}
	if err != nil {
		p.Fail(err)
	}
	if filter.Kind != "" && !slices.Contains(blog.MediaKinds, filter.Kind) {
		p.Fail(blog.InvalidField("kind", "media.notKind"))
	}
	return filter
}

// DeleteFile deletes the file that the route names. Unless force is given, it refuses one in use and names the places.
func DeleteFile(c echo.Context, from *library.Service) error {
	params := ReadParams(c)
	force, seen := Or(params.Bool("force"), false), params.String("seen")
	if err := params.Err(); err != nil {
		return err
	}
	err := from.Delete(Context(c), c.Param("name"), force, seen)
	if used, ok := errors.AsType[*library.InUseError](err); ok {
		return blog.Refusal("media.inUse", "Places", view.DescribeUses(Context(c), used.Entry))
	}
	return err
}
