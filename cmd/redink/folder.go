package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/folder"
)

// tokenVariable has no flag, since other users of a machine can see a command's arguments.
const tokenVariable = "REDINK_TOKEN"

type folderFlags struct {
	URL    string `required:"" placeholder:"URL" help:"The blog's address. The token comes from REDINK_TOKEN."`
	Folder string `placeholder:"NAME" help:"A name that tells this folder from others that go to the same blog."`
	DryRun bool   `help:"Print what would happen and write nothing."`
}

type pushCommand struct {
	Dir string `arg:"" type:"existingdir" help:"A folder of Markdown files."`
	folderFlags
	Force         bool `help:"Overwrite articles that have been changed in the blog."`
	Prune         bool `help:"Retract the articles whose files have gone."`
	PublishAnyway bool `help:"Publish what looks public in spite of a warning."`
}

type pullCommand struct {
	Dir string `arg:"" type:"path" help:"The folder to write into."`
	folderFlags
	Force bool `help:"Overwrite files that have been changed here, and bring back those that were deleted."`
}

func (f folderFlags) blog() (folder.Blog, error) {
	base, err := blog.ParseBaseURL(f.URL)
	if err != nil {
		return folder.Blog{}, fmt.Errorf("--url: %w", err)
	}
	token := strings.TrimSpace(os.Getenv(tokenVariable))
	if token == "" {
		return folder.Blog{}, errors.New("set " + tokenVariable + " to an API token, which you can make under Account")
	}
	return folder.Blog{Base: base, Token: token}, nil
}

func (c *pushCommand) Run(ctx context.Context) error {
	b, err := c.blog()
	if err != nil {
		return err
	}
	err = folder.Push(ctx, c.Dir, b, folder.Options{
		Name: c.Folder, DryRun: c.DryRun, Force: c.Force, Prune: c.Prune, PublishAnyway: c.PublishAnyway, Out: os.Stdout,
	})
	if errors.Is(err, folder.ErrConflict) {
		return fmt.Errorf("%w\nTake the blog's version with redink pull, or overwrite it with --force", err)
	}
	return err
}

func (c *pullCommand) Run(ctx context.Context) error {
	b, err := c.blog()
	if err != nil {
		return err
	}
	err = folder.Pull(ctx, c.Dir, b, folder.Options{Name: c.Folder, DryRun: c.DryRun, Force: c.Force, Out: os.Stdout})
	if errors.Is(err, folder.ErrConflict) {
		return fmt.Errorf("%w\nCommit your version, take the blog's with --force, and merge the two", err)
	}
	return err
}
