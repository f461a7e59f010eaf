package blog

import "time"

// BackupFile is an archive in the server's backup folder.
type BackupFile struct {
	Name            string
	Size            int64
	Made            time.Time
	IsManual        bool
	IsBeforeUpgrade bool
}

// BackupStatus is how the servers' backups have gone. Its times are zero until there has been one.
type BackupStatus struct {
	Tried     time.Time `json:"tried"`
	Failure   string    `json:"failure"` // of the last try; empty if that succeeded
	Succeeded time.Time `json:"succeeded"`
	LastDaily time.Time `json:"lastDaily"`
}

// Backups is all that the author is told about backups.
type Backups struct {
	BackupStatus
	Files  []BackupFile // newest first
	Folder string
	Kept   int // daily ones; 0 if they are off
}

// ErrBackupRunning refuses a second backup at the same time.
var ErrBackupRunning = Refusal("backup.running")
