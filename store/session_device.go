package store

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// The values of a session that describe its device. Times are in RFC 3339.
const (
	SessionBrowser = "browser"
	SessionSystem  = "system"
	SessionStarted = "started"
	SessionRenewed = "renewed"
)

// mostKnownBrowsers bounds the sign-in allowances that someone who once had the password could collect.
const mostKnownBrowsers = 20

// Devices lists where the user is signed in, the last seen first.
func (s *Store) Devices(ctx context.Context, userID int64) ([]blog.Device, error) {
	var members *redis.StringSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { members = pipe.SMembers(ctx, userSessionsKey(userID)) })
	if err != nil || len(members.Val()) == 0 {
		return nil, err
	}
	var stored *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.MGet(ctx, members.Val()...) }); err != nil {
		return nil, err
	}
	var devices []blog.Device
	for i, value := range stored.Val() {
		encoded, isLive := value.(string)
		if !isLive {
			continue
		}
		var f fields
		if err := json.Unmarshal([]byte(encoded), &f); err != nil {
			return nil, err
		}
		devices = append(devices, blog.Device{
			ID: strings.TrimPrefix(members.Val()[i], sessionKey("")), Browser: f[SessionBrowser], System: f[SessionSystem],
			SignedIn: f.time(SessionStarted), Seen: f.time(SessionRenewed),
		})
	}
	slices.SortFunc(devices, func(a, b blog.Device) int { return cmp.Or(b.Seen.Compare(a.Seen), cmp.Compare(a.ID, b.ID)) })
	return devices, nil
}

// EndDevice signs one of the user's devices out.
func (s *Store) EndDevice(ctx context.Context, userID int64, id string) error {
	return s.transactEvenIfFull(ctx, func(pipe redis.Pipeliner) {
		pipe.Del(ctx, sessionKey(id))
		pipe.SRem(ctx, userSessionsKey(userID), sessionKey(id))
	})
}

// RememberBrowser notes the secret of a browser in which the user has signed in. The least recent are forgotten.
func (s *Store) RememberBrowser(ctx context.Context, userID int64, secret string, now time.Time) error {
	return s.transactEvenIfFull(ctx, func(pipe redis.Pipeliner) {
		pipe.ZAdd(ctx, knownBrowsersKey(userID), redis.Z{Score: float64(now.Unix()), Member: blog.Digest(secret)})
		pipe.ZRemRangeByRank(ctx, knownBrowsersKey(userID), 0, -mostKnownBrowsers-1)
	})
}

// KnowsBrowser reports whether the secret is that of a remembered browser.
func (s *Store) KnowsBrowser(ctx context.Context, userID int64, secret string) (bool, error) {
	var score *redis.FloatCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		score = pipe.ZScore(ctx, knownBrowsersKey(userID), blog.Digest(secret))
	})
	return err == nil && score.Err() == nil, err
}
