package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	askResetScript = script("lib_limit", "lib_job", "mail_ask_reset")
	resetScript    = script("mail_reset")
)

// resetDigest covers the account too, so a change of its address or password ends every link.
func resetDigest(author blog.User, secret string) string {
	return blog.Digest(secret, author.Email, author.PasswordHash)
}

// AskForReset spends the visitor's limit and, if they named the author, queues a mail. Passing the
// limit on mails is no error, since that would tell whose address it was.
func (s *Store) AskForReset(ctx context.Context, visitor, mails Limit, namedAuthor bool, now time.Time) error {
	wait, err := s.write(ctx, askResetScript, []string{visitor.key(), mails.key()},
		visitor.Most, visitor.Window.Milliseconds(), mails.Most, mails.Window.Milliseconds(), formatFlag(namedAuthor),
		now.UnixMilli()).Int64()
	if err != nil {
		return err
	}
	return throttled(wait)
}

// SaveResetLink keeps a digest of the link's secret for its life.
func (s *Store) SaveResetLink(
	ctx context.Context, author blog.User, secret string, now time.Time, life time.Duration,
) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		pipe.ZRemRangeByScore(ctx, resetLinksKey, "-inf", decimal(now.UnixMilli()))
		pipe.ZAdd(ctx, resetLinksKey, redis.Z{Score: float64(now.Add(life).UnixMilli()), Member: resetDigest(author, secret)})
		pipe.Expire(ctx, resetLinksKey, life)
	})
}

// IsResetLink reports whether the link still works.
func (s *Store) IsResetLink(ctx context.Context, author blog.User, secret string, now time.Time) (bool, error) {
	var expiry *redis.FloatCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		expiry = pipe.ZScore(ctx, resetLinksKey, resetDigest(author, secret))
	})
	return int64(expiry.Val()) > now.UnixMilli(), err
}

// ResetPassword spends the link, sets the password and ends every sign-in, in one step.
func (s *Store) ResetPassword(ctx context.Context, author blog.User, secret, passwordHash string, now time.Time) error {
	keys := []string{resetLinksKey, userKey(author.ID), userSessionsKey(author.ID)}
	return s.write(ctx, resetScript, keys, resetDigest(author, secret), now.UnixMilli(), passwordHash).Err()
}
