package backup

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/platform/settings"
)

// nightlyHour is in the school's time zone, or else the server's.
const nightlyHour = 2

// Service takes a running school's backups, as jobs.
type Service struct {
	// Folder and Nightly are set before the jobs start.
	Folder  Folder
	Nightly bool

	db   *db.DB
	take jobs.Kind[Cause]
}

// New returns the service.
func New(database *db.DB, queue *jobs.Service) *Service {
	s := &Service{db: database}
	s.take = jobs.Define(queue, "school.backup", func(ctx context.Context, run *jobs.Run, cause Cause) (Kept, error) {
		kept, err := s.Folder.Take(ctx, database, cause, func(done float64) { run.Progress(done, text.Say("Backing up")) })
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			slog.Error("backing up failed", "error", err)
			err = fault.New(fault.CodeUnavailable, "The backup could not be written in {{folder}}: {{reason}}", "folder", s.Folder.Path, "reason", failure.Err)
		}
		return kept, err
	}).InScopeOf(access.OperateServer)
	return s
}

// Start begins a backup.
func (s *Service) Start(ctx context.Context, actor access.Actor) (job jobs.Job, err error) {
	if err := actor.Require(access.OperateServer); err != nil {
		return job, err
	}
	err = s.inTurn(ctx, func(tx *gorm.DB) error {
		if busy, err := db.Exists(s.take.Latest(tx).Where("state IN ?", jobs.UnderWay)); err != nil {
			return err
		} else if busy {
			return fault.Conflict("A backup is being taken already.")
		}
		if job, err = s.take.Enqueue(tx, actor.ID, Asked); err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "backup.started", Message: text.Say("Started a backup")})
	})
	return job, err
}

// inTurn makes nodes that might begin a backup wait for each other.
func (s *Service) inTurn(ctx context.Context, change func(*gorm.DB) error) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if _, err := settings.Load(db.Locked(tx)); err != nil {
			return err
		}
		return change(tx)
	})
}

// KeepSchedule calls Tend each minute until ctx ends.
func (s *Service) KeepSchedule(ctx context.Context) {
	for minutes := time.Tick(time.Minute); ; {
		select {
		case <-ctx.Done():
			return
		case <-minutes:
			if err := s.Tend(ctx); err != nil && ctx.Err() == nil {
				slog.Error("scheduling backups failed", "error", err)
			}
		}
	}
}

// Tend deletes this node's old backups, and begins the night's if it is due. Any
// number of nodes may do so at once, and one backup comes of it.
func (s *Service) Tend(ctx context.Context) error {
	last, err := s.Last(ctx)
	if last != nil {
		err = s.Folder.Prune(last.TakenAt)
	}
	if !s.Nightly {
		return err
	}
	return errors.Join(err, s.inTurn(ctx, func(tx *gorm.DB) error {
		night, err := lastNight(tx)
		if err != nil {
			return err
		}
		// One that failed is tried again each hour.
		covered, err := db.Exists(s.take.Latest(tx).Where("state IN ? OR created_at >= ? AND (state <> ? OR created_at > ?)",
			jobs.UnderWay, night, jobs.Failed, tx.NowFunc().Add(-time.Hour)))
		if err != nil || covered {
			return err
		}
		// Every job has an owner. Without an administrator there is no school yet.
		owners, err := db.All[int64](tx.Table("user_roles").Select("user_id").Joins("JOIN roles ON roles.id = role_id JOIN users ON users.id = user_id").
			Where("builtin = ? AND NOT disabled", access.Administrator).Order("user_id").Limit(1))
		if len(owners) > 0 {
			_, err = s.take.Enqueue(tx, owners[0], Nightly)
		}
		return err
	}))
}

// lastNight returns the latest moment at which a nightly backup fell due.
func lastNight(read *gorm.DB) (time.Time, error) {
	school, err := settings.Load(read)
	zone := time.Local
	if err == nil && school.TimeZone != "" {
		zone, err = time.LoadLocation(school.TimeZone)
	}
	if err != nil {
		return time.Time{}, err
	}
	now := read.NowFunc().In(zone)
	night := time.Date(now.Year(), now.Month(), now.Day(), nightlyHour, 0, 0, 0, zone)
	if night.After(now) {
		night = night.AddDate(0, 0, -1)
	}
	return night.UTC(), nil
}

// Last returns the latest backup that any node took, or nil. The caller checks permission.
func (s *Service) Last(ctx context.Context) (*Kept, error) {
	done, err := db.All[jobs.Job](s.take.Latest(s.db.Read(ctx)).Where("state = ?", jobs.Done).Limit(1))
	if len(done) == 0 {
		return nil, err
	}
	var kept Kept
	if err := json.Unmarshal(done[0].Stored, &kept); err != nil {
		return nil, err
	}
	return &kept, nil
}

// Status is how the school's backups stand.
type Status struct {
	Nightly bool         `json:"nightly"`
	Folder  string       `json:"folder"`
	Days    int          `json:"days" doc:"How long they are kept."`
	Last    *Kept        `json:"last,omitzero" doc:"The latest that any node took."`
	Overdue bool         `json:"overdue" doc:"The latest is more than two days old."`
	Running bool         `json:"running"`
	Failure text.Message `json:"failure,omitzero" doc:"Why the latest try failed, if it did."`
	Kept    []Kept       `json:"kept" doc:"Those in the folder of the node that answers, newest first."`
}

// Status returns how the backups stand. The caller checks permission.
func (s *Service) Status(ctx context.Context) (Status, error) {
	status := Status{Nightly: s.Nightly, Folder: s.Folder.Path, Days: s.Folder.Days}
	tries, err := db.All[jobs.Job](s.take.Latest(s.db.Read(ctx)).Limit(1))
	if err != nil {
		return status, err
	}
	for _, latest := range tries {
		status.Running, status.Failure = !latest.Over(), latest.Error
	}
	// A folder that cannot be read fails the backups, which then say why.
	status.Kept, _ = s.Folder.List()
	status.Last, err = s.Last(ctx)
	status.Overdue = status.Last != nil && s.db.Now().Sub(status.Last.TakenAt) > 48*time.Hour
	return status, err
}
