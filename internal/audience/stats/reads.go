// Package stats counts what readers read, and where they came from.
package stats

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// ReadCounter gathers reads in memory and writes them in batches, since Redis syncs its file on every write.
type ReadCounter struct {
	store   *store.Store
	now     func() time.Time
	ownHost string

	counting sync.Mutex
	gathered store.ReadBatch

	flushing sync.Mutex
	// A batch whose fate is unknown is sent again under the same number, so it counts exactly once.
	unsent store.ReadBatch
}

// NewReadCounter returns a counter for the blog at base.
func NewReadCounter(s *store.Store, base blog.BaseURL, now func() time.Time) *ReadCounter {
	return &ReadCounter{store: s, now: now, ownHost: siteOf(base.Origin), gathered: batchAfter(store.ReadBatch{})}
}

func batchAfter(last store.ReadBatch) store.ReadBatch {
	return store.ReadBatch{
		Sender: cmp.Or(last.Sender, rand.Text()), No: last.No + 1,
		Articles: map[store.Tally[int64]]int64{}, Referrers: map[store.Tally[string]]int64{},
	}
}

// dayGrain divides the offset of every time zone, so no midnight falls within one.
const dayGrain = 15 * time.Minute

// Count records one read of an article, given the request's Referer header.
func (r *ReadCounter) Count(articleID int64, referer string) {
	at := r.now().UTC().Truncate(dayGrain)
	from := store.Tally[string]{At: at, Of: siteOf(referer)}

	r.counting.Lock()
	defer r.counting.Unlock()
	r.gathered.Articles[store.Tally[int64]{At: at, Of: articleID}]++
	if from.Of == "" || from.Of == r.ownHost {
		return
	}
	if r.gathered.Referrers[from] == 0 && len(r.gathered.Referrers) >= blog.MaxReferrers {
		from.Of = blog.OtherReferrers
	}
	r.gathered.Referrers[from]++
}

// domainName ends in a label that starts with a letter, which no IP address does.
var domainName = regexp.MustCompile(`^([a-z0-9_-]+\.)+[a-z][a-z0-9-]*$`)

const longestDomainName = 253

// siteOf is the domain name in an address, without "www.", or "" if there is none.
func siteOf(rawURL string) string {
	if rawURL == "" {
		return ""
	}
	parsed, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	host := strings.TrimPrefix(strings.ToLower(strings.TrimSuffix(parsed.Hostname(), ".")), "www.")
	if len(host) > longestDomainName || !domainName.MatchString(host) {
		return ""
	}
	return strings.Clone(host) // or the batch would hold on to the whole header
}

// Flush writes all that has been counted.
func (r *ReadCounter) Flush(ctx context.Context) error {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	if err := r.send(ctx); err != nil {
		return err
	}
	r.counting.Lock()
	r.unsent, r.gathered = r.gathered, batchAfter(r.gathered)
	r.counting.Unlock()
	return r.send(ctx)
}

func (r *ReadCounter) send(ctx context.Context) error {
	if len(r.unsent.Articles) > 0 {
		if err := r.store.AddReads(ctx, r.unsent); err != nil {
			return err
		}
	}
	r.unsent = store.ReadBatch{}
	return nil
}
