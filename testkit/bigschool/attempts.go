package bigschool

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/platform/db"
)

// batch is rows for one table.
type batch struct {
	table, columns string
	rows           [][]any
}

func (b *batch) add(row ...any) { b.rows = append(b.rows, row) }

func (b *batch) load(ctx context.Context, loader *db.Loader) error {
	return loader.Copy(ctx, b.table, strings.Fields(b.columns), func() (row []any, _ error) {
		if len(b.rows) > 0 {
			row, b.rows = b.rows[0], b.rows[1:]
		}
		return row, nil
	})
}

// sitting is all that one test leaves behind.
type sitting struct{ attempts, responses, saved batch }

func newSitting() *sitting {
	return &sitting{
		batch{table: "attempts", columns: "id assignment_id student_id pool_id seed prior answered revision showing outcome simulated started_at active_at finished_at form"},
		batch{table: "responses", columns: "attempt_id position item_id item_version option_order a b c s answer score unscored milliseconds created_at points"},
		batch{table: "saved_answers", columns: "attempt_id position sequence answer flagged standing created_at"},
	}
}

// addAttempts answers on one core and loads on another.
func (b *builder) addAttempts(ctx context.Context) error {
	const between = 13 * 24 * time.Hour
	group, ctx := errgroup.WithContext(ctx)
	sittings := make(chan *sitting, 4)
	group.Go(func() error {
		defer close(sittings)
		var id int64
		for number := range testsGiven {
			day := b.DB.Now().Truncate(24 * time.Hour).Add(-time.Duration(testsGiven-number) * between)
			for _, t := range b.teachers {
				s := newSitting()
				for period, c := range t.classes {
					for _, student := range c.students {
						id++
						attempt := delivery.Attempt{ID: id, AssignmentID: t.tests[number].assignments[c.id], StudentID: student, StartedAt: day.Add(time.Duration(9+period) * time.Hour)}
						if err := b.sit(s, t.tests[number], t.bank, attempt); err != nil {
							return err
						}
					}
				}
				select {
				case sittings <- s:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
		}
		return nil
	})
	group.Go(func() error {
		return b.DB.Load(ctx, func(loader *db.Loader) error {
			for s := range sittings {
				for _, rows := range []*batch{&s.attempts, &s.responses, &s.saved} {
					if err := rows.load(ctx, loader); err != nil {
						return err
					}
				}
			}
			return loader.NumberAfter(ctx, db.Table{Name: "attempts", Serial: "id"}, 0)
		})
	})
	return group.Wait()
}

func (b *builder) sit(s *sitting, test givenTest, bank itemBank, attempt delivery.Attempt) error {
	fixed, at := test.pool.Kind == blueprint.Fixed, attempt.StartedAt
	responses := make([]delivery.Response, testLength)
	for position, place := range b.rng.Perm(len(test.pool.Items))[:testLength] {
		it, order := test.pool.Items[place], b.rng.Perm(options)
		r, choice := delivery.Response{ItemID: it.ItemID}, bank.keys[it.ItemID]
		if c := it.Curve; b.rng.Float64() < c.C+(1-c.S-c.C)/(1+math.Exp(-c.A*(b.ability[attempt.StudentID]-c.B))) {
			r.Score = 1
		} else {
			choice = (choice + 1 + b.rng.IntN(options-1)) % options
		}
		took := time.Duration(float64(20*time.Second) * math.Exp(0.6*b.rng.NormFloat64())).Truncate(time.Microsecond)
		at = at.Add(took)
		answer := fmt.Sprintf(`{"choices":[%d]}`, choice)
		if fixed {
			r.Points, attempt.Form = 1, append(attempt.Form, delivery.Slot{Ref: it.Ref, Order: order, Points: 1})
			s.saved.add(attempt.ID, int64(position), int64(1), answer, false, "current", at)
		}
		responses[position] = r
		s.responses.add(attempt.ID, int64(position), it.ItemID, int64(it.Version), fmt.Sprintf("[%d,%d,%d,%d]", order[0], order[1], order[2], order[3]),
			it.Curve.A, it.Curve.B, it.Curve.C, it.Curve.S, answer, r.Score, "", took.Milliseconds(), at, r.Points)
	}
	outcome, err := json.Marshal(test.score(responses))
	if err != nil {
		return err
	}
	form, err := attempt.Form.Value()
	s.attempts.add(attempt.ID, attempt.AssignmentID, attempt.StudentID, test.poolID, b.rng.Int64(), "{}", int64(testLength), int64(0),
		`{"progress":1}`, string(outcome), false, attempt.StartedAt, at, at, form)
	return err
}
