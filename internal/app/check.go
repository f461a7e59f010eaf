package app

import (
	"context"

	"example.com/redink/store"
)

// repairRounds allows for faults that show only once others are mended, such as a counter of a damaged index.
const repairRounds = 3

// Repair mends what it can of the faults that a check found, and returns those that remain.
func (a *App) Repair(ctx context.Context, faults []store.Fault) ([]store.Fault, error) {
	for round := 0; round < repairRounds && len(faults) > 0; round++ {
		err := a.Store.Repair(ctx, faults)
		for _, fault := range faults {
			if err == nil && fault.Unrendered != 0 {
				err = a.Publish.Rerender(ctx, fault.Unrendered)
			}
		}
		if err == nil {
			err = a.Store.OutdateAllPages(ctx)
		}
		if err == nil {
			faults, err = a.Store.Check(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return faults, nil
}
