package db

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"gorm.io/gorm"
)

// groupWindow bounds how long an early write waits for later ones in its group.
const groupWindow = 10 * time.Millisecond

var errClosed = errors.New("db: the database is closed")

type write struct {
	change func(tx *gorm.DB) error
	err    error
	done   chan struct{}
}

// groupWriter runs all SQLite writes on one connection. Writes that are waiting
// share a transaction, and so one flush to disk; each has its own savepoint.
type groupWriter struct {
	conn    *gorm.DB
	queue   chan *write
	closing chan struct{}
	stop    func()
}

func startGroupWriter(conn *gorm.DB) *groupWriter {
	w := &groupWriter{conn: conn, queue: make(chan *write), closing: make(chan struct{})}
	var running sync.WaitGroup
	w.stop = sync.OnceFunc(func() {
		close(w.closing)
		running.Wait()
	})
	running.Go(func() {
		for {
			select {
			case first := <-w.queue:
				w.commitGroup(first)
			case <-w.closing:
				return
			}
		}
	})
	return w
}

// submit gives up only while waiting: cancelling a running statement would make
// SQLite undo the whole group.
func (w *groupWriter) submit(ctx context.Context, change func(tx *gorm.DB) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	queued := &write{change: change, done: make(chan struct{})}
	select {
	case w.queue <- queued:
		<-queued.done
		return queued.err
	case <-ctx.Done():
		return ctx.Err()
	case <-w.closing:
		return errClosed
	}
}

func (w *groupWriter) commitGroup(first *write) {
	group := []*write{first}
	deadline := time.Now().Add(groupWindow)
	err := w.conn.Transaction(func(tx *gorm.DB) error {
		for {
			if err := group[len(group)-1].apply(tx); err != nil || time.Now().After(deadline) {
				return err
			}
			select {
			case next := <-w.queue:
				group = append(group, next)
			default:
				return nil
			}
		}
	})
	for _, member := range group {
		if member.err == nil {
			member.err = err
		}
		close(member.done)
	}
}

// apply returns an error only when the group's transaction is lost, as on a full disk.
func (w *write) apply(tx *gorm.DB) error {
	exec := func(statement string) error {
		_, err := tx.Statement.ConnPool.ExecContext(tx.Statement.Context, statement)
		return err
	}
	if err := exec("SAVEPOINT write"); err != nil {
		return err
	}
	if w.err = w.run(tx); w.err != nil {
		if err := exec("ROLLBACK TO write"); err != nil {
			if Outage(w.err) != nil {
				return w.err
			}
			return errors.Join(errors.New("db: an earlier write failed: "+w.err.Error()), err)
		}
	}
	return exec("RELEASE write")
}

func (w *write) run(tx *gorm.DB) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("db: panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return w.change(tx)
}
