package backup

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/redink/store"
)

// Blog is the two places that hold a blog.
type Blog struct {
	Store    *store.Store
	MediaDir string
}

// Write backs the blog up into a file that only its owner can read. The file appears whole and checked, or not at all.
func (b Blog) Write(ctx context.Context, path string, now time.Time) (Manifest, error) {
	return b.write(ctx, path, store.SchemaVersion, now)
}

// upgradeLayout names the backup before an upgrade, which rotation never removes.
const upgradeLayout = "redink-20060102-150405-before-upgrade.zip"

// WriteBeforeUpgrade backs up data that is still in an older schema, so that the older release can restore it.
func (b Blog) WriteBeforeUpgrade(ctx context.Context, folder string, schema int, now time.Time) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	sweep(folder)
	path := filepath.Join(folder, now.UTC().Format(upgradeLayout))
	_, err := b.write(ctx, path, schema, now)
	return path, err
}

func (b Blog) write(ctx context.Context, path string, schema int, now time.Time) (Manifest, error) {
	w := &writer{Manifest: Manifest{
		Format: Format, Schema: schema, Created: now.UTC().Truncate(time.Second), Files: map[string]Checksum{},
	}}
	err := writeWhole(path, 0o600, func(file *os.File) error {
		w.zip = zip.NewWriter(file)
		if err := b.Store.Dump(ctx, w); err != nil {
			return err
		}
		// Last, since a file is on disk before anything refers to it.
		if err := w.addMedia(ctx, b.MediaDir); err != nil {
			return err
		}
		if err := w.add(manifestName, func(to io.Writer) error { return encoder(to).Encode(w.Manifest) }); err != nil {
			return err
		}
		if err := w.zip.Close(); err != nil {
			return err
		}
		written, err := Open(ctx, file.Name())
		if err != nil {
			return err
		}
		return written.Close()
	})
	if err != nil {
		return Manifest{}, err
	}
	return w.Manifest, syncFolder(filepath.Dir(path))
}

type writer struct {
	Manifest
	zip *zip.Writer
}

func encoder(to io.Writer) *json.Encoder {
	readable := json.NewEncoder(to)
	readable.SetEscapeHTML(false)
	readable.SetIndent("", "  ")
	return readable
}

type byteCount int64

func (c *byteCount) Write(piece []byte) (int, error) {
	*c += byteCount(len(piece))
	return len(piece), nil
}

func (w *writer) add(name string, fill func(io.Writer) error) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: w.Created}
	if strings.HasPrefix(name, mediaFolder) {
		header.Method = zip.Store // they are compressed already
	}
	header.SetMode(0o600)
	to, err := w.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	hash, size := sha256.New(), byteCount(0)
	err = fill(io.MultiWriter(to, hash, &size))
	if name != manifestName {
		w.Files[name] = Checksum{Size: int64(size), SHA256: hex.EncodeToString(hash.Sum(nil))}
	}
	return err
}

// addKeys writes a JSON array without holding it.
func (w *writer) addKeys(name string, records store.RecordSource) (count int, err error) {
	err = w.add(name, func(to io.Writer) error {
		if _, err := io.WriteString(to, "[\n"); err != nil {
			return err
		}
		separator, readable := "", encoder(to)
		err := records(func(record store.Record) error {
			_, err := io.WriteString(to, separator)
			separator, count = ",", count+1
			return errors.Join(err, readable.Encode(entryOf(record)))
		})
		if err == nil {
			_, err = io.WriteString(to, "]\n")
		}
		return err
	})
	return count, err
}

func (w *writer) Imports(records store.RecordSource) error {
	_, err := w.addKeys("imports.json", records)
	return err
}

func (w *writer) Comments(records store.RecordSource) (err error) {
	w.Manifest.Comments, err = w.addKeys("comments.json", records)
	return err
}

func (w *writer) Site(records store.RecordSource) error {
	_, err := w.addKeys("site.json", records)
	return err
}

// textFiles names the parts of an article that are files of their own, by the start of their key.
var textFiles = map[string]string{"article:content:": "content.html", "article:source:": "source.md",
	"article:html:": "rendered.html"}

var unfitForNames = regexp.MustCompile(`[^\pL\pM\pN]+`)

func (w *writer) Article(id int64, slug string, parts []store.Record) error {
	folder := strings.TrimRight(fmt.Sprintf("articles/%d-%.40s", id, unfitForNames.ReplaceAllString(slug, "-")), "-") + "/"
	entries := make([]entry, len(parts))
	for i, part := range parts {
		name := textFiles[strings.TrimRight(part.Key, "0123456789")]
		if name == "" || part.Type != "string" {
			entries[i] = entryOf(part)
			continue
		}
		entries[i] = entry{Key: part.Key, Type: part.Type, Expires: part.Expires, File: folder + name}
		err := w.add(folder+name, func(to io.Writer) error {
			_, err := io.WriteString(to, part.Values[0])
			return err
		})
		if err != nil {
			return err
		}
	}
	w.Articles++
	return w.add(folder+"article.json", func(to io.Writer) error { return encoder(to).Encode(entries) })
}

func (w *writer) addMedia(ctx context.Context, folder string) error {
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, file := range files {
		if !isSafeName(mediaFolder + file.Name()) {
			continue
		}
		// One that has been deleted meanwhile is no failure.
		if err := w.addUpload(ctx, filepath.Join(folder, file.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (w *writer) addUpload(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	w.Media++
	return w.add(mediaFolder+filepath.Base(path), func(to io.Writer) error {
		_, err := io.Copy(to, stoppable{ctx, file})
		return err
	})
}
