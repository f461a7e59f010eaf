package redisd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
)

const (
	serveLockName   = "serve.lock"
	usersLockName   = "users.lock"
	runningLockName = "running.lock"

	shared    = syscall.LOCK_SH
	exclusive = syscall.LOCK_EX
)

var errHeld = errors.New("the lock is held")

// fileLock is an flock(2) lock. It keeps the file within reach so that a child can inherit it.
type fileLock struct{ file *os.File }

// tryLock returns errHeld when someone else has the lock.
func tryLock(path string, mode int) (*fileLock, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), mode|syscall.LOCK_NB); err != nil {
		_ = file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errHeld
		}
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return &fileLock{file}, nil
}

func waitLock(ctx context.Context, path string, mode int) (*fileLock, error) {
	for {
		lock, err := tryLock(path, mode)
		if !errors.Is(err, errHeld) {
			return lock, err
		}
		if err := pause(ctx, pollInterval); err != nil {
			return nil, err
		}
	}
}

// release unlocks before closing, because a child between fork and exec holds a copy of the file.
func (l *fileLock) release() {
	if l != nil {
		_ = syscall.Flock(int(l.file.Fd()), syscall.LOCK_UN)
		_ = l.file.Close()
	}
}
