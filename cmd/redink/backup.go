package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/redink/internal/app"
	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/transfer/backup"
)

const backupTimeLayout = "2006-01-02 15:04 MST"

type backupKeyFlag struct {
	BackupKey string `placeholder:"RECIPIENT" help:"Encrypt the backups that go to a bucket, or into a file named *.age, to this age public key."`
}

func (f backupKeyFlag) key() (backup.Key, error) {
	key, err := backup.ParseKey(f.BackupKey)
	if err != nil {
		return key, fmt.Errorf("--backup-key: %w", err)
	}
	return key, nil
}

// backupFlags are those of serve.
type backupFlags struct {
	BackupURL string `placeholder:"URL" help:"Keep the server's backups in a bucket instead of the backup folder, as in s3://bucket/prefix?endpoint=…&region=…."`
	backupKeyFlag
}

// remote is nil without a URL.
func (f backupFlags) remote(cfg app.Config) (*backup.Remote, error) {
	key, err := f.key()
	switch {
	case err != nil:
		return nil, err
	case f.BackupURL == "" && key.ID != "":
		return nil, errors.New("--backup-key encrypts the backups that go to a bucket, so it needs --backup-url")
	case f.BackupURL == "":
		return nil, nil
	}
	remote, named, err := backup.OpenRemote(f.BackupURL, key, cfg.BackupFolder())
	if err != nil {
		return nil, fmt.Errorf("the URL for backups: %w", err)
	} else if named != "" {
		return nil, fmt.Errorf("the URL for backups must end before %s, since Redink names each backup", named)
	}
	if uploads, err := blob.OpenBucket(cfg.MediaURL); err == nil && uploads.Holds(remote.Objects) {
		return nil, fmt.Errorf("backups need a prefix outside %s, which holds the media and may be public", uploads)
	}
	return remote, nil
}

func isURL(place string) bool { return strings.Contains(place, "://") }

type backupCommand struct {
	Create createBackupCommand `cmd:"" default:"withargs" help:"Write the whole blog into one zip, or into a bucket (the default)."`
	Verify verifyBackupCommand `cmd:"" help:"Restore a backup into a scratch Redis, check it, and say what it holds."`
}

type createBackupCommand struct {
	File string `arg:"" help:"The zip to write, or the s3:// URL of a bucket."`
	backupKeyFlag
}

func (c *createBackupCommand) Run(ctx context.Context, cfg app.Config) error {
	if isURL(c.File) {
		return c.toBucket(ctx, cfg)
	}
	path, isEncrypted := kong.ExpandPath(c.File), strings.HasSuffix(c.File, backup.EncryptedSuffix)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file: give a name such as blog.zip", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(path))
	}
	key, err := c.key()
	switch {
	case err != nil:
		return err
	case isEncrypted && key.ID == "":
		return errors.New("a file named *.age is encrypted, so it needs --backup-key")
	// The variable may be meant for the server alone, but a key that was typed is meant for this file.
	case !isEncrypted && key.ID != "" && c.BackupKey != os.Getenv("REDINK_BACKUP_KEY"):
		return fmt.Errorf("to encrypt the backup, name it %s.age", c.File)
	}
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		a.WarnOfSharing(ctx)
		var made backup.Manifest
		if isEncrypted {
			made, err = a.Places().WriteEncrypted(ctx, path, key, cfg.Now())
		} else {
			made, err = a.Places().Write(ctx, path, cfg.Now())
		}
		if err != nil {
			return err
		}
		fmt.Printf("Backed up to %s. %s\n", path, countsOf(made))
		if !isEncrypted && key.ID != "" {
			fmt.Println("This file is not encrypted, since its name does not end in .age.")
		}
		if made.LacksMostMedia() {
			return backup.ErrMostMediaMissing
		}
		return nil
	})
}

func (c *createBackupCommand) toBucket(ctx context.Context, cfg app.Config) error {
	remote, err := backupFlags{c.File, c.backupKeyFlag}.remote(cfg)
	if err != nil {
		return err
	}
	// A bucket that cannot be listed fails the backup itself, which records that.
	if earlier, _ := remote.Backups(ctx); remote.Key.ID == "" && len(earlier) > 0 && earlier[0].Key != "" {
		return errors.New("the backups there are encrypted: give --backup-key, or another prefix for one that is not")
	}
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		a.WarnOfSharing(ctx)
		keeper := &backup.Keeper{Blog: a.Places(), Remote: remote, Now: cfg.Now, Log: cfg.Log,
			MendCopies: a.Library.QueueLostCopies}
		if err := keeper.MakeNow(ctx); err != nil {
			return err
		}
		status, err := keeper.Status(ctx)
		if status.Failure != "" {
			return errors.New(status.Failure)
		} else if err == nil {
			fmt.Printf("Backed up to %s.\n", remote.Place)
		}
		return err
	})
}

func countsOf(m backup.Manifest) string {
	counts := fmt.Sprintf("Articles: %d. Comments: %d. Media files: %d.", m.Articles, m.Comments, m.Media)
	if len(m.MissingCopies) > 0 {
		counts += fmt.Sprintf("\nCopies of pictures that were missing: %d. A restored blog makes them again, "+
			"and so does redink check --repair.", len(m.MissingCopies))
	}
	return counts
}
