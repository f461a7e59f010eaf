package apptest

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"mime/multipart"
	"net/http"
	"slices"
)

// Tide is a small theme with a picture and one option of each type.
func Tide() map[string]string {
	return map[string]string{
		"theme.json": `{"name": "tide", "title": {"en": "Tide", "ja": "潮"}, "version": "1.0",
			"layouts": {"frontPage": "cards", "showDate": false}, "widths": {"column": 800},
			"options": [
				{"name": "waves", "label": "Waves", "type": "switch", "default": true},
				{"name": "foam", "label": "Foam", "type": "color", "default": "#fff"},
				{"name": "depth", "label": "Depth", "type": "number", "default": 2, "min": 1, "max": 9},
				{"name": "seaState", "label": "Sea", "type": "choice", "default": "calm",
					"choices": [{"value": "calm"}, {"value": "rough", "label": "Rough"}]}]}`,
		"theme.css":        ".masthead { background: url(pictures/sea.jpg) }\n.prose { letter-spacing: 3px; display: flex }",
		"pictures/sea.jpg": string(Picture(8, 8)),
	}
}

// Zip packs files by name.
func Zip(files map[string]string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, _ := archive.Create(name) // writing to memory cannot fail
		_, _ = file.Write([]byte(files[name]))
	}
	_ = archive.Close()
	return packed.Bytes()
}

// File posts one file, in the multipart field file.
func (c *Client) File(path, name string, content []byte) *Reply {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", name)
	Must(c.t, err)
	_, err = part.Write(content)
	Must(c.t, errors.Join(err, form.Close()))
	return c.With("Content-Type", form.FormDataContentType()).Do(http.MethodPost, path, &body)
}

// Set changes some settings through the API.
func (b *Blog) Set(settings Object) {
	b.t.Helper()
	b.API().JSON("/api/admin/settings", settings).Expect(http.StatusOK)
}
