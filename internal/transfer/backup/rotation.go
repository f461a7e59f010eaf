package backup

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/redink/internal/blog"
)

const (
	namePrefix   = "redink-"
	dailyLayout  = "redink-20060102-150405.zip"
	manualLayout = "redink-20060102-150405-manual.zip"
)

// write makes a backup, notes what it is like in the status, and removes those that it replaces.
func (k *Keeper) write(ctx context.Context, status *blog.BackupStatus, isManual bool) error {
	layout, write := dailyLayout, k.writeToFolder
	if isManual {
		layout = manualLayout
	}
	if k.Remote != nil {
		write = k.writeToBucket
	}
	made, err := write(ctx, status, layout)
	if err != nil {
		return err
	}
	if !isManual {
		status.LastDaily = status.Tried // also without its media, or each hour would add one that is never removed
	}
	if len(made.MissingCopies) > 0 && k.MendCopies != nil {
		if err := k.MendCopies(ctx); err != nil {
			k.Log.Warn("cannot have the lost copies of pictures made again", "error", err)
		}
	}
	if made.LacksMostMedia() {
		return ErrMostMediaMissing
	}
	status.Succeeded, status.MissingMedia, status.IsNoInstant = status.Tried, len(made.MissingMedia), !made.IsOneInstant
	if k.Remote != nil {
		status.LastSent = status.Tried
	}
	return nil
}

func (k *Keeper) writeToFolder(ctx context.Context, status *blog.BackupStatus, layout string) (Manifest, error) {
	if err := os.MkdirAll(k.Folder, 0o700); err != nil {
		return Manifest{}, err
	}
	sweep(k.Folder)
	name := status.Tried.Format(layout)
	made, err := k.Write(ctx, filepath.Join(k.Folder, name), status.Tried)
	if err != nil {
		return made, err
	}
	k.Log.Info("backed up", "file", filepath.Join(k.Folder, name))
	for _, file := range k.replaced(FilesIn(k.Folder), name, made, layout) {
		if err := os.Remove(filepath.Join(k.Folder, file.Name)); err != nil {
			k.Log.Warn("cannot remove an old backup", "error", err)
		}
	}
	return made, nil
}

func (k *Keeper) writeToBucket(ctx context.Context, status *blog.BackupStatus, layout string) (Manifest, error) {
	name, made, err := k.Remote.send(ctx, k.Blog, layout, status.Tried)
	if err != nil {
		return made, err
	}
	k.Log.Info("backed up", "bucket", k.Remote.Place, "file", name)
	files, err := k.Remote.Backups(ctx)
	for _, old := range k.replaced(files, name, made, layout) {
		if err = k.Remote.remove(ctx, old.Name); err != nil {
			break
		}
		files = slices.DeleteFunc(files, func(file blog.BackupFile) bool { return file.Name == old.Name })
	}
	if err == nil {
		err = k.Remote.prune(ctx)
	}
	if err != nil {
		k.Log.Warn("cannot remove old backups or their media from the bucket", "error", err)
	}
	status.SentTo, status.Sent = k.Remote.Place, files
	return made, nil
}

// replaced picks, from files that are newest first, those that a new backup pushes out.
func (k *Keeper) replaced(files []blog.BackupFile, name string, made Manifest, layout string) []blog.BackupFile {
	// The blog may have lost its data or its media, and then the older backups are all that is left.
	if made.Articles == 0 || made.LacksMostMedia() {
		return nil
	}
	isManual, kept := layout == manualLayout, k.Kept
	if isManual {
		kept = manualKept
	}
	older := slices.DeleteFunc(slices.Clone(files), func(file blog.BackupFile) bool {
		return file.IsBeforeUpgrade || file.IsManual != isManual || file.Name == name
	})
	return older[min(kept-1, len(older)):]
}

func parseName(name string) (blog.BackupFile, bool) {
	for _, layout := range []string{dailyLayout, manualLayout, upgradeLayout} {
		if made, err := time.Parse(layout, name); err == nil {
			return blog.BackupFile{
				Name: name, Made: made, IsManual: layout == manualLayout, IsBeforeUpgrade: layout == upgradeLayout,
			}, true
		}
	}
	return blog.BackupFile{}, false
}

// FilesIn lists the backups in a folder, newest first. Files with other names are someone else's.
func FilesIn(folder string) (files []blog.BackupFile) {
	entries, _ := os.ReadDir(folder) // the next backup reports a folder that is unusable
	for _, entry := range slices.Backward(entries) {
		file, isBackup := parseName(entry.Name())
		if info, err := entry.Info(); isBackup && err == nil && info.Mode().IsRegular() {
			file.Size = info.Size()
			files = append(files, file)
		}
	}
	return files
}

// Open returns one of the backups in the folder.
func (k *Keeper) Open(name string) (*os.File, error) {
	if !slices.ContainsFunc(FilesIn(k.Folder), func(file blog.BackupFile) bool { return file.Name == name }) {
		return nil, blog.ErrMissing
	}
	file, err := os.Open(filepath.Join(k.Folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, blog.ErrMissing
	}
	return file, err
}
