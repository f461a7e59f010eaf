package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// ImportJob is the kind of job that reviews or imports an uploaded file. A script spells it too.
const ImportJob = "import"

var (
	readImportUploadScript = readScript("read_import_upload")
	// An import that fills Redis must still be able to say so.
	saveImportUploadScript = evenIfFull(script("lib_job", "save_import_upload"))
)

// ImportState is how far the uploaded import has come.
type ImportState string

// The states.
const (
	ImportRunning   ImportState = "running"
	ImportUndecided ImportState = "undecided" // it has been reviewed, and waits for the author
	ImportEnded     ImportState = "ended"
)

// ImportUpload is the blog's one uploaded import. Its zero value means that there is none.
type ImportUpload struct {
	ID    string
	State ImportState
	File  string
	// Details is the importer's own JSON: options, report and failure.
	Details string

	// The rest is only read.
	Done, Total            int
	IsQueued, HasJobFailed bool
}

// ImportUpload returns the import that is running or waits for a decision, or else the last.
func (s *Store) ImportUpload(ctx context.Context) (ImportUpload, error) {
	var reply *redis.Cmd
	keys := []string{importUploadKey, dueJobsKey(ImportJob), failedJobsKey(ImportJob)}
	err := s.read(ctx, func(pipe redis.Pipeliner) { reply = readImportUploadScript.EvalSha(ctx, pipe, keys) })
	f := fieldsOf(reply.Val())
	return ImportUpload{
		ID: f["id"], State: ImportState(f["state"]), File: f["file"], Details: f["details"],
		Done: int(f.number("done")), Total: int(f.number("total")),
		IsQueued: f.flag("queued"), HasJobFailed: f.flag("failed"),
	}, err
}

// SaveImportUpload replaces from with to, and reports whether from was still there. The zero value stands for any
// that has no job in the queue. The job itself passes its lease, and is removed.
func (s *Store) SaveImportUpload(
	ctx context.Context, from, to ImportUpload, lease string, now time.Time,
) (bool, error) {
	return s.write(ctx, saveImportUploadScript, []string{importUploadKey}, from.ID, string(from.State), lease,
		to.ID, string(to.State), to.File, to.Details, now.UnixMilli()).Bool()
}

// SaveImportProgress records how many items are done.
func (s *Store) SaveImportProgress(ctx context.Context, done, total int) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.HSet(ctx, importUploadKey, "done", done, "total", total) })
}
