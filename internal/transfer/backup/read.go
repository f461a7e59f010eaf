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
	"slices"
	"strings"

	"filippo.io/age"
	"golang.org/x/sync/errgroup"

	"example.com/redink/store"
)

// Why an archive is refused.
var (
	ErrDamaged    = errors.New("the backup is damaged, or is not one of Redink's")
	ErrNewer      = errors.New("the backup was made by a newer Redink: upgrade this one")
	ErrMediaApart = errors.New("this backup's media lie beside it in its bucket: give its s3:// URL in place of the file")
)

// Archive is a backup that has been checked from end to end.
type Archive struct {
	Manifest
	Name        string
	IsEncrypted bool
	Others      []string // the other backups in its bucket, newest first
	LostMedia   []string // those that a restore found to be missing from the bucket, or damaged there

	file       *os.File
	zip        *zip.Reader
	files      map[string]*zip.File
	buffer     []byte
	identities Identities
	remote     *Remote
}

// Open reads all of a backup, and refuses one that could not be restored whole.
func Open(ctx context.Context, path string, ids ...age.Identity) (*Archive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	a, err := openFile(ctx, file, ids)
	if err != nil {
		return nil, err
	}
	if len(a.Stored) > 0 {
		return nil, errors.Join(ErrMediaApart, a.Close())
	}
	a.Name = filepath.Base(path)
	return a, nil
}

// openFile takes the file over.
func openFile(ctx context.Context, file *os.File, ids Identities) (*Archive, error) {
	a := &Archive{file: file, identities: ids, IsEncrypted: isEncrypted(file)}
	content, err := ids.unseal(file, a.IsEncrypted)
	if err == nil {
		err = a.check(ctx, content)
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// Close releases the file.
func (a *Archive) Close() error { return a.file.Close() }

func (a *Archive) check(ctx context.Context, content *io.SectionReader) (err error) {
	if a.zip, err = zip.NewReader(content, content.Size()); err == nil {
		a.zip.RegisterDecompressor(zip.Deflate, inflate)
		err = a.checkFiles(ctx)
	}
	_, isUnreadable := errors.AsType[*fs.PathError](err)
	if err != nil && !isUnreadable && !errors.Is(err, ErrNewer) && ctx.Err() == nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return err
}

func (a *Archive) checkFiles(ctx context.Context) error {
	a.files, a.buffer = map[string]*zip.File{}, make([]byte, 64<<10)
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
	for name := range a.Files {
		if a.files[name] == nil {
			return fmt.Errorf("%q is missing", name)
		}
	}
	for name, stored := range a.Stored {
		if !isSafeName(mediaFolder+name) || !storedName.MatchString(stored.Object) {
			return fmt.Errorf("it may not hold %q", name)
		}
	}
	return a.checkContents(ctx)
}

// checkContents reads the two halves of the zip side by side, each in the order that a disk prefers. A decryption
// remembers only where it last was, so it gets one reader.
func (a *Archive) checkContents(ctx context.Context) error {
	share := len(a.zip.File)
	if !a.IsEncrypted {
		share = (share + 1) / 2
	}
	readers, ctx := errgroup.WithContext(ctx)
	for files := range slices.Chunk(a.zip.File, share) {
		readers.Go(func() error {
			buffer := make([]byte, 64<<10)
			for _, file := range files {
				if want, listed := a.Files[file.Name]; listed {
					if err := a.checkFile(ctx, file, want, buffer); err != nil {
						return fmt.Errorf("%q: %w", file.Name, err)
					}
				}
			}
			return nil
		})
	}
	return readers.Wait()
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

// checkFile reads a file once, for both its checksum and its keys. The zip reader stops at the file's stated size.
func (a *Archive) checkFile(ctx context.Context, file *zip.File, want Checksum, buffer []byte) error {
	if file.FileInfo().Size() != want.Size {
		return errors.New("its size is wrong")
	}
	opened, err := file.Open()
	if err != nil {
		return err
	}
	defer opened.Close()
	hash, content := sha256.New(), stoppable{ctx, opened}
	if holdsKeys(file.Name) {
		textExists := func(name string) (string, error) {
			_, err := a.textFile(name)
			return "", err
		}
		if err := readRecords(io.TeeReader(content, hash), textExists, func(store.Record) error { return nil }); err != nil {
			return err
		}
	}
	if _, err := io.CopyBuffer(hash, content, buffer); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != want.SHA256 {
		return errors.New("its checksum is wrong")
	}
	return nil
}

func (a *Archive) textFile(name string) (*zip.File, error) {
	file := a.files[name]
	if file == nil {
		return nil, fmt.Errorf("%q is missing", name)
	} else if file.UncompressedSize64 > maxPiece {
		return nil, fmt.Errorf("%q is larger than %d MB", name, maxPiece>>20)
	}
	return file, nil
}

func (a *Archive) text(name string) (string, error) {
	file, err := a.textFile(name)
	if err != nil {
		return "", err
	}
	content, err := file.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	var text strings.Builder
	text.Grow(int(min(file.UncompressedSize64, 4<<20))) // no more on the word of a size that may be false
	_, err = io.CopyBuffer(&text, content, a.buffer)
	return text.String(), err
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
	return readRecords(content, a.text, each)
}

// textReader gives the value of a string that is kept as a file of its own.
type textReader func(name string) (string, error)

func readRecords(content io.Reader, text textReader, each func(store.Record) error) error {
	limited := &io.LimitedReader{R: content, N: maxPiece}
	decoder := json.NewDecoder(limited)
	if start, _ := decoder.Token(); start != json.Delim('[') {
		return errors.New("it is not a list of keys")
	}
	for ; decoder.More(); limited.N = maxPiece {
		record, err := nextRecord(decoder, text)
		if err == nil {
			err = each(record)
		}
		if err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

func nextRecord(decoder *json.Decoder, text textReader) (store.Record, error) {
	var e entry
	if err := decoder.Decode(&e); err != nil {
		return store.Record{}, err
	}
	record, err := e.record()
	if err == nil && e.File != "" {
		record.Values = []string{""}
		record.Values[0], err = text(e.File)
	}
	if err == nil && !record.IsValid() {
		err = fmt.Errorf("the key %q is malformed", e.Key)
	}
	return record, err
}
