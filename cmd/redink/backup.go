package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/redink/internal/app"
	"example.com/redink/internal/transfer/backup"
)

const backupTimeLayout = "2006-01-02 15:04 MST"

type backupCommand struct {
	File string `arg:"" type:"path" help:"The zip to write."`
}

func (c *backupCommand) Run(ctx context.Context, cfg app.Config) error {
	if info, err := os.Stat(c.File); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file: give a name such as blog.zip", c.File)
	}
	if _, err := os.Stat(filepath.Dir(c.File)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(c.File))
	}
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		a.WarnOfSharing(ctx)
		made, err := backup.Blog{Store: a.Store, MediaDir: cfg.MediaDir}.Write(ctx, c.File, cfg.Now())
		if err == nil {
			fmt.Printf("Backed up to %s. %s\n", c.File, countsOf(made))
		}
		return err
	})
}

type restoreCommand struct {
	File string `arg:"" type:"path" help:"A zip that redink backup or the admin made."`
}

func (c *restoreCommand) Run(ctx context.Context, cfg app.Config) error {
	// The archive is checked before the blog is opened, which would create its folder.
	archive, err := backup.Open(ctx, c.File)
	if err != nil {
		return fmt.Errorf("%w\nNothing was changed", err)
	}
	defer archive.Close()
	return withAnyApp(ctx, cfg, func(a *app.App) error {
		before, err := a.Store.Settings(ctx)
		if err != nil {
			return err
		}
		if err := (backup.Blog{Store: a.Store, MediaDir: cfg.MediaDir}).Restore(ctx, archive); err != nil {
			// The context may be what ended it.
			if a.Store.CheckRestored(context.WithoutCancel(ctx)) != nil {
				return fmt.Errorf("%s\nThe restore has not finished: run it again", describe(err))
			}
			return err
		}
		a.WarnOfSharing(ctx)
		fmt.Printf("Restored the backup of %s. %s\n", archive.Created.Format(backupTimeLayout), countsOf(archive.Manifest))
		if before.IsClaimed() {
			fmt.Println("The backup's account, API tokens and settings have replaced those that were here.")
		}
		fmt.Println("Sign in as you did when the backup was made, or set a new password with redink owner.")
		return nil
	})
}

func countsOf(m backup.Manifest) string {
	return fmt.Sprintf("Articles: %d. Comments: %d. Media files: %d.", m.Articles, m.Comments, m.Media)
}
