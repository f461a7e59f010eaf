package store

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	claimScript        = script("lib_id", "claim")
	saveSettingsScript = script("save_settings")
)

func settingsFields(form blog.SettingsForm) fields {
	hash := fields{}
	maps.Copy(hash, form.Texts)
	for name, links := range form.Links {
		hash[name] = asJSON(append([]blog.Link{}, links...))
	}
	return hash
}

func (f fields) links(name string) (links []blog.Link) {
	_ = json.Unmarshal([]byte(f[name]), &links) // like any malformed field, it reads as empty
	return links
}

func decodeSettings(f fields) blog.Settings {
	defaults := blog.DefaultSettings()
	zone, err := time.LoadLocation(f["timeZone"])
	if err != nil {
		zone = defaults.Zone
	}
	settings := blog.Settings{
		Title: cmp.Or(f["title"], defaults.Title), Description: f["description"],
		Language: cmp.Or(f["language"], defaults.Language), Zone: zone,
		PageSize: cmp.Or(int(f.number("pageSize")), defaults.PageSize),
		AuthorID: f.number("authorId"), AuthorName: f["authorName"], Secret: f["secret"],
		AuthorPicture: f["authorPicture"], AuthorBio: f["authorBio"], AuthorLinks: f.links("authorLinks"),
		Navigation: f.links("navigation"), Icon: f["icon"], HeadSnippet: f["headSnippet"], FootSnippet: f["footSnippet"],
		Appearance: decodeAppearance(f), Themes: decodeThemes(f),
		MarkdownBreaks: f["markdownBreaks"] == "true", LinkCards: f["linkCards"] != "false",
		Newsletter: f["newsletter"] == "true", NewsletterPitch: f["newsletterPitch"],
		OnlyMembersComment: f["onlyMembersComment"] == "true",
		Podcast: blog.Podcast{
			Title: f["podcastTitle"], Description: f["podcastDescription"], Artwork: f["podcastArtwork"],
			Category: f["podcastCategory"], IsExplicit: f["podcastExplicit"] == "true", Email: f["podcastEmail"],
		},
	}
	if previous := fields(blog.DecodeOptions(f["previousLook"])); len(previous) > 0 {
		settings.PreviousLook = blog.Settings{Appearance: decodeAppearance(previous)}.LookForm()
	}
	_ = json.Unmarshal([]byte(f["mailServer"]), &settings.MailServer) // without one, there is none
	settings.LookVersion = lookVersion(settings)
	return settings
}

// Settings returns the settings as last loaded, which spares each request a round trip.
// An unclaimed blog asks Redis each time, since a command may claim it at any moment.
func (s *Store) Settings(ctx context.Context) (blog.Settings, error) {
	if known := s.settings.Load(); known != nil && known.IsClaimed() {
		return *known, nil
	}
	return s.ReloadSettings(ctx)
}

// LastSettings is Settings for work that cannot wait for Redis.
func (s *Store) LastSettings() blog.Settings {
	if known := s.settings.Load(); known != nil {
		return *known
	}
	return blog.DefaultSettings()
}

// ReloadSettings reads the settings from Redis. With an error come the last known ones, to show it in.
func (s *Store) ReloadSettings(ctx context.Context) (blog.Settings, error) {
	before := s.settings.Load()
	var hash *redis.MapStringStringCmd
	var restoring *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		hash, restoring = pipe.HGetAll(ctx, settingsKey), pipe.Exists(ctx, restoringKey)
	})
	if err != nil && before != nil {
		return *before, err
	}
	settings := decodeSettings(hash.Val())
	settings.IsHalfRestored = restoring.Val() == 1 && !settings.IsClaimed()
	if err == nil {
		s.settings.CompareAndSwap(before, &settings) // a save in the meantime knows better
	}
	return settings, err
}

// SaveSettings changes the settings that a clean form holds, and returns them all.
func (s *Store) SaveSettings(ctx context.Context, form blog.SettingsForm) (blog.Settings, error) {
	keys := []string{settingsKey, queueKey, allArticlesKey, pagesKey}
	reply, err := s.writeReplicated(ctx, saveSettingsScript, keys, asJSON(settingsFields(form)), defaultLook).Result()
	if err != nil {
		return blog.Settings{}, err
	}
	settings := decodeSettings(fieldsOf(reply))
	s.settings.Store(&settings)
	return settings, nil
}

// changeSettings runs a script on the settings and one key that goes with them, and then reads them again.
func (s *Store) changeSettings(ctx context.Context, script *redis.Script, otherKey string, args ...any) error {
	if err := s.writeReplicated(ctx, script, []string{settingsKey, otherKey}, args...).Err(); err != nil {
		return err
	}
	_, err := s.ReloadSettings(ctx)
	return err
}

// Claim creates the author and the settings of a blog that has neither, and returns the author's id.
func (s *Store) Claim(ctx context.Context, author blog.User, settings blog.Settings) (int64, error) {
	user := fields{"name": author.Name, "email": author.Email, "password": author.PasswordHash,
		"created": formatTime(author.Created)}
	site := settingsFields(settings.Form())
	site["authorName"], site["secret"] = author.Name, settings.Secret
	return s.write(ctx, claimScript, []string{settingsKey, userSequenceKey}, asJSON(user), asJSON(site)).Int64()
}

// SaveSetupLink makes the secret of a set-up link valid for a while.
func (s *Store) SaveSetupLink(ctx context.Context, secret string, life time.Duration) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.Set(ctx, setupLinkKey(blog.Digest(secret)), "1", life) })
}

// IsSetupLink reports whether the secret is that of a set-up link which has not expired.
func (s *Store) IsSetupLink(ctx context.Context, secret string) (bool, error) {
	return s.exists(ctx, setupLinkKey(blog.Digest(secret)))
}
