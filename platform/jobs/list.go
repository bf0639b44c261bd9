package jobs

import (
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// Summary is a job as an administrator sees it, without its arguments and result.
type Summary struct {
	ID        int64        `json:"id"`
	Kind      string       `json:"kind"`
	OwnerName string       `json:"owner_name"`
	State     State        `json:"state" enum:"queued,running,done,failed,cancelled"`
	Progress  float64      `json:"progress"`
	Error     text.Message `json:"error,omitzero" gorm:"serializer:json"`
	Node      string       `json:"node" doc:"The computer that last took it."`
	CreatedAt time.Time    `json:"created_at"`
}

// List returns everyone's jobs, in one state or in any, newest first. The caller checks permission.
func List(read *gorm.DB, state State, listing db.Listing) (db.Page[Summary], error) {
	query := read.Table("jobs j").Joins("JOIN users u ON u.id = j.owner_id").
		Select("j.id, j.kind, u.name AS owner_name, j.state, j.progress, j.error, j.node, j.created_at").Order("j.id DESC")
	if state != "" {
		query = query.Where("j.state = ?", state)
	}
	return db.Paginate[Summary](query, "(j.kind || ' ' || u.name_key)", listing)
}

// Counts are the jobs that need an administrator's eye.
type Counts struct {
	Queued  int `json:"queued"`
	Running int `json:"running"`
	Failed  int `json:"failed" doc:"In the last seven days."`
}

// Count counts everyone's jobs. The caller checks permission.
func Count(read *gorm.DB) (Counts, error) {
	return db.One[Counts](read.Raw(`SELECT (SELECT COUNT(*) FROM jobs WHERE state = ?) AS queued, (SELECT COUNT(*) FROM jobs WHERE state = ?) AS running,
		(SELECT COUNT(*) FROM jobs WHERE state = ? AND alive_at > ?) AS failed`, Queued, Running, Failed, read.NowFunc().AddDate(0, 0, -7)))
}
