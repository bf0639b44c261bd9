package access

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// AuditLog lists recorded changes, newest first.
func (s *Service) AuditLog(ctx context.Context, actor Actor, filter audit.Filter) (db.Page[audit.Entry], error) {
	if err := actor.Require(ReadAudit); err != nil {
		return db.Page[audit.Entry]{}, err
	}
	return audit.List(s.db.Read(ctx), filter)
}

// RecordExport notes that the actor is taking a file out of Ogive.
func (s *Service) RecordExport(ctx context.Context, actor Actor, fileName string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "file.exported", Message: text.Say("Exported {{file}}", "file", fileName)})
	})
}
