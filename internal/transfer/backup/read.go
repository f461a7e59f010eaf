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
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"example.com/redink/store"
	"example.com/redink/store/migrate"
)

// Why an archive is refused.
var (
	ErrDamaged = errors.New("the backup is damaged, or is not one of Redink's")
	ErrNewer   = errors.New("the backup was made by a newer Redink: upgrade this one")
)

// Archive is a backup that has been checked from end to end.
type Archive struct {
	Manifest
	zip   *zip.ReadCloser
	files map[string]*zip.File
}

// Open reads all of a backup, and refuses one that could not be restored whole.
func Open(ctx context.Context, path string) (*Archive, error) {
	opened, err := zip.OpenReader(path)
	if _, isUnreadable := errors.AsType[*fs.PathError](err); isUnreadable {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	a := &Archive{zip: opened, files: map[string]*zip.File{}}
	if err = a.check(ctx); err == nil {
		return a, nil
	}
	if !errors.Is(err, ErrNewer) && ctx.Err() == nil {
		err = fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil, errors.Join(err, a.Close())
}

// Close releases the file.
func (a *Archive) Close() error { return a.zip.Close() }

func (a *Archive) check(ctx context.Context) error {
	for _, file := range a.zip.File {
		if file.Mode().IsDir() {
			continue // a zip tool adds these when someone packs the archive again
		}
		if !isSafeName(file.Name) || !file.Mode().IsRegular() || a.files[file.Name] != nil {
			return fmt.Errorf("it may not hold %q", file.Name)
		}
		a.files[file.Name] = file
	}
	if err := a.readManifest(); err != nil {
		return err
	}
	for name := range a.files {
		if _, listed := a.Files[name]; !listed && name != manifestName {
			return fmt.Errorf("%q is not in the manifest", name)
		}
	}
	for name, want := range a.Files {
		if err := a.checkFile(ctx, name, want); err != nil {
			return fmt.Errorf("%q: %w", name, err)
		}
	}
	return a.records(func(store.Record) error { return ctx.Err() })
}

func (a *Archive) readManifest() error {
	text, err := a.text(manifestName)
	if err != nil {
		return err
	}
	// The versions are judged first, because a newer manifest may have another shape.
	err = json.Unmarshal([]byte(text), &a.Manifest)
	switch {
	case a.Format > Format || a.Schema > store.SchemaVersion:
		return fmt.Errorf("%w (it has format %d and schema %d; this reads up to %d and %d)", ErrNewer, a.Format, a.Schema,
			Format, store.SchemaVersion)
	case err != nil:
		return fmt.Errorf("%s: %w", manifestName, err)
	case a.Format < 1 || a.Schema < 1 || len(a.Files) == 0:
		return errors.New("its manifest lacks a version or the list of files")
	}
	return nil
}

func (a *Archive) checkFile(ctx context.Context, name string, want Checksum) error {
	if file := a.files[name]; file == nil {
		return errors.New("it is missing")
	} else if file.FileInfo().Size() != want.Size {
		return errors.New("its size is wrong")
	}
	hash := sha256.New()
	if err := a.copy(ctx, hash, name); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != want.SHA256 {
		return errors.New("its checksum is wrong")
	}
	return nil
}

// copy cannot pass a file's stated size: the zip reader refuses that.
func (a *Archive) copy(ctx context.Context, to io.Writer, name string) error {
	content, err := a.files[name].Open()
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(to, stoppable{ctx, content})
	return err
}

func (a *Archive) text(name string) (string, error) {
	file := a.files[name]
	if file == nil {
		return "", fmt.Errorf("%q is missing", name)
	} else if file.UncompressedSize64 > maxPiece {
		return "", fmt.Errorf("%q is larger than %d MB", name, maxPiece>>20)
	}
	content, err := file.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	text, err := io.ReadAll(content)
	return string(text), err
}

func (a *Archive) records(each func(store.Record) error) error {
	for _, file := range a.zip.File {
		if holdsKeys(file.Name) {
			if err := a.recordsIn(file, each); err != nil {
				return fmt.Errorf("%q: %w", file.Name, err)
			}
		}
	}
	return nil
}

func (a *Archive) recordsIn(file *zip.File, each func(store.Record) error) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	limited := &io.LimitedReader{R: content, N: maxPiece}
	decoder := json.NewDecoder(limited)
	if start, _ := decoder.Token(); start != json.Delim('[') {
		return errors.New("it is not a list of keys")
	}
	for ; decoder.More(); limited.N = maxPiece {
		record, err := a.nextRecord(decoder)
		if err == nil {
			err = each(record)
		}
		if err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

func (a *Archive) nextRecord(decoder *json.Decoder) (store.Record, error) {
	var e entry
	if err := decoder.Decode(&e); err != nil {
		return store.Record{}, err
	}
	record, err := e.record()
	if err == nil && e.File != "" {
		record.Values = []string{""}
		record.Values[0], err = a.text(e.File)
	}
	if err == nil && !record.IsValid() {
		err = fmt.Errorf("the key %q is malformed", e.Key)
	}
	return record, err
}

// Restore fills a blog that has no content, and upgrades what an earlier release wrote.
// After a failure it can be run again.
func (b Blog) Restore(ctx context.Context, from *Archive) error {
	upgrade := migrate.Upgrade{Store: b.Store, Log: slog.Default()}
	return b.Store.Restore(ctx, from.records, func() error {
		if err := from.unpackMedia(ctx, b.MediaDir); err != nil {
			return err
		}
		return upgrade.ConvertRestored(ctx, from.Schema)
	})
}

func (a *Archive) unpackMedia(ctx context.Context, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	sweep(folder)
	for name := range a.files {
		if file, isMedia := strings.CutPrefix(name, mediaFolder); isMedia {
			if err := writeWhole(filepath.Join(folder, file), 0o644,
				func(to *os.File) error { return a.copy(ctx, to, name) }); err != nil {
				return err
			}
		}
	}
	return syncFolder(folder)
}
