package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// At maxmemory Redis refuses writes. The few small ones with which the author signs in and makes room must pass.

var (
	runCommandsScript     = evenIfFull(script("run_commands"))
	withdrawArticleScript = evenIfFull(saveArticleScript)
)

// evenIfFull returns a twin of a script that Redis runs at maxmemory too.
func evenIfFull(original *redis.Script) *redis.Script {
	return register(readLua("lib_even_if_full") + scriptSources[original.Hash()])
}

// transactEvenIfFull is transact for when Redis may be full, and then refuses every transaction, even one that deletes.
func (s *Store) transactEvenIfFull(ctx context.Context, queue func(redis.Pipeliner)) error {
	pipe := s.client.Pipeline()
	queue(pipe)
	var words []any
	for _, command := range pipe.Cmds() {
		words = append(append(words, len(command.Args())), command.Args()...)
	}
	return s.write(ctx, runCommandsScript, nil, words...).Err()
}

// script lets an article be trashed or retracted in a full Redis, as long as no new text comes with that.
func (c ArticleChange) script() *redis.Script {
	isWithdrawn := c.Before != nil && c.Before.Status != c.After.Status &&
		(c.After.Status == blog.Trashed || c.After.Status == blog.Draft)
	if isWithdrawn && c.Body == nil {
		return withdrawArticleScript
	}
	return saveArticleScript
}
