package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// ErrHasContent refuses a restore.
var ErrHasContent = errors.New(
	"this blog already has articles, comments, media or subscribers: restore into an empty --data folder or Redis")

// ErrRestoreUnfinished refuses the use of a blog that is only partly restored.
var ErrRestoreUnfinished = errors.New("a restore into this blog has not finished, so part of it is missing: " +
	"unless the restore is still running, run redink restore again with the backup")

const (
	restoreBatchBytes = 1 << 20
	// rebuildRounds allows for counters, which follow from indexes, and for a server's jobs changing things meanwhile.
	rebuildRounds = 5
)

var (
	beginRestoreScript = script("backup_begin_restore")
	endRestoreScript   = script("lib_mailing", "backup_end_restore")
)

// IsValid reports whether Redis can store the record.
func (r Record) IsValid() bool {
	switch count := len(r.Values); r.Type {
	case "string", "dump":
		return count == 1
	case "list", "set":
		return count > 0
	case "hash":
		return count > 0 && count%2 == 0
	case "zset":
		for _, score := range r.Pairs() {
			if number, err := strconv.ParseFloat(score, 64); err != nil || math.IsNaN(number) {
				return false
			}
		}
		return count > 0 && count%2 == 0
	}
	return false
}

// Restore fills a blog that has no content with the records, replacing its account and settings.
// It calls complete between loading them and rebuilding the indexes, for the files and any upgrade.
// Until its last step the blog has no author, and Restore may be run again.
func (s *Store) Restore(ctx context.Context, records RecordSource, complete func() error) error {
	if err := s.beginRestore(ctx); err != nil {
		return err
	}
	authorID, err := s.load(ctx, records)
	if err != nil {
		return err
	}
	if err := complete(); err != nil {
		return err
	}
	if err := s.rebuild(ctx); err != nil {
		return err
	}
	if err := s.announceArticles(ctx); err != nil {
		return err
	}
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		if authorID != "" {
			pipe.HSet(ctx, settingsKey, "authorId", authorID)
		}
		endRestoreScript.Eval(ctx, pipe, []string{restoringKey})
	})
}

// CheckRestored fails with ErrRestoreUnfinished from the start of a restore until one has ended.
func (s *Store) CheckRestored(ctx context.Context) error {
	settings, err := s.ReloadSettings(ctx)
	if err == nil && settings.IsHalfRestored {
		return ErrRestoreUnfinished
	}
	return err
}

// checkUsersAreOurs refuses to replace a key such as user:7 that Redink has not made. It is the one name of ours
// that other programs often use, and which does not count as content.
func (s *Store) checkUsersAreOurs(ctx context.Context, keys []string) error {
	var last *redis.StringCmd
	var begun *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		last, begun = pipe.Get(ctx, userSequenceKey), pipe.Exists(ctx, restoringKey)
	})
	if err != nil || begun.Val() == 1 {
		return err
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return userHashes.idIn(key) > parseID(last.Val()) }); i >= 0 {
		return fmt.Errorf("the key %s is another program's, but Redink uses such names too: "+
			"restore into a database of its own, as in redis://HOST:6379/1", keys[i])
	}
	return nil
}

func (s *Store) beginRestore(ctx context.Context) error {
	var content []string
	old, err := s.keysWhere(ctx, func(key string) bool {
		f := familyOf(key)
		isContent := f.isArticlePart || f == commentHashes || f == mediaHashes || f == subscriberHashes
		if isContent && len(content) < recordBatch {
			content = append(content, key)
		}
		return f.backup != foreign && f.backup != local
	})
	if err != nil {
		return err
	}
	if err := s.checkUsersAreOurs(ctx, old); err != nil {
		return err
	}
	keys := append([]string{restoringKey, settingsKey, allArticlesKey, allMediaKey}, content...)
	if begun, err := s.write(ctx, beginRestoreScript, keys).Bool(); err != nil {
		return err
	} else if !begun {
		return ErrHasContent
	}
	if old, err = s.withoutForeignSessions(ctx, old); err != nil {
		return err
	}
	return s.inBatches(ctx, old, func(pipe redis.Pipeliner, key string) { pipe.Del(ctx, key) })
}

// withoutForeignSessions goes by the value, since another program's session id may look just like our digests.
func (s *Store) withoutForeignSessions(ctx context.Context, keys []string) (ours []string, err error) {
	var sessions []string
	for _, key := range keys {
		if sessionValues.has(key) {
			sessions = append(sessions, key)
		} else {
			ours = append(ours, key)
		}
	}
	for batch := range slices.Chunk(sessions, scanBatch) {
		var stored *redis.SliceCmd
		if err := s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.MGet(ctx, batch...) }); err != nil {
			return nil, err
		}
		for i, value := range stored.Val() {
			var values map[string]string
			if text, _ := value.(string); json.Unmarshal([]byte(text), &values) == nil && values[SessionRenewed] != "" {
				ours = append(ours, batch[i])
			}
		}
	}
	return ours, nil
}

func (s *Store) inBatches(ctx context.Context, items []string, queue func(redis.Pipeliner, string)) error {
	for batch := range slices.Chunk(items, scanBatch) {
		err := s.transact(ctx, func(pipe redis.Pipeliner) {
			for _, item := range batch {
				queue(pipe, item)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// load writes the records, less the author's id in the settings, which it returns. One batch is read while Redis
// writes the one before.
func (s *Store) load(ctx context.Context, records RecordSource) (authorID string, err error) {
	batches := make(chan []Record)
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() (err error) {
		defer close(batches)
		authorID, err = s.gather(ctx, records, batches)
		return err
	})
	work.Go(func() error {
		for batch := range batches {
			err := s.transact(ctx, func(pipe redis.Pipeliner) {
				for _, record := range batch {
					queueRecord(ctx, pipe, record)
				}
				pipe.HDel(ctx, settingsKey, "authorId")
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	err = work.Wait()
	return authorID, err
}

// gather sends on, in batches, those of the records that a restore writes.
func (s *Store) gather(ctx context.Context, records RecordSource, to chan<- []Record) (authorID string, err error) {
	var batch []Record
	size := 0
	flush := func() error {
		select {
		case to <- batch:
			batch, size = nil, 0
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	err = records(func(record Record) error {
		switch policy := familyOf(record.Key).backup; {
		case record.Key == settingsKey:
			authorID = record.Pairs()["authorId"]
		case policy == foreign:
			// Earlier releases backed up every key, so it may be that of another program that shares this Redis.
			if found, err := s.client.Exists(ctx, record.Key).Result(); err != nil || found == 1 {
				return translate(err)
			}
		case policy != backedUp:
			return nil
		}
		batch = append(batch, record)
		for _, value := range record.Values {
			size += len(value)
		}
		if size < restoreBatchBytes && len(batch) < scanBatch/2 {
			return nil
		}
		return flush()
	})
	if err != nil {
		return "", err
	}
	return authorID, flush()
}

var writeCommands = map[string]string{
	"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD", "dump": "RESTORE",
}

func queueRecord(ctx context.Context, pipe redis.Pipeliner, r Record) {
	command := append(make([]any, 0, len(r.Values)+3), writeCommands[r.Type], r.Key)
	if r.Type == "dump" {
		command = append(command, 0)
	}
	for i, value := range r.Values {
		if r.Type == "zset" {
			value = r.Values[i^1] // ZADD takes the score first
		}
		command = append(command, value)
	}
	if r.Type != "string" { // SET replaces whatever is there
		pipe.Del(ctx, r.Key)
	}
	pipe.Do(ctx, command...)
	if !r.Expires.IsZero() {
		pipe.ExpireAt(ctx, r.Key, r.Expires)
	}
}

// rebuild makes the indexes and counters by the rules that Check holds them to.
func (s *Store) rebuild(ctx context.Context) error {
	for range rebuildRounds {
		faults, err := s.findFaults(ctx)
		if err != nil {
			return err
		}
		if faults = slices.DeleteFunc(faults, func(f Fault) bool { return f.repair == nil }); len(faults) == 0 {
			break
		}
		if err := s.Repair(ctx, faults); err != nil {
			return err
		}
	}
	// A file that was uploaded during the backup may be listed without being described.
	names, err := s.AllMediaNames(ctx)
	if err != nil {
		return err
	}
	files, err := s.MediaFiles(ctx, names)
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return files[name].Name != "" })
	return s.inBatches(ctx, names, func(pipe redis.Pipeliner, name string) { pipe.ZRem(ctx, allMediaKey, name) })
}

// announceArticles has running servers index every article.
func (s *Store) announceArticles(ctx context.Context) error {
	keys, err := s.keysWhere(ctx, articleHashes.has)
	if err != nil {
		return err
	}
	return s.inBatches(ctx, keys, func(pipe redis.Pipeliner, key string) {
		pipe.LPush(ctx, queueKey, articleHashes.idIn(key))
	})
}
