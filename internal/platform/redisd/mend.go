package redisd

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// ErrDamaged means that the data cannot be loaded without losing changes that were acknowledged.
var ErrDamaged = errors.New("the blog's data is damaged")

const (
	emptySnapshotBytes = 200
	// firstWriteBytes is a block of the disk, which holds the first write of a new blog.
	firstWriteBytes = 4096
)

func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > emptySnapshotBytes
}

// checkPresence refuses a folder that has lost a file. Without the manifest, Redis would start an empty blog.
func checkPresence(dir string, paths []string) error {
	manifest := filepath.Join(dir, manifestPath)
	isMissing := func(path string) bool {
		_, err := os.Stat(path)
		return errors.Is(err, fs.ErrNotExist)
	}
	if isMissing(manifest) {
		entries, _ := os.ReadDir(filepath.Dir(manifest)) // a new blog has no such folder
		for _, entry := range entries {
			if holdsData(filepath.Join(filepath.Dir(manifest), entry.Name())) {
				return fmt.Errorf("%w: %s is missing", ErrDamaged, manifest)
			}
		}
		return nil
	}
	// A later server lists the file of Redis 6 before it moves it, and finishes that itself.
	if i := slices.IndexFunc(paths, isMissing); i >= 0 && isMissing(filepath.Join(dir, singleFileName)) {
		return fmt.Errorf("%w: %s is missing", ErrDamaged, paths[i])
	}
	return nil
}

// mendTail removes what a power cut left at the end of the append-only file: a change that was never acknowledged.
// Redis must not be left to do it. It refuses zeros, and it cuts at the last whole command, which leaves a
// transaction open for the next EXEC to commit by half.
func (s *Server) mendTail() error {
	paths := dataFiles(s.dir)
	if err := checkPresence(s.dir, paths); err != nil || len(paths) == 0 {
		return err
	}
	file, err := os.OpenFile(paths[len(paths)-1], os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // a new blog
	} else if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	whole, err := wholeLength(file, info.Size())
	if errors.Is(err, errMalformed) {
		return fmt.Errorf("%w: %s cannot be read past byte %d of %d", ErrDamaged, file.Name(), whole, info.Size())
	} else if err != nil || whole == info.Size() {
		return err
	}
	if whole == 0 && info.Size() > firstWriteBytes && !slices.ContainsFunc(paths[:len(paths)-1], holdsData) {
		return fmt.Errorf("%w: nothing in %s can be read", ErrDamaged, file.Name())
	}
	kept, err := s.keepCopy(file)
	if err != nil {
		return fmt.Errorf("%s ends in an unfinished write, and cannot be copied before it is mended: %w", file.Name(), err)
	}
	if err := errors.Join(file.Truncate(whole), file.Sync()); err != nil {
		return err
	}
	s.log.Warn("mended the append-only file, which ended in an unfinished write, as after a power cut; "+
		"every change before that one is kept", "file", file.Name(), "bytesRemoved", info.Size()-whole, "copy", kept)
	return nil
}

func (s *Server) keepCopy(file *os.File) (path string, err error) {
	kept, err := os.CreateTemp(s.dir, "torn-"+time.Now().UTC().Format("20060102-150405")+"-*-"+filepath.Base(file.Name()))
	if err != nil {
		return "", err
	}
	_, err = io.Copy(kept, file)
	if err = errors.Join(err, kept.Sync(), kept.Close()); err != nil {
		_ = os.Remove(kept.Name())
	}
	return kept.Name(), err
}
