package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/ogive/ogive/api"
	"github.com/ogive/ogive/platform/logs"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/school/sample"
)

type demoCommand struct {
	Listening
	Data string `placeholder:"DIR" help:"Keep the sample school in this folder. By default it is thrown away on exit."`
}

func (cmd demoCommand) Run(ctx context.Context, c console) error {
	if host, _, err := net.SplitHostPort(cmd.Addr); err != nil || !api.IsLoopback(host) {
		return fmt.Errorf("--addr %s: anyone can sign in to the demo, so it listens only on this computer, as in 127.0.0.1:8080", cmd.Addr)
	}
	listener, err := cmd.listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	if cmd.Data == "" {
		if cmd.Data, err = os.MkdirTemp("", "ogive-demo-"); err != nil {
			return err
		}
		defer os.RemoveAll(cmd.Data)
	}
	slog.SetDefault(slog.New(logs.NewHandler(c.log, slog.LevelWarn, false)))
	return Storage{Place: Place{Data: cmd.Data}, BackupDays: 14}.withSchool(ctx, func(s *school.School) error {
		fmt.Fprintln(c.log, "Preparing the sample school…")
		cast, err := sample.Open(ctx, s)
		if err != nil {
			return inFile(cmd.Data, err)
		}
		var options api.Options
		for _, member := range cast {
			options.Demo = append(options.Demo, api.DemoAccount(member))
		}
		fmt.Fprintf(c.out, "The sample school is open at %s\n", urlOf("http", listener.Addr()))
		return node{school: s, options: options, listener: listener, role: bothRoles}.run(ctx)
	})
}
