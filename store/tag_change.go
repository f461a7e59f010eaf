package store

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	moveTagScript        = script("move_tag")
	setWaitingTagsScript = script("set_waiting_tags")
)

const tagPathPrefix = "/tag/"

// MoveTag prepares for a tag's articles to take a name: it records the spelling, and leads the old address to the new.
func (s *Store) MoveTag(ctx context.Context, slug, name string) error {
	next := blog.TagSlug(name)
	return s.write(ctx, moveTagScript, []string{tagNamesKey, redirectsKey},
		slug, next, name, tagPathPrefix+url.PathEscape(slug), blog.TagPath(name)).Err()
}

// MovedTag returns the slug that a tag was renamed to, or "".
func (s *Store) MovedTag(ctx context.Context, slug string) (string, error) {
	var target *redis.StringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { target = pipe.HGet(ctx, redirectsKey, tagPathPrefix+slug) }); err != nil {
		return "", err
	}
	if escaped, isTag := strings.CutPrefix(target.Val(), tagPathPrefix); isTag {
		return url.PathUnescape(escaped)
	}
	return "", nil
}

// WaitingTags are the tags that Update would give an article.
type WaitingTags struct {
	Names        []string
	DraftVersion string // empty unless waiting edits change the tags
}

// WaitingTags reads them for one article.
func (s *Store) WaitingTags(ctx context.Context, id int64) (WaitingTags, error) {
	var reply *redis.SliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { reply = pipe.HMGet(ctx, waitingEditsKey(id), "tags", "draftVersion") }); err != nil {
		return WaitingTags{}, err
	}
	var waiting WaitingTags
	if names, differ := reply.Val()[0].(string); differ {
		_ = json.Unmarshal([]byte(names), &waiting.Names) // like any malformed field, it reads as empty
		waiting.DraftVersion, _ = reply.Val()[1].(string)
	}
	return waiting, nil
}

// SetWaitingTags changes the tags of waiting edits and nothing else, or fails as stale if the edits have changed.
// Tags that equal the live ones are no longer an edit.
func (s *Store) SetWaitingTags(ctx context.Context, id int64, changed WaitingTags, live []string) error {
	names := ""
	if !slices.Equal(changed.Names, live) {
		names = asJSON(append([]string{}, changed.Names...))
	}
	return s.write(ctx, setWaitingTagsScript, []string{waitingEditsKey(id), waitingArticlesKey},
		id, changed.DraftVersion, blog.Digest(changed.DraftVersion, names), names).Err()
}

// WaitingIDs returns every article that has waiting edits.
func (s *Store) WaitingIDs(ctx context.Context) ([]int64, error) {
	var reply *redis.StringSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { reply = pipe.SMembers(ctx, waitingArticlesKey) })
	return parseIDs(reply.Val()), err
}
