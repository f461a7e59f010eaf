package main

import (
	"context"
	"fmt"

	"example.com/redink/internal/app"
	"example.com/redink/store"
	"example.com/redink/store/migrate"
)

type upgradeCommand struct {
	DryRun   bool `help:"Say what would happen and write nothing."`
	NoBackup bool `help:"Do not write a backup first."`
}

func (c *upgradeCommand) Run(ctx context.Context, cfg app.Config) error {
	if err := requireBlog(cfg); err != nil {
		return err
	}
	layout, err := app.StoredLayout(ctx, cfg)
	switch {
	case err != nil:
		return err
	case layout == 0:
		fmt.Println("There is no blog here, so there is nothing to upgrade.")
		return nil
	case layout == store.SchemaVersion:
		fmt.Printf("The data is up to date, in layout %d.\n", layout)
		return nil
	case c.DryRun:
		c.printPlan(cfg, layout)
		return nil
	}
	cfg.UpgradesWithoutBackup = c.NoBackup
	return withAnyApp(ctx, cfg, func(*app.App) error {
		fmt.Printf("Upgraded the data from layout %d to %d.\n", layout, store.SchemaVersion)
		return nil
	})
}

func (c *upgradeCommand) printPlan(cfg app.Config, layout int) {
	fmt.Printf("The data is in layout %d, and this Redink uses %d. An upgrade would:\n", layout, store.SchemaVersion)
	if layout == 1 {
		fmt.Println("- make sure that no older Redink is serving the blog")
	}
	if !c.NoBackup {
		fmt.Printf("- write a backup into %s, unless an interrupted upgrade has written one already\n", cfg.BackupFolder())
	}
	for _, step := range migrate.StepsAfter(layout) {
		fmt.Printf("- %s (layout %d)\n", step.Summary, step.Version)
	}
	fmt.Println("Older releases would then refuse the data. Nothing was changed.")
}
