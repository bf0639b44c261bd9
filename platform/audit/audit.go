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
	// SubjectID is the person whom it concerns, or 0. The message calls them {{name}}.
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
			SearchKey: searchKey(e.Action, e.Message),
		}
	}
	return db.Insert(tx, rows)
}

// Anonymise keeps the entries about people who are being erased, without their names.
func Anonymise(tx *gorm.DB, userIDs []int64) error {
	rows, err := db.All[entryRow](tx.Where("subject_id IN ?", userIDs))
	if err != nil {
		return err
	}
	for i, row := range rows {
		for _, personal := range []string{"name", "duplicate"} {
			if _, named := row.Message.Params[personal]; named {
				row.Message.Params[personal] = "…"
			}
		}
		rows[i].SubjectID, rows[i].SearchKey = nil, searchKey(row.Action, row.Message)
	}
	return db.Insert(db.Replacing(tx, []string{"id"}, "subject_id", "message", "search_key"), rows)
}

func searchKey(action string, message text.Message) string {
	return text.Key(action + " " + message.String())
}
