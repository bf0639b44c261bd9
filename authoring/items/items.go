// Package items stores a bank's items. Every edit adds a version, and no
// version ever changes, so what a student saw can always be shown again.
package items

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Draft is all that a teacher writes about an item.
type Draft struct {
	Content    item.Content    `json:"content" gorm:"serializer:json"`
	Parameters item.Parameters `json:"parameters" gorm:"serializer:json" required:"false"`
	Links      []item.Link     `json:"links" gorm:"serializer:json" maxItems:"100"`
	AllNeeded  bool            `json:"all_needed" required:"false" doc:"A student must know every linked concept; otherwise each one helps."`
}

// Ref names one version of an item.
type Ref struct {
	ItemID  int64 `json:"item_id"`
	Version int   `json:"version"`
}

// Version is an item as it was saved once.
type Version struct {
	Ref
	Draft
	AuthorID   int64     `json:"-"`
	AuthorName string    `json:"author_name" gorm:"->"`
	CreatedAt  time.Time `json:"created_at"`
}

// TableName is for GORM.
func (Version) TableName() string { return "item_versions" }

// Summary is what a list shows of an item's latest version.
type Summary struct {
	ID            int64      `json:"id"`
	BankID        int64      `json:"bank_id"`
	Version       int        `json:"version"`
	Type          item.Type  `json:"type"`
	Title         string     `json:"title" doc:"The start of the question, as plain text."`
	SearchKey     string     `json:"-"`
	Curve         item.Curve `json:"curve" gorm:"embedded" doc:"The teacher's parameters, with assumed values filled in."`
	DifficultySet bool       `json:"difficulty_set" doc:"False when the difficulty is assumed."`
	AllNeeded     bool       `json:"all_needed"`
	Archived      bool       `json:"archived"`
	UpdatedAt     time.Time  `json:"updated_at"`

	Links      []item.Link `json:"links" gorm:"-"`
	Calibrated *Calibrated `json:"calibrated,omitempty" gorm:"-" doc:"Only in lists: the values that tests use instead of the curve."`
}

// TableName is for GORM.
func (Summary) TableName() string { return "items" }

// Item is an item with its latest version in full.
type Item struct {
	Summary
	Content    item.Content    `json:"content"`
	Parameters item.Parameters `json:"parameters"`
}

type itemConcept struct {
	ItemID int64
	item.Link
}

// Filter narrows a list of items.
type Filter struct {
	NodeID   int64     `query:"node_id" doc:"Only items on this unit, topic or concept."`
	Type     item.Type `query:"type" pattern:"^[a-z_]*$"`
	Archived bool      `query:"archived"`
}

// List returns a bank's items, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, bankID int64, filter Filter, listing db.Listing) (db.Page[Summary], error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return db.Page[Summary]{}, err
	}
	query := read.Model(&Summary{}).Where("bank_id = ? AND archived = ?", bankID, filter.Archived).Order("id DESC")
	if filter.Type != "" {
		query = query.Where("type = ?", filter.Type)
	}
	if filter.NodeID != 0 {
		query = query.Where(`id IN (SELECT item_id FROM item_concepts WHERE concept_id IN (
			SELECT concept.id FROM nodes concept JOIN nodes topic ON topic.id = concept.parent_id
			WHERE concept.bank_id = ? AND ? IN (concept.id, topic.id, topic.parent_id)))`, bankID, filter.NodeID)
	}
	page, err := db.Paginate[Summary](query, "search_key", listing)
	if err != nil {
		return page, err
	}
	ids := make([]int64, len(page.Rows))
	for i, row := range page.Rows {
		ids[i] = row.ID
	}
	calibrated, err := LoadCalibrated(read, bankID, ids...)
	if err != nil {
		return page, err
	}
	for i, row := range page.Rows {
		if values, ok := calibrated[row.ID]; ok {
			page.Rows[i].Calibrated = &values
		}
	}
	return page, fillLinks(read, page.Rows, ids)
}

// fillLinks loads the links of the items that ids, a list or a query, names.
func fillLinks(read *gorm.DB, summaries []Summary, ids any) error {
	links, err := db.All[itemConcept](read.Where("item_id IN (?)", ids).Order("item_id, concept_id"))
	byItem := map[int64][]item.Link{}
	for _, link := range links {
		byItem[link.ItemID] = append(byItem[link.ItemID], link.Link)
	}
	for i := range summaries {
		summaries[i].Links = byItem[summaries[i].ID]
	}
	return err
}

// Servable returns the items that tests may use and that test one of the
// concepts, without titles. The caller checks permission.
func Servable(read *gorm.DB, bankID int64, conceptIDs []int64) ([]Summary, error) {
	servable := read.Model(&Summary{}).Where("bank_id = ? AND archived = FALSE", bankID).
		Where("id IN (SELECT item_id FROM item_concepts WHERE concept_id IN ?)", conceptIDs).Session(&gorm.Session{})
	summaries, err := db.All[Summary](servable.Omit("title", "search_key", "updated_at").Order("id"))
	if err != nil {
		return nil, err
	}
	return summaries, fillLinks(read, summaries, servable.Select("id"))
}

// Get returns an item's latest version.
func (s *Service) Get(ctx context.Context, actor access.Actor, bankID, id int64) (Item, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return Item{}, err
	}
	return load(read, bankID, id)
}

func load(read *gorm.DB, bankID, id int64) (Item, error) {
	summary, err := db.One[Summary](read.Where("id = ? AND bank_id = ?", id, bankID))
	if err != nil {
		return Item{}, err
	}
	version, err := LoadVersion(read, Ref{id, summary.Version})
	return itemOf(summary, version.Draft), err
}

func itemOf(summary Summary, draft Draft) Item {
	summary.Links = draft.Links
	return Item{summary, draft.Content, draft.Parameters}
}

// LoadVersion returns one version. The caller checks permission.
func LoadVersion(read *gorm.DB, ref Ref) (Version, error) {
	return db.One[Version](read.Where("item_id = ? AND version = ?", ref.ItemID, ref.Version))
}

// Versions lists an item's versions, newest first.
func (s *Service) Versions(ctx context.Context, actor access.Actor, bankID, id int64) ([]Version, error) {
	if _, err := s.Get(ctx, actor, bankID, id); err != nil {
		return nil, err
	}
	return db.All[Version](s.db.Read(ctx).Select("item_versions.*, users.name AS author_name").
		Joins("JOIN users ON users.id = author_id").Where("item_id = ?", id).Order("version DESC"))
}
