package apitest

import (
	"sync/atomic"
	"testing"

	"github.com/ogive/ogive/platform/db"
)

// Config says where the school's database is, for a command or another process.
func (s *School) Config() db.Config { return s.config }

// Stored starts the school that a database holds, on the real clock. Nobody is signed in.
func Stored(tb testing.TB, config db.Config) *School {
	return serve(&School{tb: tb, config: config, skipped: new(atomic.Int64)})
}
