package search

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The engine can crash or loop on a bad file, so it is given only files that are exactly as
// Close left them. The seal, a list of their checksums, exists only while the index is closed.
const (
	sealFile   = "seal"
	dataFolder = "data"
)

func writeSeal(dir string) error {
	seal, err := fingerprint(dir)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, sealFile), []byte(seal), 0o600)
}

// breakSeal removes the seal, or says why the files cannot be trusted. A new index needs none.
func breakSeal(dir string) error {
	path := filepath.Join(dir, sealFile)
	seal, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Lstat(filepath.Join(dir, dataFolder)); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return errors.New("it was not closed")
	}
	if err != nil {
		return err
	}
	found, err := fingerprint(dir)
	if err != nil {
		return err
	}
	if found != string(seal) {
		return errors.New("it was written by another version, as after an upgrade, or is damaged")
	}
	return os.Remove(path)
}

func fingerprint(dir string) (string, error) {
	entries, err := os.ReadDir(filepath.Join(dir, dataFolder))
	if err != nil {
		return "", err
	}
	var list strings.Builder
	fmt.Fprintf(&list, "analyzer %d\n", analyzerVersion)
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			return "", fmt.Errorf("%s is not a file", entry.Name())
		}
		file, err := os.Open(filepath.Join(dir, dataFolder, entry.Name()))
		if err != nil {
			return "", err
		}
		sum := crc32.NewIEEE()
		size, err := io.Copy(sum, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
		fmt.Fprintf(&list, "%s %d %08x\n", entry.Name(), size, sum.Sum32())
	}
	return list.String(), nil
}
