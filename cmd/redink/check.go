package main

import (
	"context"
	"fmt"

	"example.com/redink/internal/app"
)

type checkCommand struct {
	Repair bool `help:"Mend the faults that are found, and render every article again."`
}

func (c *checkCommand) Run(ctx context.Context, cfg app.Config) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		if err := c.checkData(ctx, a); err != nil || !c.Repair {
			return err
		}
		changed, err := a.Publish.RefreshSummaries(ctx)
		if changed > 0 {
			fmt.Printf("Summaries rebuilt: %d.\n", changed)
		}
		return err
	})
}

func (c *checkCommand) checkData(ctx context.Context, a *app.App) error {
	faults, err := a.Store.Check(ctx)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		fmt.Println(fault.Problem)
	}
	if len(faults) == 0 {
		fmt.Println("No faults found.")
		return nil
	}
	if !c.Repair {
		return fmt.Errorf("faults found: %d; redink check --repair mends them", len(faults))
	}
	remaining, err := a.Repair(ctx, faults)
	if err != nil {
		return err
	}
	for _, fault := range remaining {
		fmt.Println("cannot mend", fault.Problem)
	}
	if len(remaining) > 0 {
		return fmt.Errorf("faults that remain: %d", len(remaining))
	}
	fmt.Printf("Faults mended: %d.\n", len(faults))
	return nil
}
