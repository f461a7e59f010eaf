// Package backup writes a whole blog into one zip, restores it from one, and keeps daily ones in a folder or a
// bucket.
package backup

import (
	"encoding/base64"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/redink/store"
)

// Format is the version of the archive's layout, which docs/reference/backup-format.md describes.
// Every earlier one must stay readable.
const Format = 2

// wholeFormat is that of an archive that holds its media, which earlier releases can read too.
const wholeFormat = 1

const (
	manifestName = "manifest.json"
	mediaFolder  = "media/"
	// maxPiece bounds what is held in memory at once: the manifest, one key, or one text.
	maxPiece = 256 << 20
)

// Manifest describes an archive.
type Manifest struct {
	Format   int                 `json:"redinkBackup"`
	Schema   int                 `json:"schema"`
	Created  time.Time           `json:"created"`
	Articles int                 `json:"articles"`
	Comments int                 `json:"comments"`
	Media    int                 `json:"mediaFiles"`
	Files    map[string]Checksum `json:"files"`

	IsOneInstant  bool                  `json:"oneInstant"`
	MissingMedia  []string              `json:"missingMedia,omitempty"`  // uploads that had lost their file before
	MissingCopies []string              `json:"missingCopies,omitempty"` // of pictures, which a restore has made again
	Stored        map[string]StoredFile `json:"storedMedia,omitempty"`
}

// StoredFile is a media file that lies beside its archive in a bucket.
type StoredFile struct {
	Object string `json:"object"`
	Size   int64  `json:"size"`
}

// Checksum identifies a file's content.
type Checksum struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// entry is a key as the archive spells it. A string that is kept as a file of its own has File and no value.
type entry struct {
	Key     string            `json:"key"`
	Type    string            `json:"type"`
	Base64  bool              `json:"base64,omitempty"`
	Expires time.Time         `json:"expires,omitzero"`
	File    string            `json:"file,omitempty"`
	Fields  map[string]string `json:"fields,omitempty"`
	Values  []string          `json:"values,omitempty"`
}

func entryOf(r store.Record) entry {
	e := entry{Type: r.Type, Expires: r.Expires}
	texts := append([]string{r.Key}, r.Values...)
	if e.Base64 = slices.ContainsFunc(texts, func(text string) bool { return !utf8.ValidString(text) }); e.Base64 {
		for i, text := range texts {
			texts[i] = base64.StdEncoding.EncodeToString([]byte(text))
		}
	}
	e.Key, r.Values = texts[0], texts[1:]
	if r.Type == "hash" || r.Type == "zset" {
		e.Fields = r.Pairs()
	} else {
		e.Values = r.Values
	}
	return e
}

func (e entry) record() (store.Record, error) {
	texts := append([]string{e.Key}, e.Values...)
	for _, name := range slices.Sorted(maps.Keys(e.Fields)) {
		texts = append(texts, name, e.Fields[name])
	}
	for i := 0; e.Base64 && i < len(texts); i++ {
		decoded, err := base64.StdEncoding.DecodeString(texts[i])
		if err != nil {
			return store.Record{}, err
		}
		texts[i] = string(decoded)
	}
	return store.Record{Key: texts[0], Type: e.Type, Values: texts[1:], Expires: e.Expires}, nil
}

func holdsKeys(name string) bool {
	return strings.HasSuffix(name, ".json") && name != manifestName && !strings.HasPrefix(name, mediaFolder)
}

// isSafeName admits no name that could lead out of a folder, nor a hidden or nested one among the media.
func isSafeName(name string) bool {
	file, isMedia := strings.CutPrefix(name, mediaFolder)
	return fs.ValidPath(name) && !strings.ContainsAny(name, "\\\x00") &&
		(!isMedia || !strings.Contains(file, "/") && !strings.HasPrefix(file, "."))
}
