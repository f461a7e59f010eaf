package notify

import (
	"cmp"
	"context"
	"fmt"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/platform/mail"
	"example.com/redink/store"
)

// BackupsFail mails the author that backups are failing, and reports whether the mail is on its way.
func (s *Service) BackupsFail(ctx context.Context, status blog.BackupStatus) bool {
	if !s.IsOn() {
		return false
	}
	job := jobs.Job{Kind: store.MailJob, ID: fmt.Sprintf("%s:%d", store.BackupMail, status.Tried.Unix())}
	if s.Store.EnqueueJob(ctx, job, s.Now()) == nil {
		return true
	}
	// What stops the backups, such as a full disk, may stop the queue too.
	w, err := s.newWriter(ctx)
	if err == nil {
		_, err = s.SendNow(ctx, w.backupFailure(status))
	}
	return err == nil
}

func (w writer) backup(ctx context.Context) (mail.Message, error) {
	status, err := w.Store.BackupStatus(ctx)
	if err != nil || status.Failure == "" {
		return mail.Message{}, cmp.Or[error](err, errNeedless)
	}
	return w.backupFailure(status), nil
}

func (w writer) backupFailure(status blog.BackupStatus) mail.Message {
	last := w.T("backup.none")
	if !status.Succeeded.IsZero() {
		last = w.T("backup.last", "Time", status.Succeeded.In(w.settings.Zone).Format("2006-01-02 15:04 MST"))
	}
	return w.toAuthor(w.T("backup.mailSubject", "Blog", w.settings.Title),
		w.T("backup.mailLead", "Tries", status.Failures), quote(status.FailureIn(w.T)), last,
		w.link("backup.mailNext", "/admin/backup"))
}
