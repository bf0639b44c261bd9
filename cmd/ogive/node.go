package main

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"

	"github.com/ogive/ogive/api"
	"github.com/ogive/ogive/platform/build"
	"github.com/ogive/ogive/school"
)

// role is what a node does.
type role string

const (
	bothRoles role = "both"
	webRole   role = "web"
	jobsRole  role = "jobs"
)

// node is one running Ogive.
type node struct {
	school   *school.School
	options  api.Options
	role     role
	listener net.Listener
	// tls and metrics may be nil.
	tls     *tls.Config
	metrics net.Listener
	drain   time.Duration
}

// run answers requests and runs jobs until ctx ends. Requests under way then
// finish, and jobs go back to the queue.
func (n node) run(ctx context.Context) error {
	s := n.school
	parts, ctx := errgroup.WithContext(ctx)
	if n.role != webRole {
		stopJobs, err := s.Jobs.Start(ctx)
		if err != nil {
			return err
		}
		parts.Go(func() error { <-ctx.Done(); return stopJobs() })
	}
	parts.Go(func() error { s.Delivery.KeepTime(ctx); return nil })
	parts.Go(func() error { s.Backups.KeepSchedule(ctx); return nil })
	if n.options.Stopping = ctx.Done(); n.metrics != nil {
		registry, routes := s.System.Metrics(), http.NewServeMux()
		n.options.Metrics = registry
		routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
		parts.Go(func() error { return n.answer(ctx, n.metrics, nil, routes) })
	}
	handler := api.Health(s.DB, n.options)
	if n.role != jobsRole {
		handler = api.New(s, n.options)
	}
	parts.Go(func() error { return n.answer(ctx, n.listener, n.tls, handler) })
	slog.Info("started", "version", build.Version(), "database", s.DB.Dialect, "role", n.role, "address", n.listener.Addr().String())
	defer slog.Info("stopped")
	return parts.Wait()
}

func (n node) answer(ctx context.Context, listener net.Listener, encryption *tls.Config, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, TLSConfig: encryption, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		// These are clients' mistakes, such as plain HTTP on the HTTPS port.
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelInfo),
	}
	failed := make(chan error, 1)
	go func() {
		if encryption != nil {
			failed <- server.ServeTLS(listener, "", "")
		} else {
			failed <- server.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	time.Sleep(n.drain)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		slog.Warn("cut off requests that did not finish in time")
		return server.Close()
	}
	return err
}
