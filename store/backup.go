package store

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// recordBatch keeps each of a backup's reads to a few milliseconds.
const recordBatch = 200

// BackupMail tells the author that backups are failing.
const BackupMail MailTopic = "backup"

var (
	backupReadScript = readScript("backup_read")
	backupLockScript = script("backup_lock")
)

// Record is a whole key.
type Record struct {
	Key  string
	Type string // string, hash, list, set or zset; or dump, Redis's own encoding of any other
	// Values are a string, the members of a list or set, or pairs: of field and value, or of member and score.
	Values  []string
	Expires time.Time // zero for never
}

// Dump receives a blog's keys. Its parts are called in the order in which they are listed.
type Dump interface {
	// Imports gets the records of what was imported.
	Imports(RecordSource) error
	// Article gets all the parts of one article, as of one moment.
	Article(id int64, slug string, parts []Record) error
	Comments(RecordSource) error
	// Site gets the rest of the blog's keys.
	Site(RecordSource) error
}

// RecordSource passes records to a function, one at a time.
type RecordSource func(each func(Record) error) error

// Dumped is what a dump has found out.
type Dumped struct {
	// Media names the uploads that the dump describes.
	Media []string
	// Copies names the smaller and WebP copies that it describes them as having.
	Copies []string
	// NoInstant says why the dump is not of one instant, if it is not.
	NoInstant error
}

// keyReader is Redis, or a copy of it.
type keyReader interface {
	keysWhere(ctx context.Context, wanted func(key string) bool) ([]string, error)
	eachRecord(ctx context.Context, keys []string, each func(Record) error) error
}

// Dump reads all that a backup holds as of one instant, while the blog is in use. Where that cannot be done, it still
// reads a blog that is consistent, and says so.
func (s *Store) Dump(ctx context.Context, to Dump, scratch Scratch) (dumped Dumped, err error) {
	if err := s.CheckRestored(ctx); err != nil {
		return dumped, err
	}
	copied := &spool{file: scratch, slots: map[string]slot{}}
	var from keyReader = copied
	if err := s.copyInstant(ctx, copied); errors.Is(err, errNoInstant) {
		from, dumped.NoInstant = s, err
	} else if err != nil {
		return dumped, err
	}
	if err := dumpInOrder(ctx, from, to, &dumped); err != nil {
		return dumped, err
	}
	return dumped, s.CheckRestored(ctx)
}

// dumpInOrder keeps even a changing blog consistent: whatever a key refers to is listed after that key was, and so is
// not missed.
func dumpInOrder(ctx context.Context, from keyReader, to Dump, dumped *Dumped) error {
	source := func(keys []string) RecordSource {
		return func(each func(Record) error) error { return from.eachRecord(ctx, keys, each) }
	}
	importRecords := []string{importedPostsKey, importedCommentsKey}
	if err := to.Imports(source(importRecords)); err != nil {
		return err
	}
	comments, err := from.keysWhere(ctx, commentHashes.has)
	if err != nil {
		return err
	}
	if err := dumpArticles(ctx, from, to); err != nil {
		return err
	}
	// Read after the articles, the comments of one that was purged meanwhile are gone too.
	if err := to.Comments(source(comments)); err != nil {
		return err
	}
	rest, err := from.keysWhere(ctx, func(key string) bool {
		f := familyOf(key)
		return f.backup == backedUp && !f.isArticlePart && f != commentHashes && !slices.Contains(importRecords, key)
	})
	if err != nil {
		return err
	}
	return to.Site(func(each func(Record) error) error {
		return from.eachRecord(ctx, rest, func(record Record) error {
			if mediaHashes.has(record.Key) {
				dumped.Media = append(dumped.Media, record.Key[len(mediaHashes.prefix):])
				dumped.Copies = append(dumped.Copies, decodeMedia(record.Pairs()).CopyNames()...)
			}
			return each(record)
		})
	})
}

func dumpArticles(ctx context.Context, from keyReader, to Dump) error {
	// Any part counts, so that a body that has lost its hash is kept too.
	ids := map[int64]bool{}
	_, err := from.keysWhere(ctx, func(key string) bool {
		if f := familyOf(key); f.isArticlePart {
			ids[f.idIn(key)] = true
		}
		return false
	})
	if err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		var keys []string
		for _, f := range families {
			if f.isArticlePart {
				keys = append(keys, f.ofID(id))
			}
		}
		var parts []Record
		err := from.eachRecord(ctx, keys, func(part Record) error {
			parts = append(parts, part)
			return nil
		})
		if err == nil && len(parts) > 0 {
			err = to.Article(id, parts[0].Pairs()["slug"], parts)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Pairs returns a hash's fields or a sorted set's scores.
func (r Record) Pairs() map[string]string {
	pairs := make(map[string]string, len(r.Values)/2)
	for i := 0; i+1 < len(r.Values); i += 2 {
		pairs[r.Values[i]] = r.Values[i+1]
	}
	return pairs
}

// eachKey may see a key twice.
func (s *Store) eachKey(ctx context.Context, see func(key string)) error {
	scan := s.client.Scan(ctx, 0, "", scanBatch).Iterator()
	for key := range scan.Vals(ctx) {
		see(key)
	}
	return translate(scan.Err())
}

func (s *Store) keysWhere(ctx context.Context, wanted func(key string) bool) ([]string, error) {
	var keys []string
	err := s.eachKey(ctx, func(key string) {
		if wanted(key) {
			keys = append(keys, key)
		}
	})
	slices.Sort(keys)
	return slices.Compact(keys), err
}

// eachRecord reads up to recordBatch keys as of one moment.
func (s *Store) eachRecord(ctx context.Context, keys []string, each func(Record) error) error {
	for batch := range slices.Chunk(keys, recordBatch) {
		records, _, err := s.readRecords(ctx, batch, 0)
		if err != nil {
			return err
		}
		for _, record := range records {
			if err := each(record); err != nil {
				return err
			}
		}
	}
	return nil
}

// readRecords reads keys in one step until it has a budget of bytes, if one is given. It returns those that exist, and
// how many it got through.
func (s *Store) readRecords(ctx context.Context, keys []string, budget int) ([]Record, int, error) {
	var reply *redis.Cmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { reply = backupReadScript.EvalSha(ctx, pipe, keys, budget) })
	if err != nil {
		return nil, 0, err
	}
	result, err := reply.Slice()
	if err != nil {
		return nil, 0, err
	}
	rows := result[1].([]any)
	records := make([]Record, len(rows))
	for i, row := range rows {
		parts := row.([]any)
		records[i] = Record{Key: parts[0].(string), Type: parts[1].(string)}
		if life := parts[2].(int64); life >= 0 {
			// Redis expires keys by the real time, whatever the blog's clock says.
			records[i].Expires = time.Now().Add(time.Duration(life) * time.Millisecond).UTC().Round(time.Second)
		}
		for _, value := range parts[3].([]any) {
			records[i].Values = append(records[i].Values, value.(string))
		}
	}
	return records, int(result[0].(int64)), nil
}

// HasAllMedia reports whether none of the uploads has been deleted.
func (s *Store) HasAllMedia(ctx context.Context, names []string) (bool, error) {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = mediaKey(name)
	}
	var found *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { found = pipe.Exists(ctx, keys...) })
	return int(found.Val()) == len(names), err
}

// HoldBackupLock takes or renews the one right, among all instances, to make a backup. A life of 0 releases it.
func (s *Store) HoldBackupLock(ctx context.Context, holder string, life time.Duration) error {
	held, err := s.write(ctx, backupLockScript, []string{backupLockKey}, holder, life.Milliseconds()).Bool()
	if err == nil && !held {
		return blog.ErrBackupRunning
	}
	return err
}

// BackupStatus tells how the backups of all instances have gone.
func (s *Store) BackupStatus(ctx context.Context) (status blog.BackupStatus, err error) {
	var stored *redis.StringCmd
	err = s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.Get(ctx, backupStatusKey) })
	_ = json.Unmarshal([]byte(stored.Val()), &status) // without one, a backup is due
	return status, err
}

// SaveBackupStatus records the outcome of a backup.
func (s *Store) SaveBackupStatus(ctx context.Context, status blog.BackupStatus) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.Set(ctx, backupStatusKey, asJSON(status), 0) })
}
