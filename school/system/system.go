// Package system tells an administrator how the server is doing.
package system

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/build"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/disk"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/platform/logs"
	"github.com/ogive/ogive/school/backup"
)

// Service is the package's entry point.
type Service struct {
	db        *db.DB
	backups   *backup.Service
	startedAt time.Time
}

// New returns the service.
func New(database *db.DB, backups *backup.Service) *Service {
	return &Service{database, backups, database.Now()}
}

// Status is the state of the school's server. Disks and failures are those of the node that answers.
type Status struct {
	Version   string         `json:"version"`
	Node      string         `json:"node"`
	StartedAt time.Time      `json:"started_at"`
	Storage   Storage        `json:"storage"`
	Backups   backup.Status  `json:"backups"`
	Jobs      jobs.Counts    `json:"jobs"`
	Failures  []logs.Failure `json:"failures" doc:"The latest errors in this node's log, newest first."`
}

// Storage is the room that the school takes, and has left.
type Storage struct {
	Database   db.Dialect  `json:"database" enum:"sqlite,postgres"`
	Bytes      int64       `json:"bytes"`
	MediaBytes int64       `json:"media_bytes" doc:"Pictures and recordings, which are part of the database."`
	DataDisk   *disk.Space `json:"data_disk,omitzero" doc:"Absent on PostgreSQL, which does not tell."`
	BackupDisk *disk.Space `json:"backup_disk,omitzero"`
}

// Status returns the state of the server.
func (s *Service) Status(ctx context.Context, actor access.Actor) (Status, error) {
	if err := actor.Require(access.OperateServer); err != nil {
		return Status{}, err
	}
	return s.measure(ctx)
}

func (s *Service) measure(ctx context.Context) (status Status, err error) {
	status = Status{Version: build.Version(), Node: build.Node(), StartedAt: s.startedAt, Failures: logs.Failures()}
	status.Storage = Storage{Database: s.db.Dialect, DataDisk: spaceAt(s.db.Folder()), BackupDisk: spaceAt(s.backups.Folder.Path)}
	if status.Storage.Bytes, err = s.db.Size(ctx); err != nil {
		return status, err
	}
	if status.Storage.MediaBytes, err = db.One[int64](s.db.Read(ctx).Raw("SELECT COALESCE(SUM(LENGTH(bytes)), 0) FROM media")); err != nil {
		return status, err
	}
	if status.Jobs, err = jobs.Count(s.db.Read(ctx)); err != nil {
		return status, err
	}
	status.Backups, err = s.backups.Status(ctx)
	return status, err
}

// spaceAt returns nil where the room cannot be told.
func spaceAt(folder string) *disk.Space {
	if space, err := disk.SpaceAt(folder); err == nil && folder != "" {
		return &space
	}
	return nil
}

// Jobs lists everyone's jobs.
func (s *Service) Jobs(ctx context.Context, actor access.Actor, state jobs.State, listing db.Listing) (db.Page[jobs.Summary], error) {
	if err := actor.Require(access.OperateServer); err != nil {
		return db.Page[jobs.Summary]{}, err
	}
	return jobs.List(s.db.Read(ctx), state, listing)
}

// CancelJob stops anyone's job. One that is over stays as it is.
func (s *Service) CancelJob(ctx context.Context, actor access.Actor, id int64) error {
	if err := actor.Require(access.OperateServer); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		job, err := db.One[jobs.Job](tx.Where("id = ?", id))
		if err != nil || job.Over() {
			return err
		}
		if err := jobs.Stop(tx, id); err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: job.OwnerID, Action: "job.cancelled", Message: text.Say("Cancelled a job")})
	})
}
