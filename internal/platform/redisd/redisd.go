// Package redisd runs the private redis-server that keeps a blog's data in its data folder.
//
// Processes that share a folder agree through three file locks, which the
// kernel frees however their holder ends:
//
//   - serve.lock is held by the one process that called [Own].
//   - users.lock is shared by all who use Redis. The last to leave stops it,
//     holding the lock exclusively so that a newcomer waits.
//   - running.lock is inherited by redis-server, so it is held for exactly as
//     long as Redis lives, even before it listens.
package redisd

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// ErrLocked means that another process already owns the data folder.
var ErrLocked = errors.New("another Redink is already serving this data folder")

const (
	pollInterval  = 3 * time.Millisecond
	watchInterval = 200 * time.Millisecond
	maxRetryDelay = 10 * time.Second
)

// Server is one process's hold on the private Redis.
type Server struct {
	dir    string
	log    *slog.Logger
	socket *socket

	serveLock *fileLock // nil when borrowed
	usersLock *fileLock

	stopWatching context.CancelFunc // nil when borrowed
	watcher      sync.WaitGroup

	closeOnce sync.Once
	closeErr  error
}

// Own is for the serve command. It locks dataDir against a second owner,
// starts Redis or adopts a running one, waits until the data is loaded, and
// restarts Redis whenever it dies. ctx bounds only the wait, so that Redis
// outlasts a graceful shutdown.
func Own(ctx context.Context, dataDir string, log *slog.Logger) (*Server, error) {
	s, err := newServer(dataDir, log)
	if err != nil {
		return nil, err
	}
	s.serveLock, err = tryLock(s.path(serveLockName), exclusive)
	if errors.Is(err, errHeld) {
		return nil, fmt.Errorf("%w (%s): stop it, or choose another folder with --data", ErrLocked, filepath.Dir(s.dir))
	}
	if err != nil {
		return nil, err
	}
	if err := s.join(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	ctx, s.stopWatching = context.WithCancel(context.WithoutCancel(ctx))
	s.watcher.Go(func() { s.watch(ctx) })
	s.watcher.Go(func() { s.compactInLulls(ctx) })
	return s, nil
}

// Borrow is for the other commands. It uses the folder's Redis when that is
// live, and otherwise starts it. ctx bounds only the wait.
func Borrow(ctx context.Context, dataDir string, log *slog.Logger) (*Server, error) {
	s, err := newServer(dataDir, log)
	if err != nil {
		return nil, err
	}
	if err := s.join(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// URL is the unix:// address of Redis, valid until Close.
func (s *Server) URL() string {
	return (&url.URL{Scheme: "unix", Path: s.socket.path}).String()
}

// Close stops Redis and waits for it to exit, unless another process still
// uses it: then that one stops it. Close may be called more than once.
func (s *Server) Close() error {
	s.closeOnce.Do(func() {
		if s.stopWatching != nil {
			s.stopWatching()
			s.watcher.Wait()
		}
		s.closeErr = s.leave()
		s.socket.close()
		s.serveLock.release()
	})
	return s.closeErr
}

func newServer(dataDir string, log *slog.Logger) (*Server, error) {
	dir, err := filepath.Abs(filepath.Join(dataDir, "redis"))
	if err != nil {
		return nil, fmt.Errorf("find the data folder: %w", err)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	// Redis has no password, and a folder copied from a backup may have any mode.
	if err := os.Chmod(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder private: %w", err)
	}
	return &Server{dir: dir, log: log}, nil
}

func (s *Server) path(name string) string { return filepath.Join(s.dir, name) }

func (s *Server) join(ctx context.Context) (err error) {
	if s.socket, err = openSocket(s.dir); err != nil {
		return err
	}
	if s.usersLock, err = waitLock(ctx, s.path(usersLockName), shared); err != nil {
		return err
	}
	return s.ensureRunning(ctx)
}

func (s *Server) leave() error {
	if s.usersLock == nil {
		return nil
	}
	s.usersLock.release()
	alone, err := tryLock(s.path(usersLockName), exclusive)
	if errors.Is(err, errHeld) {
		return nil
	}
	if err != nil {
		return err
	}
	defer alone.release()
	return s.stop()
}

// watch looks at the lock and not at a child process, because an adopted Redis is not our child.
func (s *Server) watch(ctx context.Context) {
	delay := watchInterval
	for pause(ctx, delay) == nil {
		if s.alive(ctx) {
			delay = watchInterval
			continue
		}
		s.log.Warn("Redis has stopped; starting it again", "log", s.path(logName))
		if err := s.ensureRunning(ctx); err != nil && ctx.Err() == nil {
			delay = min(2*delay, maxRetryDelay)
			s.log.Error("Redis did not start again", "error", err, "retryIn", delay)
		}
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
