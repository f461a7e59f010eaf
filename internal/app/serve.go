package app

import (
	"context"
	"errors"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"example.com/redink/internal/platform/cork"
	"example.com/redink/internal/platform/jobs"
)

// shutdownGrace is how long requests in flight get to finish.
const shutdownGrace = 15 * time.Second

// Serve answers requests and runs the jobs until ctx ends, then lets both finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := newHTTPServer(s.HTTP, s.config.Log)
	server.RegisterOnShutdown(s.endLife)
	jobsCtx, stopJobs := context.WithCancel(ctx)
	jobsDone := make(chan struct{})
	go func() {
		defer close(jobsDone)
		jobs.Run(jobsCtx, s.config.Log, s.loops)
	}()

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(cork.Listener{Listener: listener}) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	err = errors.Join(err, server.Shutdown(grace))
	stopJobs()
	<-jobsDone
	return errors.Join(err, s.reads.Flush(context.WithoutCancel(ctx)))
}

func newHTTPServer(handler http.Handler, logger *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		ConnContext:       cork.ConnContext,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          log.New(serverLog{logger}, "", 0),
	}
}

// serverLog keeps failed handshakes, which scanners cause all day, out of the warnings.
type serverLog struct{ *slog.Logger }

func (l serverLog) Write(line []byte) (int, error) {
	if message := strings.TrimSpace(string(line)); strings.Contains(message, "TLS handshake error") {
		l.Debug(message)
	} else {
		l.Warn(message)
	}
	return len(line), nil
}
