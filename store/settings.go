package store

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var claimScript = script("lib_id", "claim")

func settingsFields(s blog.Settings) fields {
	return fields{
		"title": s.Title, "description": s.Description, "language": s.Language, "timeZone": s.Zone.String(),
		"pageSize": strconv.Itoa(s.PageSize),
	}
}

func decodeSettings(f fields) blog.Settings {
	defaults := blog.DefaultSettings()
	zone, err := time.LoadLocation(f["timeZone"])
	if err != nil {
		zone = defaults.Zone
	}
	return blog.Settings{
		Title: cmp.Or(f["title"], defaults.Title), Description: f["description"],
		Language: cmp.Or(f["language"], defaults.Language), Zone: zone,
		PageSize: cmp.Or(int(f.number("pageSize")), defaults.PageSize),
		AuthorID: f.number("authorId"), AuthorName: f["authorName"], Secret: f["secret"],
	}
}

// Settings returns the settings as last loaded, which spares each request a round trip.
// An unclaimed blog asks Redis each time, since a command may claim it at any moment.
func (s *Store) Settings(ctx context.Context) (blog.Settings, error) {
	if known := s.settings.Load(); known != nil && known.IsClaimed() {
		return *known, nil
	}
	return s.ReloadSettings(ctx)
}

// ReloadSettings reads the settings from Redis. With an error come the last known ones, to show it in.
func (s *Store) ReloadSettings(ctx context.Context) (blog.Settings, error) {
	before := s.settings.Load()
	var hash *redis.MapStringStringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { hash = pipe.HGetAll(ctx, settingsKey) })
	if err != nil && before != nil {
		return *before, err
	}
	settings := decodeSettings(hash.Val())
	if err == nil {
		s.settings.Store(&settings)
	}
	return settings, err
}

// Claim creates the author and the settings of a blog that has neither, and returns the author's id.
func (s *Store) Claim(ctx context.Context, author blog.User, settings blog.Settings) (int64, error) {
	user := fields{"name": author.Name, "email": author.Email, "password": author.PasswordHash, "created": formatTime(author.Created)}
	site := settingsFields(settings)
	site["authorName"], site["secret"] = author.Name, settings.Secret
	return s.write(ctx, claimScript, []string{settingsKey, userSequenceKey}, asJSON(user), asJSON(site)).Int64()
}

// SaveSetupLink makes the secret of a set-up link valid for a while.
func (s *Store) SaveSetupLink(ctx context.Context, secret string, life time.Duration) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.Set(ctx, setupLinkKey(blog.Digest(secret)), "1", life) })
}

// IsSetupLink reports whether the secret is that of a set-up link which has not expired.
func (s *Store) IsSetupLink(ctx context.Context, secret string) (bool, error) {
	var found *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { found = pipe.Exists(ctx, setupLinkKey(blog.Digest(secret))) })
	return found.Val() == 1, err
}
