package store

import (
	"context"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	oncePerGroupScript = readScript("lib_group", "once_per_group")
	readGroupScript    = readScript("lib_group", "lib_mention", "read_group")
	markCurrentScript  = script("mark_current")
)

// storedLanguage is the language that the author set or, after a tilde, the guess. What a guess means depends on the
// blog's language, so that is worked out when it is read.
func storedLanguage(a blog.Article) string {
	if a.Lang != "" {
		return a.Lang
	}
	return "~" + a.GuessedLang
}

// languageIndexes holds, by blog.LanguageKey, the indexes of the published posts in each language.
type languageIndexes map[string][]string

func indexesByLanguage(names []string, blogLanguage string) languageIndexes {
	indexes := languageIndexes{}
	for _, name := range names {
		article := blog.Article{Options: blog.Options{Lang: name}}
		if guess, isGuess := strings.CutPrefix(name, "~"); isGuess {
			article = blog.Article{GuessedLang: guess}
		}
		key := blog.LanguageKey(article.Language(blogLanguage))
		indexes[key] = append(indexes[key], languageKey(name))
	}
	return indexes
}

func (s *Store) languageIndexes(ctx context.Context) (languageIndexes, error) {
	settings, err := s.Settings(ctx)
	if err != nil {
		return nil, err
	}
	var names *redis.StringSliceCmd
	err = s.read(ctx, func(pipe redis.Pipeliner) { names = pipe.HKeys(ctx, languageNamesKey) })
	return indexesByLanguage(names.Val(), settings.Language), err
}

// Languages returns the keys of those in which there are published posts, the blog's own first.
func (s *Store) Languages(ctx context.Context) (keys []string, err error) {
	indexes, err := s.languageIndexes(ctx)
	for key := range indexes {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	if at := slices.Index(keys, blog.LanguageKey(s.LastSettings().Language)); at > 0 {
		keys = slices.Concat(keys[at:at+1], keys[:at], keys[at+1:])
	}
	return keys, err
}

// Translations returns the articles of a group whatever their status, the original first if it still exists.
func (s *Store) Translations(ctx context.Context, group int64) ([]blog.Article, error) {
	ids, err := s.groupIDs(ctx, group)
	if err != nil {
		return nil, err
	}
	return s.Articles(ctx, ids)
}

func (s *Store) groupIDs(ctx context.Context, group int64) ([]int64, error) {
	var reply *redis.StringSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		reply = pipe.ZRangeArgs(ctx, redis.ZRangeArgs{Key: translationsKey, Start: group, Stop: group, ByScore: true})
	})
	return append([]int64{group}, slices.Sorted(slices.Values(parseIDs(reply.Val())))...), err
}

// HasTranslations reports whether any article is another's translation.
func (s *Store) HasTranslations(ctx context.Context) (bool, error) {
	return s.exists(ctx, translationsKey)
}

// OncePerGroup leaves one article of each group in a list: that in the blog's language, or else the original.
func (s *Store) OncePerGroup(ctx context.Context, ids []int64) ([]int64, error) {
	return s.oncePerGroup(ctx, ids, "", false)
}

// oncePerGroup prefers a language, or without one the blog's.
func (s *Store) oncePerGroup(ctx context.Context, ids []int64, language string, takesFirstPlace bool) ([]int64, error) {
	if hasAny, err := s.HasTranslations(ctx); err != nil || !hasAny || len(ids) < 2 {
		return ids, err
	}
	indexes, err := s.languageIndexes(ctx)
	if err != nil {
		return nil, err
	}
	if language == "" {
		language = s.LastSettings().Language
	}
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = decimal(id)
	}
	var reply *redis.Cmd
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		reply = oncePerGroupScript.EvalSha(ctx, pipe, indexes[blog.LanguageKey(language)], takesFirstPlace, asJSON(texts))
	})
	if err != nil {
		return nil, err
	}
	return reply.Int64Slice()
}

// MarkCurrent records which words of its original a translation follows.
func (s *Store) MarkCurrent(ctx context.Context, id int64, basis string) error {
	return s.write(ctx, markCurrentScript, []string{articleKey(id), editsKey(id)}, basis).Err()
}

// PublicGroupOf returns those that are public of an article and then its other versions, each with only the fields
// that a link needs.
func (s *Store) PublicGroupOf(ctx context.Context, id int64) ([]blog.Article, error) {
	var reply *redis.Cmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { reply = readGroupScript.EvalSha(ctx, pipe, nil, id) })
	return decodePublicMentions(reply.Val()), err
}
