package blog

import "time"

// BackupFile is an archive in the server's backup folder, or in its bucket.
type BackupFile struct {
	Name            string    `json:"name"`
	Size            int64     `json:"size"`
	Made            time.Time `json:"made"`
	IsManual        bool      `json:"isManual,omitempty"`
	IsBeforeUpgrade bool      `json:"-"`
	Key             string    `json:"key,omitempty"` // tells apart the keys that backups are encrypted to
}

// BackupStatus is how the servers' backups have gone. Its times are zero until there has been one.
type BackupStatus struct {
	Tried        time.Time `json:"tried"`
	Failure      string    `json:"failure"`            // of the last try; empty if that succeeded
	Failures     int       `json:"failures,omitempty"` // in a row
	IsAuthorTold bool      `json:"isAuthorTold,omitempty"`
	Succeeded    time.Time `json:"succeeded"`
	LastDaily    time.Time `json:"lastDaily"`

	// BucketFault is Failure again, if that was a bucket's.
	BucketFault BucketFault `json:"bucketFault,omitzero"`

	// These are about the last good one.
	MissingMedia int  `json:"missingMedia,omitempty"`
	IsNoInstant  bool `json:"isNoInstant,omitempty"`

	// These are about the last that went to a bucket. Sent is what that held afterwards.
	LastSent time.Time    `json:"lastSent,omitzero"`
	SentTo   string       `json:"sentTo,omitempty"`
	Sent     []BackupFile `json:"sent,omitempty"`
}

// FailureIn words the failure with a catalogue's T, as far as it is one that the catalogue knows.
func (s BackupStatus) FailureIn(translate func(key string, args ...any) string) string {
	if s.BucketFault.Message == "" {
		return s.Failure
	}
	return s.BucketFault.In(translate)
}

// IsOffSite reports whether the last good backup went to a bucket.
func (s BackupStatus) IsOffSite() bool { return !s.LastSent.IsZero() && s.LastSent.Equal(s.Succeeded) }

// Backups is all that the author is told about backups.
type Backups struct {
	BackupStatus
	Files  []BackupFile // newest first
	Folder string
	Kept   int    // daily ones; 0 if they are off
	Bucket string // where they go in place of the folder
	Key    string // as in BackupFile; empty if they are not encrypted

	// These are known only once the bucket has been asked.
	Vanished int         // how many of Sent it no longer holds, which are then left out
	Away     BucketFault // why it could not tell
}

// ErrBackupRunning refuses a second backup at the same time.
var ErrBackupRunning = Refusal("backup.running")
