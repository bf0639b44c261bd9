package items

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Status is where an item stands. Only approved items are served.
type Status string

// The statuses.
const (
	InDraft  Status = "draft"
	InReview Status = "in_review"
	Approved Status = "approved"
	Retired  Status = "retired"
)

// readyStatus is that of a finished item which nobody has reviewed.
func readyStatus(read *gorm.DB, bankID int64) (Status, error) {
	reviewed, err := bank.NeedsReview(read, bankID)
	if reviewed {
		return InReview, err
	}
	return Approved, err
}

// Queued is an item that waits for a reviewer.
type Queued struct {
	ID         int64     `json:"id"`
	BankID     int64     `json:"bank_id"`
	BankName   string    `json:"bank_name"`
	Title      string    `json:"title"`
	Version    int       `json:"version"`
	EditorName string    `json:"editor_name"`
	UpdatedAt  time.Time `json:"updated_at"`
}

// Queue lists what the actor could approve, in all their banks, longest waiting first.
func (s *Service) Queue(ctx context.Context, actor access.Actor, listing db.Listing) (db.Page[Queued], error) {
	if !actor.Can(access.ReviewItems) || !actor.Can(access.ReadBanks) {
		return db.Page[Queued]{}, fault.Forbidden()
	}
	read := s.db.Read(ctx)
	query := read.Table("items").Joins("JOIN banks ON banks.id = bank_id JOIN users editor ON editor.id = editor_id").
		Select("items.id, bank_id, banks.name AS bank_name, title, version, editor.name AS editor_name, updated_at").
		Where("status = 'in_review' AND editor_id <> ? AND NOT banks.archived AND bank_id IN (?)", actor.ID, bank.Visible(read, actor).Select("banks.id")).
		Order("updated_at, items.id")
	return db.Paginate[Queued](query, "(items.search_key || ' ' || banks.name_key)", listing)
}

// MaxComment bounds a comment, in characters.
const MaxComment = 5000

// Comment is a colleague's remark on one version of an item.
type Comment struct {
	ID         int64     `json:"id"`
	ItemID     int64     `json:"-"`
	Version    int       `json:"version"`
	AuthorID   int64     `json:"-"`
	AuthorName string    `json:"author_name" gorm:"->"`
	Text       string    `json:"text"`
	CreatedAt  time.Time `json:"created_at"`
}

// TableName is for GORM.
func (Comment) TableName() string { return "item_comments" }

// Comments lists an item's comments, oldest first.
func (s *Service) Comments(ctx context.Context, actor access.Actor, bankID, id int64) ([]Comment, error) {
	if _, err := s.Get(ctx, actor, bankID, id); err != nil {
		return nil, err
	}
	return db.All[Comment](s.db.Read(ctx).Select("item_comments.*, users.name AS author_name").
		Joins("JOIN users ON users.id = author_id").Where("item_id = ?", id).Order("item_comments.id"))
}

// Comment adds a remark. Anyone who can view the bank may.
func (s *Service) Comment(ctx context.Context, actor access.Actor, bankID, id int64, remark string) error {
	stored, err := s.Get(ctx, actor, bankID, id)
	if err != nil {
		return err
	}
	remark = text.TidyComment(remark)
	if remark == "" || utf8.RuneCountInString(remark) > MaxComment {
		return fault.Invalid("text", "Write a comment of at most {{limit}} characters.", "limit", MaxComment)
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Create(&Comment{ItemID: id, Version: stored.Version, AuthorID: actor.ID, Text: remark}).Error
	})
}

// mayApprove keeps a bank that asks for review from being approved by its own writer.
func mayApprove(tx *gorm.DB, actor access.Actor, bankID int64, chosen []Summary) error {
	reviewed, err := bank.NeedsReview(tx, bankID)
	if err != nil {
		return err
	}
	if !reviewed {
		return bank.Require(tx, actor, bankID, bank.Edit)
	}
	if err := actor.Require(access.ReviewItems); err != nil {
		return err
	}
	if i := slices.IndexFunc(chosen, func(s Summary) bool { return s.EditorID == actor.ID && s.Status != Approved }); i >= 0 {
		return fault.Conflict("You wrote the latest version of “{{title}}”, so someone else must approve it.", "title", chosen[i].Title)
	}
	return nil
}
