// Package items stores a bank's items. Every edit adds a version, and no
// version ever changes, so what a student saw can always be shown again.
package items

import (
	"context"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
)

// Service is the package's entry point.
type Service struct {
	db               *db.DB
	needingAttention func(read *gorm.DB, bankID int64) ([]int64, error)
	duplicateLists   *lru.Cache[int64, duplicateList]
}

// New returns the service. needingAttention lists the items that students' answers have cast doubt on.
func New(database *db.DB, needingAttention func(read *gorm.DB, bankID int64) ([]int64, error)) *Service {
	duplicateLists, _ := lru.New[int64, duplicateList](32) // It fails only for a size below 1.
	return &Service{database, needingAttention, duplicateLists}
}

// Draft is all that a teacher writes about an item.
type Draft struct {
	Content    item.Content    `json:"content" gorm:"serializer:json"`
	Parameters item.Parameters `json:"parameters" gorm:"serializer:json" required:"false"`
	Links      []item.Link     `json:"links" gorm:"serializer:json" maxItems:"100"`
	AllNeeded  bool            `json:"all_needed" required:"false" doc:"A student must know every linked concept; otherwise each one helps."`

	Tags       []string `json:"tags,omitzero" gorm:"-" doc:"Left out, they stay as they are. They are not part of a version."`
	Unfinished bool     `json:"unfinished,omitzero" gorm:"-" doc:"Keep it as a draft, which no test uses."`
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
	Lines      []string  `json:"lines,omitempty" gorm:"-" doc:"The content in plain words, for comparing versions."`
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
	Status        Status     `json:"status" enum:"draft,in_review,approved,retired"`
	Serving       item.Use   `json:"serving,omitempty" enum:"practice,written,nowhere" doc:"Absent when it suits every test."`
	PassageKey    string     `json:"passage_key,omitempty"`
	ExamOnly      bool       `json:"exam_only,omitzero" gorm:"->" doc:"Practice never asks it."`
	AuthorID      int64      `json:"author_id"`
	EditorID      int64      `json:"editor_id" doc:"Who saved the latest version."`
	// Fingerprint is a hash of the first version's content, by which an import
	// knows the item again even after edits. Near-duplicates share a Gist.
	Fingerprint int64     `json:"-"`
	Gist        int64     `json:"-"`
	UpdatedAt   time.Time `json:"updated_at"`

	Links      []item.Link `json:"links" gorm:"-"`
	Tags       []string    `json:"tags" gorm:"-"`
	AuthorName string      `json:"author_name" gorm:"->"`
	Comments   int         `json:"comments" gorm:"->"`
	Duplicate  bool        `json:"duplicate" gorm:"->" doc:"Another item of the bank has the same words."`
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
	// The rest is copied from the item, for counting.
	Difficulty   int
	Guess, Slip  float64
	OneOfSeveral bool
}

// fillLinks loads the links of the items that ids, a list or a query, names.
func fillLinks(read *gorm.DB, summaries []Summary, ids []int64) error {
	links, err := db.All[itemConcept](read.Select("item_id, concept_id, importance").Where("item_id IN (?)", ids).Order("item_id, concept_id"))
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
	return servableAmong(read, bankID, read.Table("item_concepts").Select("item_id").Where("concept_id IN ?", conceptIDs))
}

// ServableAmong is Servable for up to some thousands of named items.
func ServableAmong(read *gorm.DB, bankID int64, ids []int64) ([]Summary, error) {
	return servableAmong(read, bankID, ids)
}

func servableAmong(read *gorm.DB, bankID int64, ids any) ([]Summary, error) {
	// The sum keeps SQLite from walking through the whole bank. GORM's own scanning took half of the time.
	rows, err := read.Raw(`SELECT id, version, a, b, c, s, all_needed, serving, passage_key, exam_only, concept_id, importance
		FROM items JOIN item_concepts ON item_id = id WHERE bank_id + 0 = ? AND status = 'approved' AND serving <> 'nowhere' AND id IN (?)
		ORDER BY id, concept_id`, bankID, ids).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var summaries []Summary
	var s Summary
	var link item.Link
	for rows.Next() {
		err := rows.Scan(&s.ID, &s.Version, &s.Curve.A, &s.Curve.B, &s.Curve.C, &s.Curve.S, &s.AllNeeded, (*string)(&s.Serving), &s.PassageKey, &s.ExamOnly, &link.ConceptID, &link.Importance)
		if err != nil {
			return nil, err
		}
		if summaries == nil || summaries[len(summaries)-1].ID != s.ID {
			summaries = append(summaries, s)
		}
		last := &summaries[len(summaries)-1]
		last.Links = append(last.Links, link)
	}
	return summaries, rows.Err()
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
	found, err := Load(read, []int64{id})
	if err != nil {
		return Item{}, err
	}
	if len(found) == 0 || found[0].BankID != bankID {
		return Item{}, fault.NotFound()
	}
	return found[0], nil
}

// Load returns up to some thousands of items in full, newest first. The caller checks permission.
func Load(read *gorm.DB, ids []int64) ([]Item, error) {
	summaries, err := loadSummaries(read, ids)
	if err != nil {
		return nil, err
	}
	versions, err := LoadVersions(read, Refs(summaries, func(s Summary) Ref { return Ref{s.ID, s.Version} }))
	loaded := make([]Item, len(summaries))
	for i, summary := range summaries {
		draft := versions[Ref{summary.ID, summary.Version}]
		summary.Links = draft.Links
		loaded[i] = Item{summary, draft.Content, draft.Parameters}
	}
	return loaded, err
}

// LoadVersion returns one version. The caller checks permission.
func LoadVersion(read *gorm.DB, ref Ref) (Version, error) {
	return db.One[Version](read.Where("item_id = ? AND version = ?", ref.ItemID, ref.Version))
}

// Refs lists the version that each row is about.
func Refs[T any](rows []T, ref func(T) Ref) []Ref {
	refs := make([]Ref, len(rows))
	for i, row := range rows {
		refs[i] = ref(row)
	}
	return refs
}

// LoadVersions returns those of the versions that exist. The caller checks permission.
func LoadVersions(read *gorm.DB, refs []Ref) (map[Ref]Version, error) {
	const batch = 5000
	found := make(map[Ref]Version, len(refs))
	for some := range slices.Chunk(refs, batch) {
		ids, numbers := make([]int64, len(some)), make([]int, len(some))
		for i, ref := range some {
			ids[i], numbers[i] = ref.ItemID, ref.Version
		}
		slices.Sort(numbers)
		versions, err := db.All[Version](read.Where("item_id IN ? AND version + 0 IN ?", ids, slices.Compact(numbers)))
		if err != nil {
			return nil, err
		}
		for _, version := range versions {
			found[version.Ref] = version
		}
	}
	return found, nil
}

// Versions lists an item's versions, newest first.
func (s *Service) Versions(ctx context.Context, actor access.Actor, bankID, id int64) ([]Version, error) {
	if _, err := s.Get(ctx, actor, bankID, id); err != nil {
		return nil, err
	}
	versions, err := db.All[Version](s.db.Read(ctx).Select("item_versions.*, users.name AS author_name").
		Joins("JOIN users ON users.id = author_id").Where("item_id = ?", id).Order("version DESC"))
	if err != nil {
		return nil, err
	}
	for i, version := range versions {
		question, err := version.Content.Decode()
		if err != nil {
			return nil, err
		}
		versions[i].Lines = plainLines(question)
	}
	return versions, nil
}

func plainLines(question item.Question) (lines []string) {
	parts := append(append([]string{question.Stem}, question.Body.Lines()...), question.Feedback)
	if question.Passage != nil {
		parts = append([]string{question.Passage.Text}, parts...)
	}
	for _, part := range parts {
		line := markup.Plain(part)
		// The start of its id shows that a picture or a recording was replaced.
		for _, file := range item.MediaAddress.FindAllStringSubmatch(part, -1) {
			line += " #" + file[1][:4]
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
