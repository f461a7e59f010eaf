package appearance

import (
	"errors"
	"os"
	"sync"

	"example.com/redink/internal/content/theme"
)

// Workshop is a folder whose theme is read again for each request.
type Workshop struct {
	folder string

	mu        sync.Mutex
	lastSound *theme.Package
}

// OpenWorkshop fails unless the folder holds a sound theme.
func OpenWorkshop(folder string) (*Workshop, error) {
	p, err := theme.Read(folder)
	return &Workshop{folder: folder, lastSound: p}, err
}

func (w *Workshop) current() (*theme.Package, theme.Faults) {
	w.mu.Lock()
	defer w.mu.Unlock()
	p, err := theme.Read(w.folder)
	if err == nil {
		w.lastSound = p
		return p, nil
	}
	if faults, isFaults := errors.AsType[theme.Faults](err); isFaults {
		return w.lastSound, faults
	}
	if cause, isOfPath := errors.AsType[*os.PathError](err); isOfPath {
		err = cause.Err // a page must not show the server's paths
	}
	return w.lastSound, theme.Faults{{File: theme.ManifestFile, Message: "themeFault.unreadable",
		Args: []any{"Cause", err.Error()}}}
}
