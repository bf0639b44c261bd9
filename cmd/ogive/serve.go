package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/ogive/ogive/platform/logs"
	"github.com/ogive/ogive/school"
)

type serveCommand struct {
	Listening
	Storage
	HTTPS
	NightlyBackup bool          `default:"true" negatable:"" help:"Back the school up each night."`
	Role          role          `default:"both" enum:"both,web,jobs" help:"With several nodes, what this one does: both, web or jobs."`
	MetricsAddr   string        `placeholder:"ADDRESS" help:"Serve Prometheus metrics at this address, which should not be public."`
	Drain         time.Duration `help:"When told to stop, first go on for this long while /healthz answers 503."`
	LogLevel      slog.Level    `default:"info" help:"error, warn, info, or debug, which adds a line for each request."`
	LogFormat     string        `default:"text" enum:"text,json" help:"text or json."`
}

func (cmd serveCommand) Run(ctx context.Context, c console) (err error) {
	slog.SetDefault(slog.New(logs.NewHandler(c.log, cmd.LogLevel, cmd.LogFormat == "json")))
	if cmd.Role != bothRoles && cmd.DatabaseURL == "" {
		return errors.New("--role is for several nodes, which need PostgreSQL; add --database-url")
	}
	n := node{role: cmd.Role, drain: cmd.Drain}
	if n.options.TrustedProxies, err = cmd.proxies(); err != nil {
		return err
	}
	if n.tls, err = cmd.tlsConfig(); err != nil {
		return err
	}
	// A taken port is found before the database is upgraded under the Ogive that has it.
	if n.listener, err = cmd.listen(ctx); err != nil {
		return err
	}
	defer n.listener.Close()
	if cmd.MetricsAddr != "" {
		if n.metrics, err = listenAt(ctx, cmd.MetricsAddr, "--metrics-addr"); err != nil {
			return err
		}
		defer n.metrics.Close()
	}
	return cmd.withSchool(ctx, func(s *school.School) error {
		n.school, s.Backups.Nightly = s, cmd.NightlyBackup
		if err := n.announce(ctx, c); err != nil {
			return err
		}
		return n.run(ctx)
	})
}

func (n node) announce(ctx context.Context, c console) error {
	scheme := "http"
	if n.tls != nil {
		scheme = "https"
	}
	address := urlOf(scheme, n.listener.Addr())
	if n.metrics != nil {
		defer fmt.Fprintf(c.out, "Metrics are at %s/metrics\n", urlOf("http", n.metrics.Addr()))
	}
	if n.role == jobsRole {
		fmt.Fprintf(c.out, "Ogive is running at %s\nThis node runs jobs only, and answers only /healthz.\n", address)
		return nil
	}
	token, err := n.school.Access.NewSetupToken(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "Ogive is running at %s\n", address)
	if len(n.options.TrustedProxies) == 0 {
		sayWhoCanReach(c.out, scheme, n.listener.Addr())
	}
	if token != "" {
		// A fragment is not sent to the server, and so appears in no proxy's log.
		fmt.Fprintf(c.out, "\nSet up the first administrator with this one-time link:\n\n  %s/setup#%s\n\n", address, token)
	}
	return nil
}
