package admin

import (
	"crypto/rand"
	"sync"
	"time"

	"example.com/redink/handlers/uploads"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/internal/transfer/importer"
	view "example.com/redink/views/admin"
)

// reviewLife is how long an upload waits for the author's decision.
const reviewLife = time.Hour

var (
	errImportBusy = blog.Refusal("import.busy")
	errNotWaiting = blog.Refusal("import.notWaiting")
)

// importJob is this instance's one import: that which is running or waits for a decision, or else the last.
type importJob struct {
	mutex  sync.Mutex
	status importStatus
}

type importStatus struct {
	view.ImportProgress
	report  *importer.Report
	failure error
	waiting *waitingUpload
}

// waitingUpload has been checked, and has changed nothing yet.
type waitingUpload struct {
	uploads.Upload
	id     string           // ties a decision to the review that the author saw
	backup *backup.Manifest // if it is one
}

func (j *importJob) update(change func(*importStatus)) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	change(&j.status)
}

func (j *importJob) read() (status importStatus) {
	j.update(func(s *importStatus) { status = *s })
	return status
}

// claim makes way for a new upload, which takes the place of one that waits.
func (j *importJob) claim() (err error) {
	j.update(func(s *importStatus) {
		if s.IsRunning {
			err = errImportBusy
			return
		}
		if s.waiting != nil {
			s.waiting.Discard()
		}
		*s = importStatus{ImportProgress: view.ImportProgress{IsRunning: true, IsReview: true}}
	})
	return err
}

// take hands the waiting upload over, once. The job is then running.
func (j *importJob) take(id string) (upload uploads.Upload, err error) {
	j.update(func(s *importStatus) {
		if s.waiting == nil || s.waiting.id != id {
			err = errNotWaiting
			return
		}
		upload = s.waiting.Upload
		*s = importStatus{ImportProgress: view.ImportProgress{IsRunning: true, File: s.File}}
	})
	return upload, err
}

func (j *importJob) end(report *importer.Report, failure error) {
	j.update(func(s *importStatus) { s.IsRunning, s.report, s.failure = false, report, failure })
}

// hold ends a review, and keeps its file for the decision.
func (j *importJob) hold(report *importer.Report, waiting waitingUpload) {
	waiting.id = rand.Text()
	j.update(func(s *importStatus) { s.IsRunning, s.report, s.waiting = false, report, &waiting })
	time.AfterFunc(reviewLife, func() { j.drop(waiting.id, errNotWaiting) })
}

// drop discards the upload, if it still waits.
func (j *importJob) drop(id string, why error) {
	if upload, err := j.take(id); err == nil {
		upload.Discard()
		j.end(nil, why)
	}
}
