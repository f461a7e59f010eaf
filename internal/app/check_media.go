package app

import (
	"context"
	"slices"

	"example.com/redink/internal/content/library"
)

// CheckMedia finds the uploads that have lost their file or a copy. A folder that holds none of them is more likely
// the wrong one, and the data can be checked without it, so that is only a warning.
func (a *App) CheckMedia(ctx context.Context) ([]library.Loss, error) {
	losses, uploads, err := a.Library.Losses(ctx)
	if len(losses) > 0 && len(losses) == uploads && a.config.MediaURL == "" &&
		!slices.ContainsFunc(losses, library.Loss.IsOfCopies) {
		a.config.Log.Warn("the uploads were not checked, since none is in this folder: give --media-dir or --media-url",
			"folder", a.config.MediaDir, "uploads", uploads)
		return nil, nil
	}
	return losses, err
}
