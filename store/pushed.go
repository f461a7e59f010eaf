package store

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// PushedFile is the file from which an article was last pushed. It is a part of an ImportRecord.
type PushedFile struct {
	GUID   string `json:"guid"` // of the article, which may have been deleted since
	Folder string `json:"folder"`
	File   string `json:"file"`
	State  string `json:"state"` // of the article, as the push left it
	Note   string `json:"note"`  // the pushing program's own
}

// AllImportRecords returns every record, with the digest of its key in the place of that.
func (s *Store) AllImportRecords(ctx context.Context) (records []ImportRecord, err error) {
	seen := map[string]bool{} // a scan may return a field twice
	for cursor, isFirst := uint64(0), true; isFirst || cursor != 0; isFirst = false {
		var page *redis.ScanCmd
		err := s.read(ctx, func(pipe redis.Pipeliner) { page = pipe.HScan(ctx, importedPostsKey, cursor, "", scanBatch) })
		if err != nil {
			return nil, err
		}
		var pairs []string
		for pairs, cursor = page.Val(); len(pairs) > 1; pairs = pairs[2:] {
			record := ImportRecord{Key: pairs[0]}
			if err := json.Unmarshal([]byte(pairs[1]), &record); err != nil {
				return nil, err
			}
			if !seen[record.Key] {
				seen[record.Key], records = true, append(records, record)
			}
		}
	}
	return records, nil
}

// SaveImportRecord stores a record whose article has not changed.
func (s *Store) SaveImportRecord(ctx context.Context, record ImportRecord) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		pipe.HSet(ctx, importedPostsKey, blog.Digest(record.Key), asJSON(record))
	})
}
