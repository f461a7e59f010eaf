package store

import (
	"context"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/jobs"
)

// The kinds of job that mail takes. Scripts spell them too.
const (
	CommentMailJob = "comment_mail" // decides what mail a comment's event causes
	MailJob        = "mail"         // sends one
)

var (
	routeMailScript  = script("lib_limit", "lib_job", "lib_replies", "mail_route")
	recordMailScript = evenIfFull(script("lib_job", "mail_record"))
)

// MailTopic says what a mail is about.
type MailTopic string

// The topics.
const (
	CommentMail MailTopic = "comment"
	FloodMail   MailTopic = "flood"
	ConfirmMail MailTopic = "confirm"
	ReplyMail   MailTopic = "reply"
	ResetMail   MailTopic = "reset"
	// ChallengeMail has an address's key in place of a number.
	ChallengeMail MailTopic = "challenge"
)

// ParseMailID reads the id of a MailJob, such as reply:12. For all but a reset the number is a comment's id.
// The job holds no more: the recipient and the text are looked up when it is sent.
func ParseMailID(id string) (MailTopic, int64) {
	topic, number, _ := strings.Cut(id, ":")
	return MailTopic(topic), parseID(number)
}

// MailCap allows Most mails in each Window.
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

// RouteMail replaces a CommentMailJob with the mail that its event causes. A reply's is due at replyDue.
func (s *Store) RouteMail(
	ctx context.Context, job jobs.Job, event blog.Event, caps MailCaps, now, replyDue time.Time,
) error {
	settings, err := s.Settings(ctx)
	if err != nil {
		return err
	}
	return s.write(ctx, routeMailScript, nil, job.ID, job.Lease, string(event.Type), event.SubjectID,
		now.UnixMilli(), settings.Secret, asJSON(caps), replyDue.UnixMilli()).Err()
}

// MailOutcome is what became of a mail in the end.
type MailOutcome string

// The outcomes.
const (
	MailSent     MailOutcome = "sent"
	MailNeedless MailOutcome = "needless"
	MailFailed   MailOutcome = "failed"
)

// RecordMail notes the outcome of a MailJob, and in the same step removes the job unless it failed.
func (s *Store) RecordMail(ctx context.Context, job jobs.Job, outcome MailOutcome, now time.Time) error {
	keys := []string{mailTotalsKey}
	return s.write(ctx, recordMailScript, keys, job.ID, job.Lease, string(outcome), now.UnixMilli()).Err()
}

// MailStats is the state of the mail queue.
type MailStats struct {
	Waiting  int64
	Failed   int64
	Sent     int64
	LastSent time.Time
}

// MailQueueStats counts the mail, in one round trip.
func (s *Store) MailQueueStats(ctx context.Context) (MailStats, error) {
	var (
		waiting, failed *redis.IntCmd
		totals          *redis.MapStringStringCmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		totals = pipe.HGetAll(ctx, mailTotalsKey)
		waiting, failed = pipe.ZCard(ctx, dueJobsKey(MailJob)), pipe.ZCard(ctx, failedJobsKey(MailJob))
	})
	sent := fields(totals.Val())
	return MailStats{
		Waiting: waiting.Val(), Failed: failed.Val(), Sent: sent.number("sent"), LastSent: sent.milliseconds("lastSent"),
	}, err
}
