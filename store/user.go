package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	addReaderScript   = script("lib_id", "lib_limit", "add_reader")
	endSessionsScript = script("lib_sessions", "end_sessions")
	setPasswordScript = script("lib_passkey", "lib_sessions", "set_password")
)

func decodeUser(f fields) blog.User {
	return blog.User{
		ID: f.number("id"), Name: f["name"], Email: f["email"], PasswordHash: f["password"], Created: f.time("created"),
	}
}

// User returns a reader or the author.
func (s *Store) User(ctx context.Context, id int64) (blog.User, error) {
	users, err := readHashes(ctx, s, []int64{id}, userKey, decodeUser)
	if err != nil {
		return blog.User{}, err
	}
	if len(users) == 0 {
		return blog.User{}, blog.ErrMissing
	}
	return users[0], nil
}

// AddReader creates a user unless that would pass the limit. Requests that carry the same claim, as the
// two halves of a double click do, get the same user.
func (s *Store) AddReader(ctx context.Context, claim string, limit Limit, now time.Time) (int64, error) {
	keys := []string{userSequenceKey, requestKey("reader", claim), limit.key()}
	reply, err := s.write(ctx, addReaderScript, keys, formatTime(now), limit.Most, limit.Window.Milliseconds()).
		Int64Slice()
	if err != nil {
		return 0, err
	}
	return reply[0], throttled(reply[1])
}

// SaveAuthor updates the author's name, e-mail address and password hash, also in a full Redis.
func (s *Store) SaveAuthor(ctx context.Context, author blog.User) error {
	return s.transactEvenIfFull(ctx, func(pipe redis.Pipeliner) {
		pipe.HSet(ctx, userKey(author.ID), "name", author.Name, "email", author.Email, "password", author.PasswordHash)
		pipe.HSet(ctx, settingsKey, "authorName", author.Name)
	})
}

// SetEmail changes the address with which the author signs in.
func (s *Store) SetEmail(ctx context.Context, userID int64, email string) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.HSet(ctx, userKey(userID), "email", email) })
}

// SetPassword replaces the password's hash and signs the user out everywhere. An empty hash switches
// the password off, which needs a passkey that works at the host.
func (s *Store) SetPassword(ctx context.Context, userID int64, hash, host string) error {
	keys := []string{userKey(userID), passkeysKey(userID), userSessionsKey(userID)}
	return keptAWayIn(s.write(ctx, setPasswordScript, keys, hash, host).Bool())
}

// EndOtherDevices signs the user out everywhere but on one device.
func (s *Store) EndOtherDevices(ctx context.Context, userID int64, keep string) error {
	return s.write(ctx, endSessionsScript, []string{userSessionsKey(userID), sessionKey(keep)}).Err()
}

// EndSessions signs the user out everywhere.
func (s *Store) EndSessions(ctx context.Context, userID int64) error {
	return s.write(ctx, endSessionsScript, []string{userSessionsKey(userID)}).Err()
}
