package store

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"
)

// SchemaVersion is the version of the key layout that this binary reads and writes.
const SchemaVersion = 1

// Prepare marks a new database with the layout's version. It refuses a layout that it does not know,
// and a server that cannot hold a blog.
func (s *Store) Prepare(ctx context.Context) error {
	if err := s.checkServer(ctx); err != nil {
		return err
	}
	var stored *redis.StringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.Get(ctx, schemaVersionKey) }); err != nil {
		return err
	}
	switch stored.Val() {
	case "":
		return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.SetNX(ctx, schemaVersionKey, SchemaVersion, 0) })
	case decimal(SchemaVersion):
		return nil
	}
	return fmt.Errorf("this Redis holds data of layout version %s, and this Redink knows only %d: upgrade Redink",
		stored.Val(), SchemaVersion)
}
