package backup

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/blob"
)

// A backup writes its claim and then looks for a pruner's mark. A pruner writes its mark and then reads the claims. So
// one always sees the other, even if they share no Redis. All ages are measured by the bucket's clock.
const (
	markPrefix = namePrefix + "pruning-"
	pruneLimit = 5 * time.Minute
	markLife   = 3 * pruneLimit
	// abandonedAfter is the age at which a claim without an archive no longer holds its files.
	abandonedAfter = 48 * time.Hour
)

var errPruning = errors.New(
	"another Redink is removing old backups from the bucket, or was cut off at that: try again in 15 minutes")

// listSince lists all but the media, and tells the time by an object that has just been written.
func (r *Remote) listSince(ctx context.Context, written string) ([]blob.Object, time.Time, error) {
	objects, err := r.list(ctx, namePrefix)
	if err != nil {
		return nil, time.Time{}, err
	}
	i := slices.IndexFunc(objects, func(o blob.Object) bool { return o.Name == written })
	if i < 0 {
		return nil, time.Time{}, fmt.Errorf("the bucket does not list %s, which has just been written", written)
	}
	return objects, objects[i].Modified, nil
}

func (r *Remote) checkNobodyPrunes(ctx context.Context, claimName string) error {
	objects, now, err := r.listSince(ctx, claimName)
	for _, object := range objects {
		if strings.HasPrefix(object.Name, markPrefix) && now.Sub(object.Modified) < markLife {
			return errPruning
		}
	}
	return err
}

func (r *Remote) readClaim(ctx context.Context, name string) (c claim, err error) {
	file, err := r.Objects.Open(ctx, name)
	if err == nil {
		err = errors.Join(json.NewDecoder(file).Decode(&c), file.Close())
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

// Backups lists the whole backups, newest first.
func (r *Remote) Backups(ctx context.Context) ([]blog.BackupFile, error) {
	objects, err := r.list(ctx, namePrefix)
	files := backupsAmong(objects)
	for i, file := range files {
		if strings.HasSuffix(file.Name, EncryptedSuffix) {
			files[i].Key = "unknown"
			if err != nil {
				continue // a bucket that has failed is not waited for again
			}
			if c, failure := r.readClaim(ctx, claimOf(file.Name)); failure == nil {
				files[i].Key = c.Key
			} else if errors.Is(failure, blob.ErrBucket) {
				err = failure
			}
		}
	}
	return files, err
}

// remove takes the archive first, so that no backup is ever listed that has lost its hold on its files.
func (r *Remote) remove(ctx context.Context, archive string) error {
	if err := r.Objects.Remove(ctx, archive); err != nil {
		return err
	}
	return r.Objects.Remove(ctx, claimOf(archive))
}

// prune removes the stored files that no backup needs, be it kept or still being made.
func (r *Remote) prune(ctx context.Context) (err error) {
	mark := markPrefix + rand.Text()
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		err = errors.Join(err, r.Objects.Remove(ctx, mark))
	}()
	ctx, cancel := context.WithTimeout(ctx, pruneLimit)
	defer cancel()
	if err := r.Objects.Put(ctx, mark, strings.NewReader("\n"), 1, "text/plain"); err != nil {
		return err
	}
	needed, err := r.readNeeds(ctx, mark)
	if err != nil {
		return err
	}
	stored, err := r.list(ctx, storedFolder)
	for i := 0; err == nil && i < len(stored); i++ {
		if parts := storedName.FindStringSubmatch(stored[i].Name); parts != nil && !needed[parts[1]] {
			err = r.Objects.Remove(ctx, stored[i].Name)
		}
	}
	return err
}

// readNeeds clears away what interrupted runs have left, and fails unless it knows the needs of every backup.
func (r *Remote) readNeeds(ctx context.Context, mark string) (map[string]bool, error) {
	objects, now, err := r.listSince(ctx, mark)
	if err != nil {
		return nil, err
	}
	claims, needed := map[string]bool{}, map[string]bool{}
	for _, file := range backupsAmong(objects) {
		claims[claimOf(file.Name)] = true
	}
	for _, object := range objects {
		isClaim, age := strings.HasSuffix(object.Name, claimSuffix), now.Sub(object.Modified)
		if isClaim && !claims[object.Name] && age > abandonedAfter ||
			strings.HasPrefix(object.Name, markPrefix) && age > markLife {
			if err := r.Objects.Remove(ctx, object.Name); err != nil {
				return nil, err
			}
		} else if isClaim {
			claims[object.Name] = true
		}
	}
	for name := range claims {
		c, err := r.readClaim(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, stem := range c.Needs {
			needed[stem] = true
		}
	}
	return needed, nil
}
