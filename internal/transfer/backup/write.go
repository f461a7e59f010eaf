package backup

import (
	"archive/zip"
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"example.com/redink/internal/platform/blob"
	"example.com/redink/store"
)

// Blog is the two places that hold a blog.
type Blog struct {
	Store *store.Store
	Media blob.Store
}

// Write backs the blog up into a file that only its owner can read. The file appears whole and checked, or not at all.
func (b Blog) Write(ctx context.Context, path string, now time.Time) (Manifest, error) {
	return b.write(ctx, path, newManifest(now))
}

// WriteEncrypted is Write for a file that only the key's identities can open.
func (b Blog) WriteEncrypted(ctx context.Context, path string, key Key, now time.Time) (Manifest, error) {
	plain, err := scratchIn(filepath.Dir(path))
	if err != nil {
		return Manifest{}, err
	}
	defer plain.Close()
	made, err := b.pack(ctx, plain, filepath.Dir(path), newManifest(now), b.packMedia)
	if err == nil {
		err = writeWhole(path, 0o600, func(file *os.File) error { return key.seal(file, stoppable{ctx, plain}) })
	}
	if err != nil {
		return Manifest{}, err
	}
	return made, syncFolder(filepath.Dir(path))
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
	start := newManifest(now)
	start.Schema = schema
	_, err := b.write(ctx, path, start)
	return path, err
}

func newManifest(now time.Time) Manifest {
	return Manifest{Format: wholeFormat, Schema: store.SchemaVersion, Created: now.UTC().Truncate(time.Second)}
}

func (b Blog) write(ctx context.Context, path string, start Manifest) (made Manifest, err error) {
	err = writeWhole(path, 0o600, func(file *os.File) (err error) {
		made, err = b.pack(ctx, file, filepath.Dir(path), start, b.packMedia)
		return err
	})
	if err != nil {
		return Manifest{}, err
	}
	return made, syncFolder(filepath.Dir(path))
}

// packTries allows for media that are deleted during a backup, which must then be of a later instant.
const packTries = 3

// pack writes an archive into an empty file, reads it back, and leaves the file at its start.
func (b Blog) pack(
	ctx context.Context, file *os.File, tempDir string, start Manifest, save mediaSaver,
) (Manifest, error) {
	for try := 1; ; try++ {
		w := newWriter(file, start)
		failure := b.fill(ctx, w, tempDir, save)
		size, err := file.Seek(0, io.SeekCurrent)
		if err == nil {
			_, err = file.Seek(0, io.SeekStart)
		}
		switch {
		case err != nil:
			return Manifest{}, err
		case failure == nil:
			return w.Manifest, new(Archive).check(ctx, io.NewSectionReader(file, 0, size))
		case !errors.Is(failure, errMediaDeleted) || try == packTries:
			return Manifest{}, failure
		}
		if err := file.Truncate(0); err != nil {
			return Manifest{}, err
		}
	}
}

func (b Blog) fill(ctx context.Context, w *writer, tempDir string, save mediaSaver) error {
	scratch, err := scratchIn(tempDir)
	if err != nil {
		return err
	}
	dumped, err := b.Store.Dump(ctx, w, scratch)
	if err = errors.Join(err, scratch.Close()); err != nil {
		return err
	}
	if w.IsOneInstant = dumped.NoInstant == nil; !w.IsOneInstant {
		slog.WarnContext(ctx, dumped.NoInstant.Error())
	}
	if err := b.addMedia(ctx, w, dumped, save); err != nil {
		return err
	}
	if len(w.MissingMedia) > 0 {
		slog.WarnContext(ctx, "the backup lacks uploads whose files are missing from the blog's media",
			"count", len(w.MissingMedia), "first", w.MissingMedia[0])
	}
	if len(w.MissingCopies) > 0 {
		slog.WarnContext(ctx, "the backup lacks copies of pictures that are missing from the blog's media",
			"count", len(w.MissingCopies), "first", w.MissingCopies[0])
	}
	return w.finish()
}

func (w *writer) finish() error {
	if err := w.add(manifestName, func(to io.Writer) error { return encoder(to).Encode(w.Manifest) }); err != nil {
		return err
	}
	return w.zip.Close()
}

// compressionLevel takes a fraction of the usual level's time, for a zip that is a few percent larger.
const compressionLevel = 2

func newWriter(file io.Writer, start Manifest) *writer {
	w := &writer{Manifest: start, zip: zip.NewWriter(bufio.NewWriterSize(file, 64<<10))}
	w.Files = map[string]Checksum{}
	deflater, err := flate.NewWriter(nil, compressionLevel)
	w.zip.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		deflater.Reset(to)
		return deflater, err
	})
	return w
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
