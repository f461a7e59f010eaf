package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"example.com/redink/internal/app"
)

type metricsFlags struct {
	MetricsListen string `placeholder:"HOST:PORT" help:"Serve Prometheus metrics at /metrics on this private address (default: off)."`
}

// serveMetrics listens, if the flag asks for it, and answers in the background until ctx ends.
func (f metricsFlags) serveMetrics(ctx context.Context, server *app.Server, log *slog.Logger) error {
	if f.MetricsListen == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.MetricsListen)
	if err != nil {
		return fmt.Errorf("--metrics-listen: %w", err)
	}
	metrics := &http.Server{Handler: server.Metrics(), ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute,
		IdleTimeout: 2 * time.Minute}
	context.AfterFunc(ctx, func() { _ = metrics.Close() })
	log.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	go func() {
		if err := metrics.Serve(listener); ctx.Err() == nil {
			log.Error("metrics have stopped", "error", err)
		}
	}()
	return nil
}
