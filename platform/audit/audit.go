// Package audit records who changed what. An entry is written in the same
// transaction as its change, so neither exists without the other.
package audit

import (
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// Event is a change worth recording.
type Event struct {
	// ActorID is who did it, or 0 for the command line.
	ActorID int64
	// SubjectID is the person whom it concerns, or 0.
	SubjectID int64
	// Action is a stable name such as "role.updated".
	Action  string
	Message text.Message
}

type entryRow struct {
	ID                 int64
	ActorID, SubjectID *int64
	Action             string
	Message            text.Message `gorm:"serializer:json"`
	SearchKey          string
	CreatedAt          time.Time
}

func (entryRow) TableName() string { return "audit_entries" }

// Record adds events to the log.
func Record(tx *gorm.DB, events ...Event) error {
	rows := make([]entryRow, len(events))
	for i, e := range events {
		rows[i] = entryRow{
			ActorID: db.OrNull(e.ActorID), SubjectID: db.OrNull(e.SubjectID), Action: e.Action, Message: e.Message,
			SearchKey: text.Key(e.Action + " " + e.Message.String()),
		}
	}
	return db.Insert(tx, rows)
}

// Entry is a recorded event.
type Entry struct {
	ID        int64        `json:"id"`
	ActorName string       `json:"actor_name" doc:"Empty for the command line."`
	Action    string       `json:"action"`
	Message   text.Message `json:"message" gorm:"serializer:json"`
	CreatedAt time.Time    `json:"created_at"`
}

// List returns entries, newest first. The caller checks permission.
func List(read *gorm.DB, listing db.Listing) (db.Page[Entry], error) {
	query := read.Table("audit_entries e").Joins("LEFT JOIN users u ON u.id = e.actor_id").
		Select("e.id, COALESCE(u.name, '') AS actor_name, e.action, e.message, e.created_at").Order("e.id DESC")
	return db.Paginate[Entry](query, "(e.search_key || ' ' || COALESCE(u.name_key, ''))", listing)
}
