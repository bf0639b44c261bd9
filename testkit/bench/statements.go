package bench

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/platform/db"
)

// Statement is one piece of SQL that ran.
type Statement struct {
	// SQL has placeholders where the Values go.
	SQL    string
	Values []any
	// Took leaves out the reading of rows that the caller scans itself.
	Took time.Duration
}

// Recorder notes the SQL that a database runs, but for the job queue's own.
type Recorder struct {
	mutex      sync.Mutex
	statements []Statement
}

// Record attaches a Recorder to a database that is idle.
func Record(tb testing.TB, database *db.DB) *Recorder {
	r := new(Recorder)
	require.NoError(tb, errors.Join(r.attach(database.Read(tb.Context())), database.Write(tb.Context(), r.attach)))
	return r
}

func (r *Recorder) attach(handle *gorm.DB) error {
	const began = "bench:began"
	before := func(tx *gorm.DB) { tx.InstanceSet(began, time.Now()) }
	after := func(tx *gorm.DB) {
		// A subquery is built by a dry run.
		if at, _ := tx.InstanceGet(began); !tx.DryRun {
			r.mutex.Lock()
			defer r.mutex.Unlock()
			r.statements = append(r.statements, Statement{tx.Statement.SQL.String(), tx.Statement.Vars, time.Since(at.(time.Time))})
		}
	}
	on := handle.Callback()
	return errors.Join(
		on.Query().Before("*").Register(began, before), on.Query().Register("bench", after),
		on.Row().Before("*").Register(began, before), on.Row().Register("bench", after),
		on.Raw().Before("*").Register(began, before), on.Raw().Register("bench", after),
		on.Create().Before("*").Register(began, before), on.Create().Register("bench", after),
		on.Update().Before("*").Register(began, before), on.Update().Register("bench", after),
		on.Delete().Before("*").Register(began, before), on.Delete().Register("bench", after),
	)
}

// Take returns what has run since it was last called.
func (r *Recorder) Take() (statements []Statement) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	statements, r.statements = r.statements, nil
	return statements
}

// MostRepeated returns the SQL that ran most often. A request that runs some for
// each of its rows shows here.
func MostRepeated(statements []Statement) (sql string, times int) {
	counts := map[string]int{}
	for _, s := range statements {
		if counts[s.SQL]++; counts[s.SQL] > times {
			sql, times = s.SQL, counts[s.SQL]
		}
	}
	return sql, times
}
