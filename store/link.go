package store

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	linkTargetsScript  = readScript("lib_link_target", "lib_mention", "link_targets")
	readMentionsScript = readScript("lib_mention", "read_mentions")
)

// linkIndexes names each set that lists an article for the links in its text, with its score there.
// The scripts' set_links is its twin.
func linkIndexes(a blog.Article, field string) map[string]string {
	var links map[string]string
	_ = json.Unmarshal([]byte(field), &links) // like any malformed field, it reads as empty
	scores := map[string]string{}
	for key, target := range links {
		if key != target {
			scores[linkingByNameKey(key)] = ""
		}
		if id := parseID(target); id != 0 && id != a.ID {
			scores[linkingKey(id)] = ""
			if a.IsPublic() && !a.Access.IsRestricted() {
				scores[linkingPubliclyKey(id)] = timeScore(a.IssueTime)
			}
		}
	}
	return scores
}

// decodeMention reads what the scripts' function mention gives: an article with only the fields that a link needs.
func decodeMention(reply any) blog.Article {
	values, _ := reply.([]any)
	var f [10]string
	for i := range min(len(f), len(values)) {
		f[i], _ = values[i].(string)
	}
	return blog.Article{
		ID: parseID(f[0]), Title: f[1], Slug: f[2], IsPage: f[3] == "page", Excerpt: f[4],
		Status: blog.Status(parseID(f[5])), IssueTime: parseTime(f[6]), GuessedLang: f[8],
		Options: blog.Options{Lang: f[7], TranslationOf: parseID(f[9])},
	}
}

func decodePublicMentions(reply any) (public []blog.Article) {
	list, _ := reply.([]any)
	public = slices.Grow(public, len(list))
	for _, item := range list {
		if article := decodeMention(item); article.IsPublic() {
			public = append(public, article)
		}
	}
	return public
}

// PublicMentions returns those of the ids that are public, each with only the fields that a link needs.
func (s *Store) PublicMentions(ctx context.Context, ids []int64) ([]blog.Article, error) {
	args := make([]any, len(ids))
	for i, id := range ids {
		args[i] = id
	}
	var reply *redis.Cmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { reply = readMentionsScript.EvalSha(ctx, pipe, nil, args...) })
	return decodePublicMentions(reply.Val()), err
}

// LinkTargets finds the articles, of any status, that the keys of links in one article mean. Each has only the fields
// that a link needs. One that is gone, and that of a title which none has, has no id. An address that is no article's
// is left out.
func (s *Store) LinkTargets(ctx context.Context, sourceID int64, keys []string) (map[string]blog.Article, error) {
	targets := map[string]blog.Article{}
	for batch := range slices.Chunk(keys, scanBatch) {
		args := []any{sourceID}
		for _, key := range batch {
			args = append(args, key)
		}
		var reply *redis.Cmd
		err := s.read(ctx, func(pipe redis.Pipeliner) { reply = linkTargetsScript.EvalSha(ctx, pipe, nil, args...) })
		if err != nil {
			return nil, err
		}
		found, _ := reply.Slice()
		for i, key := range batch {
			if pair, _ := found[i].([]any); pair[0] != "0" || key[0] != '/' {
				targets[key] = decodeMention(pair[1])
			}
		}
	}
	return targets, nil
}

// LinkingTo returns the articles of any status whose text links to one, newest first.
func (s *Store) LinkingTo(ctx context.Context, id int64) ([]blog.Article, error) {
	var reply *redis.StringSliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { reply = pipe.SMembers(ctx, linkingKey(id)) }); err != nil {
		return nil, err
	}
	ids := parseIDs(reply.Val())
	slices.Sort(ids)
	slices.Reverse(ids)
	return s.Articles(ctx, ids)
}

// BacklinkIDs lists the articles that anyone may read and that link to one, newest first and once for each group.
func (s *Store) BacklinkIDs(ctx context.Context, article blog.Article) ([]int64, error) {
	linking, err := s.ranked(ctx, linkingPubliclyKey(article.ID))
	if err != nil || len(linking) == 0 {
		return nil, err
	}
	own, err := s.groupIDs(ctx, article.Group())
	if err != nil {
		return nil, err
	}
	settings, err := s.Settings(ctx)
	if err != nil {
		return nil, err
	}
	ids := slices.DeleteFunc(idsOf(linking), func(id int64) bool { return slices.Contains(own, id) })
	return s.oncePerGroup(ctx, ids, article.Language(settings.Language), false)
}

// SaveAddress records the blog's public address, by which a command tells the blog's own links from others.
func (s *Store) SaveAddress(ctx context.Context, base blog.BaseURL) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.Set(ctx, addressKey, base.Absolute(""), 0) })
}

// Address is that which a server last started with. It is zero if none has.
func (s *Store) Address(ctx context.Context) (blog.BaseURL, error) {
	var stored *redis.StringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.Get(ctx, addressKey) })
	base, _ := blog.ParseBaseURL(stored.Val()) // like any malformed field, it reads as zero
	return base, err
}
