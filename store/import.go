package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var importCommentsScript = script("lib_id", "lib_comment", "lib_insert_comment", "import_comments")

// ImportRecord remembers what an import made of a post, so that the next one duplicates and overwrites nothing.
type ImportRecord struct {
	Key          string `json:"-"`
	ArticleID    int64  `json:"id,string"`
	Version      int64  `json:"version,string"` // of the article, as the import left it
	Digest       string `json:"digest"`         // of the post, as it was in the source
	MissingFiles int    `json:"missingFiles,string"`

	// A record from an early release has none of these.
	Writing  string            `json:"writing,omitempty"`  // a digest of the article's words, as the import left them
	Details  map[string]string `json:"details,omitempty"`  // one of each other thing that an import sets, by name
	Withheld bool              `json:"withheld,omitempty"` // the post was not public in the source

	Pushed *PushedFile `json:"pushed,omitempty"` // instead of the digests, if it came from a push
}

// ImportRecord returns the record of a post. It has no ArticleID if the post was never imported.
func (s *Store) ImportRecord(ctx context.Context, key string) (ImportRecord, error) {
	records, err := s.ImportRecords(ctx, []string{key})
	if err != nil || len(records) == 0 {
		return ImportRecord{Key: key}, err
	}
	return records[0], nil
}

// ImportRecords returns the records of those of the posts that have been imported.
func (s *Store) ImportRecords(ctx context.Context, keys []string) (records []ImportRecord, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	digests := make([]string, len(keys))
	for i, key := range keys {
		digests[i] = blog.Digest(key)
	}
	var stored *redis.SliceCmd
	err = s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.HMGet(ctx, importedPostsKey, digests...) })
	if err != nil {
		return nil, err
	}
	for i, value := range stored.Val() {
		if text, isFound := value.(string); isFound {
			record := ImportRecord{Key: keys[i]}
			if err := json.Unmarshal([]byte(text), &record); err != nil {
				return nil, err
			}
			records = append(records, record)
		}
	}
	return records, nil
}

// EachArticle visits every article, of any status.
func (s *Store) EachArticle(ctx context.Context, visit func(blog.Article)) error {
	ids, err := s.ArticleIDs(ctx)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, 500) {
		articles, err := s.Articles(ctx, batch)
		if err != nil {
			return err
		}
		for _, article := range articles {
			visit(article)
		}
	}
	return nil
}

// ImportedComment is a comment with the keys that it and its parent had in the source.
type ImportedComment struct {
	blog.Comment
	Key       string
	ParentKey string
}

// ImportComments adds those of an article's comments that it has never had, and returns how many.
// It sends no mail. A dry run only counts.
func (s *Store) ImportComments(
	ctx context.Context, articleID int64, comments []ImportedComment, now time.Time, dryRun bool,
) (int, error) {
	type packed struct {
		Key    string `json:"key"`
		Parent string `json:"parent"`
		Fields fields `json:"fields"`
	}
	list := make([]packed, len(comments))
	for i, c := range comments {
		list[i] = packed{Key: decimal(articleID) + ":" + c.Key, Parent: decimal(articleID) + ":" + c.ParentKey,
			Fields: commentFields(c.Comment)}
	}
	keys := []string{articleKey(articleID), importedCommentsKey}
	return s.writeReplicated(ctx, importCommentsScript, keys, asJSON(list), formatTime(now), formatFlag(dryRun)).Int()
}

// AddMissingRedirects adds redirects from old paths, and leaves alone any that exists.
func (s *Store) AddMissingRedirects(ctx context.Context, targets map[string]string) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		for from, to := range targets {
			pipe.HSetNX(ctx, redirectsKey, from, to)
		}
	})
}

// IsEmpty reports whether the blog has no article, page, upload or subscriber, in the trash or out of it.
func (s *Store) IsEmpty(ctx context.Context) (bool, error) {
	var found *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		found = pipe.Exists(ctx, allArticlesKey, pagesKey, allMediaKey, allSubscribersKey)
	})
	return err == nil && found.Val() == 0, err
}
