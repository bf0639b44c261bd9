package audit

import (
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// Entry is a recorded event.
type Entry struct {
	ID        int64        `json:"id"`
	ActorName string       `json:"actor_name" doc:"Empty for the command line."`
	Action    string       `json:"action"`
	Message   text.Message `json:"message" gorm:"serializer:json"`
	CreatedAt time.Time    `json:"created_at"`
}

// Filter narrows the log.
type Filter struct {
	db.Listing
	Kind   string    `query:"kind" enum:"roles,marks,regrades,imports,exports,privacy"`
	Since  time.Time `query:"since"`
	Before time.Time `query:"before"`
}

var actionsOfKind = map[string][]string{
	"roles":    {"role.created", "role.updated", "role.deleted", "user.created", "user.roles_changed", "token.created", "token.revoked", "provider.saved", "provider.deleted"},
	"marks":    {"marks.changed", "marks.corrected", "marks.released", "response.marked", "column.rubric_changed", "paper.entered", "paper.removed", "term.closed", "term.reopened"},
	"regrades": {"item.regraded"},
	"imports":  {"sheet.imported", "sheet.import_undone", "items.imported", "items.import_undone", "answer_sheet.added", "corpus.imported"},
	"exports":  {"file.exported", "backup.started"},
	"privacy":  {"user.erased", "corpus.deleted", "user.handed_over", "class.archived", "class.restored"},
}

// List returns entries, newest first. The caller checks permission.
func List(read *gorm.DB, filter Filter) (db.Page[Entry], error) {
	query, order := read.Table("audit_entries e").Select("e.id"), "e.id DESC"
	if filter.Kind != "" {
		query = query.Where("action IN ?", actionsOfKind[filter.Kind])
	}
	for condition, moment := range map[string]time.Time{"created_at >= ?": filter.Since, "created_at < ?": filter.Before} {
		if !moment.IsZero() {
			query, order = query.Where(condition, moment.UTC()), "e.created_at DESC, e.id DESC"
		}
	}
	for _, pattern := range db.Patterns(filter.Search) {
		namesSomeone, err := db.Exists(read.Table("users").Where("name_key"+db.Like, pattern))
		if err != nil {
			return db.Page[Entry]{}, err
		}
		// Most words name nobody, and then the whole log is searched a quarter faster.
		matches := read.Where("search_key"+db.Like, pattern)
		if namesSomeone {
			matches = matches.Or("actor_id IN (SELECT id FROM users WHERE name_key"+db.Like+")", pattern)
		}
		query = query.Where(matches)
	}
	ids, err := db.PaginateIDs(query.Order(order), filter.Listing)
	if err != nil {
		return db.Page[Entry]{}, err
	}
	rows, err := db.All[Entry](read.Table("audit_entries e").Joins("LEFT JOIN users u ON u.id = e.actor_id").
		Select("e.id, COALESCE(u.name, '') AS actor_name, e.action, e.message, e.created_at").Where("e.id IN ?", ids.Rows).Order(order))
	return db.Page[Entry]{Rows: rows, Total: ids.Total, AtLeast: ids.AtLeast}, err
}
