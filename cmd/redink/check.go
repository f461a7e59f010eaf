package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/redink/internal/app"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/platform/blob"
	"example.com/redink/store"
)

type checkCommand struct {
	Repair bool `help:"Mend the faults that are found, and render every article again."`
}

func (c *checkCommand) Run(ctx context.Context, cfg app.Config) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		if err := c.checkAll(ctx, a); err != nil || !c.Repair {
			return err
		}
		changed, err := a.Publish.RefreshSummaries(ctx)
		if changed > 0 {
			fmt.Printf("Summaries rebuilt: %d.\n", changed)
		}
		return err
	})
}

func (c *checkCommand) checkAll(ctx context.Context, a *app.App) error {
	faults, err := a.Store.Check(ctx)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		fmt.Println(fault.Problem)
	}
	// The data are mended even while the bucket is away.
	losses, unchecked := a.CheckMedia(ctx)
	found, lostUploads := len(faults), 0
	for _, loss := range losses {
		if found += printLoss("", loss); !loss.IsOfCopies() {
			lostUploads++
		}
	}
	switch {
	case found == 0 && unchecked == nil:
		fmt.Println("No faults found.")
		return nil
	case lostUploads > 0 && !c.Repair:
		err = fmt.Errorf("faults found: %d; redink check --repair mends all but the missing uploads", found)
	case found > 0 && !c.Repair:
		err = fmt.Errorf("faults found: %d; redink check --repair mends them", found)
	case found > 0:
		if err = repair(ctx, a, faults, losses); err == nil {
			fmt.Printf("Faults mended: %d.\n", found)
		}
	}
	if unchecked != nil {
		return errors.Join(err, fmt.Errorf("the uploads were not checked. %s", describe(unchecked)))
	}
	return err
}

func repair(ctx context.Context, a *app.App, faults []store.Fault, losses []library.Loss) error {
	faults, err := a.Repair(ctx, faults)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		fmt.Println("cannot mend", fault.Problem)
	}
	remaining := len(faults)
	for _, loss := range losses {
		if !loss.IsOfCopies() {
			remaining += printLoss("cannot mend ", loss)
		} else if err := a.Library.Files().RemakeCopies(ctx, loss.File); errors.Is(err, blob.ErrBucket) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		} else if err != nil {
			fmt.Printf("cannot mend %s: %s\n", loss.File.Path(), describe(err))
			remaining += len(loss.Names)
		}
	}
	if remaining > 0 {
		return fmt.Errorf("faults that remain: %d", remaining)
	}
	return nil
}

// printLoss returns the number of faults that it has printed.
func printLoss(lead string, loss library.Loss) int {
	if !loss.IsOfCopies() {
		fmt.Printf("%s%s: the file is missing; take it from a backup, or upload %q again\n", lead, loss.File.Path(),
			loss.File.Title)
		return 1
	}
	for _, name := range loss.Names {
		fmt.Printf("%s%s: its copy %s is missing\n", lead, loss.File.Path(), name)
	}
	return len(loss.Names)
}
