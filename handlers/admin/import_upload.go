package admin

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/importer"
)

var errNoImportFile = blog.InvalidField("file", "import.chooseFile")

// importUpload is a file, alone in a temporary folder, and what to do with it.
type importUpload struct {
	path               string
	dryRun, fetchMedia bool
}

func receiveImport(c echo.Context, parts *multipart.Reader) (upload importUpload, err error) {
	// A writer that has no deadlines cannot time out, so the controller's errors do not matter.
	controller := http.NewResponseController(c.Response().Writer)
	_ = controller.SetWriteDeadline(time.Time{})
	defer func() { _ = controller.SetWriteDeadline(time.Now().Add(web.StallLimit)) }()

	dir, err := os.MkdirTemp("", "redink-import-")
	if err != nil {
		return upload, err
	}
	for err == nil {
		var part *multipart.Part
		if part, err = parts.NextPart(); err == nil {
			err = upload.take(part, dir, controller)
		}
	}
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	diskError, isDisk := errors.AsType[*os.PathError](err)
	switch {
	case err == io.EOF && upload.path != "": //nolint:errorlint // a wrapped EOF is a form that was cut short
		return upload, nil
	case err == io.EOF: //nolint:errorlint // as above
		err = errNoImportFile
	case isTooLarge:
		err = blog.InvalidField("file", "invalid.tooLarge", "Megabytes", importer.MaxBytes>>20)
	case isDisk:
		err = blog.InvalidField("file", "import.notStored", "Cause", diskError.Err.Error())
	default:
		err = blog.InvalidField("file", "media.cutShort")
	}
	return upload, errors.Join(err, os.RemoveAll(dir))
}

func (u *importUpload) take(part *multipart.Part, dir string, controller *http.ResponseController) error {
	// The name is kept, since it tells the kind of file and may hold a post's date.
	name := path.Base(strings.ReplaceAll(blog.CleanLine(part.FileName()), `\`, "/"))
	if part.FormName() == "file" && u.path == "" && name != "." && filepath.IsLocal(name) {
		u.path = filepath.Join(dir, name)
		file, err := os.Create(u.path)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, movingUpload{part, controller})
		return errors.Join(err, file.Close())
	}
	value, err := io.ReadAll(io.LimitReader(part, int64(len("false"))))
	switch part.FormName() {
	case "dryRun":
		u.dryRun = string(value) != "false"
	case "fetchMedia":
		u.fetchMedia = string(value) == "true"
	}
	return err
}

// movingUpload may take any time while it keeps moving.
type movingUpload struct {
	io.Reader
	controller *http.ResponseController
}

func (u movingUpload) Read(buffer []byte) (int, error) {
	_ = u.controller.SetReadDeadline(time.Now().Add(web.StallLimit))
	return u.Reader.Read(buffer)
}
