package knowledge

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

type stateRow struct {
	StudentID, BankID, ModelID int64
	Progress                   progress   `gorm:"embedded"`
	Estimates                  []Estimate `gorm:"serializer:json"`
	Trace                      []byte
}

func (stateRow) TableName() string { return "knowledge_states" }

// A pupil is a student whose state is being brought up to date.
type pupil struct {
	stateRow
	now progress
	// trace is nil until it is loaded. moved says that the row in the database is older.
	trace *trace
	moved bool
}

func (p *pupil) stale() bool { return p.now.Stamp != p.Progress.Stamp }

func (m *model) states(read *gorm.DB, studentIDs []int64) *gorm.DB {
	return read.Model(&stateRow{}).Where("student_id IN ? AND bank_id = ? AND model_id = ?", studentIDs, m.bankID, m.id)
}

// loadPupils gives the stored estimates, in the order of the ids.
func (m *model) loadPupils(read *gorm.DB, studentIDs []int64) (pupils []*pupil, err error) {
	for some := range slices.Chunk(studentIDs, idsAtOnce) {
		now, err := loadProgress(read, m.bankID, some)
		if err != nil {
			return nil, err
		}
		rows, err := db.All[stateRow](m.states(read, some).Omit("trace"))
		if err != nil {
			return nil, err
		}
		byID := map[int64]*pupil{}
		for _, id := range some {
			byID[id] = &pupil{stateRow: stateRow{StudentID: id, BankID: m.bankID, ModelID: m.id}, now: now[id]}
			pupils = append(pupils, byID[id])
		}
		for _, row := range rows {
			byID[row.StudentID].stateRow = row
		}
	}
	return pupils, nil
}

func idsOf(pupils []*pupil) (ids []int64) {
	for _, p := range pupils {
		ids = append(ids, p.StudentID)
	}
	return ids
}

// loadTraces starts afresh where a trace is missing or cannot be read.
func (m *model) loadTraces(read *gorm.DB, pupils []*pupil) error {
	rows, err := db.All[stateRow](m.states(read, idsOf(pupils)).Select("student_id, trace"))
	for _, p := range pupils {
		p.trace = &trace{}
		if at := slices.IndexFunc(rows, func(row stateRow) bool { return row.StudentID == p.StudentID }); at < 0 || decode(rows[at].Trace, p.trace) != nil {
			p.trace, p.Progress = m.newTrace(), progress{}
		}
	}
	return err
}

// An allowance is the time that updating may take in a request, by a rough reckoning of the work.
type allowance time.Duration

const (
	inRequest = allowance(40 * time.Millisecond)
	unlimited = allowance(1000 * time.Hour)
)

// spend returns false, and spends nothing, if a pupil's update does not fit.
func (a *allowance) spend(m *model, p *pupil, answers int) bool {
	perAnswer := 15 + 50*len(m.Tracer.Networks)
	cost := allowance(300+p.now.Answered+perAnswer*max(answers, 0)) * allowance(time.Microsecond)
	if cost > *a {
		return false
	}
	*a -= cost
	return true
}

// catchUp updates, in memory, as many of the stale pupils as the allowance covers.
func (m *model) catchUp(read *gorm.DB, items catalogue, all []*pupil, left allowance) error {
	pupils := slices.DeleteFunc(slices.Clone(all), func(p *pupil) bool {
		return !p.stale() || !left.spend(m, p, p.now.Answered-p.Progress.Answered)
	})
	if len(pupils) == 0 {
		return nil
	}
	if err := m.loadTraces(read, pupils); err != nil {
		return err
	}
	marks, err := loadMarks(read, m.bankID, idsOf(pupils))
	if err != nil {
		return err
	}
	// Those whose past has changed go round again, from the start.
	for len(pupils) > 0 {
		var changed []int64
		for _, p := range pupils {
			changed = append(changed, p.trace.changed(marks[p.StudentID])...)
		}
		events, err := items.loadEvents(read, changed)
		if err != nil {
			return err
		}
		var traces []*trace
		var news [][]event
		var again []*pupil
		for _, p := range pupils {
			if own, ok := p.trace.news(marks[p.StudentID], events); ok {
				traces, news, p.Progress, p.moved = append(traces, p.trace), append(news, own), p.now, true
			} else if left.spend(m, p, p.now.Answered) {
				p.trace, again = m.newTrace(), append(again, p)
			}
		}
		m.advance(traces, news)
		pupils = again
	}
	return nil
}

// store writes the pupils who have moved, and drops nothing that a later look could not work out again.
func (s *Service) store(ctx context.Context, m *model, pupils []*pupil) (err error) {
	var rows []stateRow
	for _, p := range pupils {
		if p.moved {
			p.Estimates = m.estimates(p.trace.State)
			row := p.stateRow
			if row.Trace, err = encode(p.trace); err != nil {
				return err
			}
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return nil
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		// A student may have been erased meanwhile.
		present, err := db.All[int64](tx.Table("users").Select("id").Where("id IN ?", idsOf(pupils)))
		if err != nil {
			return err
		}
		rows := slices.DeleteFunc(slices.Clone(rows), func(row stateRow) bool { return !slices.Contains(present, row.StudentID) })
		return db.Insert(db.Replacing(tx, []string{"student_id", "bank_id", "model_id"}, "stamp", "answered", "estimates", "trace"), rows)
	})
}

// update is the argument of the job that catches up where a request could not.
type update struct {
	BankID     int64   `json:"bank_id"`
	StudentIDs []int64 `json:"student_ids"`
}

// follow gives the students as up to date as a request can make them, and leaves the rest to a job.
func (s *Service) follow(ctx context.Context, m *model, studentIDs []int64) (pupils []*pupil, updating bool, err error) {
	read := s.db.Read(ctx)
	if pupils, err = m.loadPupils(read, studentIDs); err != nil {
		return nil, false, err
	}
	if err := m.catchUp(read, catalogue{}, pupils, inRequest); err != nil {
		return nil, false, err
	}
	if err := s.store(ctx, m, pupils); err != nil {
		return nil, false, err
	}
	behind := idsOf(slices.DeleteFunc(slices.Clone(pupils), func(p *pupil) bool { return !p.stale() }))
	return pupils, behind != nil, s.updateLater(ctx, m.bankID, behind)
}

// updateLater does nothing while the bank has such a job, since whoever waits will look again.
func (s *Service) updateLater(ctx context.Context, bankID int64, studentIDs []int64) error {
	if studentIDs == nil {
		return nil
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		row, err := addAnswers(tx, bankID, 0)
		if err != nil {
			return err
		}
		if job, err := jobOf(tx, row.UpdatingJobID); err != nil || !job.Over() {
			return err
		}
		ownerID, err := ownerOf(tx, bankID)
		if err != nil {
			return err
		}
		job, err := s.updating.Enqueue(tx, ownerID, update{bankID, studentIDs})
		if err != nil {
			return err
		}
		return tx.Model(&row).Where("bank_id = ?", bankID).Update("updating_job_id", job.ID).Error
	})
}

// jobOf calls a job that does not exist done.
func jobOf(read *gorm.DB, id int64) (jobs.Job, error) {
	if exists, err := db.Exists(read.Table("jobs").Where("id = ?", id)); err != nil || !exists {
		return jobs.Job{State: jobs.Done}, err
	}
	return jobs.Load(read, id)
}

func ownerOf(read *gorm.DB, bankID int64) (int64, error) {
	return db.One[int64](read.Table("banks").Select("owner_id").Where("id = ?", bankID))
}

// followAll brings students up to date however long it takes, a few to a write.
func (s *Service) followAll(ctx context.Context, m *model, studentIDs []int64, report func(done float64)) error {
	const together = 16
	read, items, done := s.db.Read(ctx), catalogue{}, 0
	for some := range slices.Chunk(studentIDs, together) {
		pupils, err := m.loadPupils(read, some)
		if err == nil {
			err = m.catchUp(read, items, pupils, unlimited)
		}
		if err == nil {
			err = s.store(ctx, m, pupils)
		}
		if err != nil {
			return err
		}
		done += len(some)
		report(float64(done) / float64(len(studentIDs)))
	}
	return nil
}

// traceOf gives one student's trace. Only with keep is it stored, which practice spares itself on each answer.
func (s *Service) traceOf(ctx context.Context, m *model, studentID int64, keep bool) (t *trace, updating bool, err error) {
	read := s.db.Read(ctx)
	var pupils []*pupil
	if keep {
		pupils, updating, err = s.follow(ctx, m, []int64{studentID})
	} else if pupils, err = m.loadPupils(read, []int64{studentID}); err == nil {
		err = m.catchUp(read, catalogue{}, pupils, inRequest)
	}
	if err == nil && !pupils[0].moved {
		err = m.loadTraces(read, pupils)
	}
	if err != nil {
		return nil, false, err
	}
	return pupils[0].trace, updating, nil
}
