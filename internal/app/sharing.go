package app

import (
	"context"
	"strings"
)

// WarnOfSharing says so if the database holds another program's keys.
func (a *App) WarnOfSharing(ctx context.Context) {
	// A Redis that cannot be read fails whatever is done next.
	if keys, _ := a.Store.ForeignKeys(ctx); len(keys) > 0 {
		a.config.Log.Warn("this Redis database holds keys that are not Redink's. Backups leave them out and a restore "+
			"leaves them alone, but names such as user:1 can clash: give Redink a database of its own, "+
			"as in redis://HOST:6379/1", "examples", strings.Join(keys, " "))
	}
}
