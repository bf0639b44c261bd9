package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ogive/ogive/platform/db"
)

func run(ctx context.Context, o options) (r report, err error) {
	if o.Students < 1 || o.Duration <= 0 || o.Busy && o.Kills > 0 {
		return r, errors.New("give at least one student and a duration, and either --busy or --kills")
	}
	dir, err := os.MkdirTemp("", "ogive-load-")
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(dir)
	srv, err := newServer(ctx, o, dir)
	if srv != nil {
		defer srv.kill()
	}
	if err != nil {
		return r, err
	}
	sch, err := setUp(ctx, srv, o.Students)
	if err != nil {
		return r, err
	}
	began := time.Now()
	students, err := signIn(ctx, o, srv, sch)
	if err != nil {
		return r, err
	}
	r.StartSeconds = tenths(time.Since(began).Seconds())

	fmt.Fprintf(os.Stderr, "%d students are answering for %s…\n", o.Students, o.Duration)
	began = time.Now()
	end := began.Add(o.Duration)
	var working, meddling errgroup.Group
	for _, s := range students {
		working.Go(func() error { s.work(ctx, end); return nil })
	}
	meddling.Go(func() (err error) {
		if o.Busy {
			r.Jobs, err = sch.keepBusy(ctx, end)
			return err
		}
		return killRepeatedly(srv, o)
	})
	err = working.Wait()
	elapsed := max(time.Since(began), o.Duration)
	if err := errors.Join(err, meddling.Wait(), ctx.Err()); err != nil {
		return r, err
	}
	// What counts is on disk, so the server gets no chance to tidy up.
	srv.kill()
	r.PeakMB = srv.peakMB
	r.measure(students, elapsed)
	err = r.audit(ctx, db.Config{Dir: dir, URL: o.DatabaseURL}, students)
	return r, err
}

// signIn has every student sign in with their card and start, all at once.
func signIn(ctx context.Context, o options, srv *server, sch school) ([]*student, error) {
	students := make([]*student, len(sch.cards))
	var group errgroup.Group
	for i, code := range sch.cards {
		s := &student{client: newClient(srv.address), options: o, rng: rand.New(rand.NewPCG(o.Seed, uint64(i))), assignmentID: sch.assignmentID, acknowledged: map[answerKey]bool{}}
		students[i] = s
		group.Go(func() error {
			if err := s.call(ctx, "POST /session/card", object{"code": code}, nil); err != nil {
				return err
			}
			return s.begin(ctx)
		})
	}
	return students, group.Wait()
}

func killRepeatedly(srv *server, o options) error {
	for range o.Kills {
		time.Sleep(time.Duration((0.4 + 0.6*rand.Float64()) * float64(o.Duration) / float64(o.Kills+1)))
		srv.kill()
		// Its database may be restarting too.
		err := srv.start()
		for tries := 0; err != nil && tries < 50; tries++ {
			time.Sleep(200 * time.Millisecond)
			err = srv.start()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }

func (r *report) measure(students []*student, elapsed time.Duration) {
	var waits []time.Duration
	for _, s := range students {
		waits, r.Errors, r.Retries = append(waits, s.waits...), r.Errors+s.errors, r.Retries+s.retries
	}
	if r.Acknowledged = len(waits); r.Acknowledged == 0 {
		return
	}
	slices.Sort(waits)
	r.AnswersPerSecond = tenths(float64(len(waits)) / elapsed.Seconds())
	r.P50, r.P99 = tenths(1000*waits[len(waits)/2].Seconds()), tenths(1000*waits[len(waits)*99/100].Seconds())
}

// audit compares what students were told with what the database holds.
func (r *report) audit(ctx context.Context, config db.Config, students []*student) error {
	database, err := db.Open(ctx, config)
	if err != nil {
		return err
	}
	defer database.Close()
	rows, err := db.All[struct {
		AttemptID int64
		Position  int
		Score     float64
	}](database.Read(ctx).Raw("SELECT attempt_id, position, score FROM responses"))
	stored := make(map[answerKey]bool, len(rows))
	for _, row := range rows {
		stored[answerKey{row.AttemptID, row.Position}] = row.Score == 1
	}
	r.Stored = len(rows)
	for _, s := range students {
		for key, right := range s.acknowledged {
			if wasRight, found := stored[key]; !found || wasRight != right {
				r.Lost++
			}
		}
	}
	return err
}
