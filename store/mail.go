package store

import (
	"context"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// docs/mail.md describes these keys.
const (
	commentEventsKey = "comment:msg"
	mailQueueKey     = "mail:queue"
	mailFailedKey    = "mail:failed"
	mailTotalsKey    = "mail:totals"
	resetLinksKey    = "password:resets"
)

func letterKey(id string) string { return "mail:letter:" + id }

// FailedLettersKept bounds the list of failures. The oldest go first.
const FailedLettersKept = 100

var (
	routeMailScript     = script("lib_limit", "lib_mail", "mail_route")
	leaseLetterScript   = script("mail_lease")
	settleLetterScript  = script("mail_settle")
	retryLetterScript   = script("lib_mail", "mail_retry")
	discardLetterScript = script("mail_discard")
)

// LetterKind says what a letter is about.
type LetterKind string

// The kinds of letter.
const (
	CommentLetter LetterKind = "comment"
	FloodLetter   LetterKind = "flood"
	ConfirmLetter LetterKind = "confirm"
	ReplyLetter   LetterKind = "reply"
	ResetLetter   LetterKind = "reset"
)

// Letter is a mail that is owed. It holds no address and no text: those are looked up when it is sent.
type Letter struct {
	ID        string
	Kind      LetterKind
	CommentID int64 // 0 for a reset
	Queued    time.Time
	Attempts  int
	Answer    string // to the last attempt that failed
}

func (f fields) milliseconds(name string) time.Time {
	if f[name] == "" {
		return time.Time{}
	}
	return time.UnixMilli(f.number(name)).UTC()
}

func decodeLetter(f fields) Letter {
	kind, number, _ := strings.Cut(f["id"], ":")
	letter := Letter{ID: f["id"], Kind: LetterKind(kind), Queued: f.milliseconds("queued"), Attempts: int(f.number("attempts")), Answer: f["answer"]}
	if letter.Kind != ResetLetter {
		letter.CommentID = parseID(number)
	}
	return letter
}

// MailCap allows Most letters in each Window.
type MailCap struct {
	Most   int
	Window time.Duration
}

// MarshalJSON gives a script the cap, with its window in milliseconds.
func (c MailCap) MarshalJSON() ([]byte, error) {
	return []byte(asJSON(fields{"Most": decimal(int64(c.Most)), "Window": decimal(c.Window.Milliseconds())})), nil
}

// MailCaps bound the mail that comments can cause.
type MailCaps struct {
	Author        MailCap // news of comments
	Replies       MailCap // news of replies, to one reader
	Source        MailCap // confirmations asked for from one network address
	Mailbox       MailCap // confirmations to one mailbox
	Confirmations MailCap // confirmations in all
}

// RouteCommentEvents turns each waiting event into its letters, exactly once. A reply's is due at replyDue.
func (s *Store) RouteCommentEvents(ctx context.Context, caps MailCaps, now, replyDue time.Time) error {
	settings, err := s.Settings(ctx)
	args := []any{now.UnixMilli(), settings.Secret, asJSON(caps), replyDue.UnixMilli()}
	for left := 1; err == nil && left > 0; {
		left, err = s.write(ctx, routeMailScript, []string{commentEventsKey}, args...).Int()
	}
	return err
}

// DropCommentEvents empties the list of events, for a blog that sends no mail.
func (s *Store) DropCommentEvents(ctx context.Context) error {
	return translate(s.client.Del(ctx, commentEventsKey).Err())
}

// LeaseLetter takes a letter that is due, which nobody else gets until the lease ends. Its ID is empty if none is due.
func (s *Store) LeaseLetter(ctx context.Context, now time.Time, lease time.Duration) (Letter, error) {
	reply, err := s.write(ctx, leaseLetterScript, []string{mailQueueKey}, now.UnixMilli(), now.Add(lease).UnixMilli()).Result()
	return decodeLetter(fieldsOf(reply)), err
}

// LetterOutcome is how a lease ended.
type LetterOutcome string

// The outcomes.
const (
	LetterSent      LetterOutcome = "sent"
	LetterNeedless  LetterOutcome = "needless"
	LetterPostponed LetterOutcome = "postponed"
	LetterFailed    LetterOutcome = "failed"
)

// SettleLetter ends a lease. For a postponed letter, at is when it is due again.
func (s *Store) SettleLetter(ctx context.Context, letter Letter, outcome LetterOutcome, at time.Time) error {
	keys := []string{mailQueueKey, mailFailedKey, letterKey(letter.ID), mailTotalsKey}
	return s.write(ctx, settleLetterScript, keys, letter.ID, letter.Attempts, string(outcome), at.UnixMilli(), letter.Answer, FailedLettersKept).Err()
}

// RetryLetter makes a failed or postponed letter due now.
func (s *Store) RetryLetter(ctx context.Context, id string, now time.Time) error {
	return s.write(ctx, retryLetterScript, []string{mailQueueKey, mailFailedKey, letterKey(id)}, id, now.UnixMilli()).Err()
}

// DiscardLetter forgets a failed letter.
func (s *Store) DiscardLetter(ctx context.Context, id string) error {
	return s.write(ctx, discardLetterScript, []string{mailFailedKey, letterKey(id)}, id).Err()
}

// MailStats is the state of the mail queue.
type MailStats struct {
	Events   int64 // comment events that have yet to become letters
	Waiting  int64
	Failed   int64
	Sent     int64
	LastSent time.Time
}

// MailQueueStats counts the mail, in one round trip.
func (s *Store) MailQueueStats(ctx context.Context) (MailStats, error) {
	var (
		events, waiting, failed *redis.IntCmd
		totals                  *redis.MapStringStringCmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		events, totals = pipe.LLen(ctx, commentEventsKey), pipe.HGetAll(ctx, mailTotalsKey)
		waiting, failed = pipe.ZCard(ctx, mailQueueKey), pipe.ZCard(ctx, mailFailedKey)
	})
	sent := fields(totals.Val())
	return MailStats{Events: events.Val(), Waiting: waiting.Val(), Failed: failed.Val(), Sent: sent.number("sent"), LastSent: sent.milliseconds("lastSent")}, err
}

// ListedLetter is a letter with when it is due, or when it failed.
type ListedLetter struct {
	Letter
	At time.Time
}

// WaitingLetters lists the head of the queue.
func (s *Store) WaitingLetters(ctx context.Context, most int) ([]ListedLetter, error) {
	return s.letters(ctx, redis.ZRangeArgs{Key: mailQueueKey, Start: 0, Stop: most - 1})
}

// FailedLetters lists the failures, newest first.
func (s *Store) FailedLetters(ctx context.Context) ([]ListedLetter, error) {
	return s.letters(ctx, redis.ZRangeArgs{Key: mailFailedKey, Start: 0, Stop: -1, Rev: true})
}

func (s *Store) letters(ctx context.Context, span redis.ZRangeArgs) ([]ListedLetter, error) {
	var index *redis.ZSliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { index = pipe.ZRangeArgsWithScores(ctx, span) }); err != nil {
		return nil, err
	}
	hashes := make([]*redis.MapStringStringCmd, len(index.Val()))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, entry := range index.Val() {
			hashes[i] = pipe.HGetAll(ctx, letterKey(entry.Member.(string)))
		}
	})
	var letters []ListedLetter
	for i, hash := range hashes {
		if letter := decodeLetter(hash.Val()); letter.ID != "" {
			letters = append(letters, ListedLetter{Letter: letter, At: time.UnixMilli(int64(index.Val()[i].Score)).UTC()})
		}
	}
	return letters, err
}
