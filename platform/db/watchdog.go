package db

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// watchdog cuts the connections to a PostgreSQL that has gone silent, as when its
// machine loses power. Requests then fail clearly, where TCP would wait for minutes.
// A time limit on queries could not tell that from long work.
type watchdog struct{ open sync.Map }

type watchedConn struct {
	net.Conn
	by *watchdog
}

func (c *watchedConn) Close() error {
	if _, open := c.by.open.LoadAndDelete(c); !open {
		return nil
	}
	return c.Conn.Close()
}

func (w *watchdog) tracking(dial pgconn.DialFunc) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		watched := &watchedConn{conn, w}
		w.open.Store(watched, nil)
		return watched, nil
	}
}

// watch pings through a pool of its own, where no other work can keep it waiting.
func (w *watchdog) watch(ctx context.Context, probe *sql.DB, silence time.Duration) {
	defer probe.Close()
	for ticks := time.Tick(silence / 5); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		patience, cancel := context.WithTimeout(ctx, silence)
		// A refusal is an answer, and one that requests get at once too.
		for timedOut(probe.PingContext(patience)) && patience.Err() == nil {
			continue
		}
		silent := patience.Err() != nil && ctx.Err() == nil
		cancel()
		if silent {
			slog.Error("the database does not answer")
			for conn := range w.open.Range {
				_ = conn.(net.Conn).Close() // It is of no more use either way.
			}
		}
	}
}

func timedOut(err error) bool {
	cause, ok := errors.AsType[net.Error](err)
	return ok && cause.Timeout()
}
