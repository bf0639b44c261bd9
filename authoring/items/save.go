package items

import (
	"context"
	"reflect"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
)

const titleLength = 200

// Prepared is a draft that has been cleaned and checked, outside a transaction.
type Prepared struct {
	draft   Draft
	summary Summary
}

// Prepare cleans a draft and says what is wrong with it.
func Prepare(draft Draft) (Prepared, error) {
	question, err := draft.Content.Decode()
	if err != nil {
		return Prepared{}, err
	}
	question.Tidy(markup.Clean)
	curve := draft.Parameters.Resolve(question.Body.Guess())
	for _, err := range []error{question.Check(), item.CheckLinks(draft.Links), curve.Check()} {
		if err != nil {
			return Prepared{}, err
		}
	}
	draft.Content = question.Encode()
	draft.AllNeeded = draft.AllNeeded && len(draft.Links) > 1
	stem := markup.Plain(question.Stem)
	options, _ := question.Body.Options()
	return Prepared{draft, Summary{
		Type: question.Type, Title: text.Shorten(stem, titleLength),
		SearchKey: text.Key(stem + " " + markup.Plain(strings.Join(options, " ")) + " " + question.Body.Key().Text),
		Curve:     curve, DifficultySet: draft.Parameters.B != nil, AllNeeded: draft.AllNeeded,
	}}, nil
}

// Create adds an item to a bank.
func (s *Service) Create(ctx context.Context, actor access.Actor, bankID int64, draft Draft) (created Item, err error) {
	err = s.edit(ctx, actor, bankID, draft, func(tx *gorm.DB, prepared Prepared) error {
		inserted, err := Insert(tx, actor, bankID, []Prepared{prepared})
		if err == nil {
			created = itemOf(inserted[0], prepared.draft)
		}
		return err
	})
	return created, err
}

// Update saves a new version on top of the one that the teacher was editing.
// A draft that changes nothing adds no version.
func (s *Service) Update(ctx context.Context, actor access.Actor, bankID int64, base Ref, draft Draft) (saved Item, err error) {
	err = s.edit(ctx, actor, bankID, draft, func(tx *gorm.DB, prepared Prepared) error {
		if saved, err = load(tx, bankID, base.ItemID); err != nil {
			return err
		}
		if reflect.DeepEqual(Draft{saved.Content, saved.Parameters, saved.Links, saved.AllNeeded}, prepared.draft) {
			return nil
		}
		if saved.Version != base.Version {
			return fault.Conflict("Someone saved version {{version}} of this item while you were editing. Nothing of yours was saved.", "version", saved.Version)
		}
		summary := prepared.summary
		summary.ID, summary.BankID, summary.Version, summary.Archived = saved.ID, bankID, saved.Version+1, saved.Archived
		if err := tx.Save(&summary).Error; err != nil {
			return err
		}
		if err := tx.Where("item_id = ?", summary.ID).Delete(&itemConcept{}).Error; err != nil {
			return err
		}
		saved = itemOf(summary, prepared.draft)
		return insertVersions(tx, actor, bankID, []Summary{summary}, []Prepared{prepared})
	})
	return saved, err
}

func (s *Service) edit(ctx context.Context, actor access.Actor, bankID int64, draft Draft, change func(*gorm.DB, Prepared) error) error {
	prepared, unfit := Prepare(draft)
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		if unfit != nil {
			return unfit
		}
		return change(tx, prepared)
	})
}

// Insert adds items to a bank. The caller has called bank.BeginEdit.
func Insert(tx *gorm.DB, author access.Actor, bankID int64, prepared []Prepared) ([]Summary, error) {
	summaries := make([]Summary, len(prepared))
	for i, p := range prepared {
		summaries[i] = p.summary
		summaries[i].BankID, summaries[i].Version = bankID, 1
	}
	if err := db.Insert(tx, summaries); err != nil {
		return nil, err
	}
	return summaries, insertVersions(tx, author, bankID, summaries, prepared)
}

func insertVersions(tx *gorm.DB, author access.Actor, bankID int64, summaries []Summary, prepared []Prepared) error {
	concepts, err := db.All[int64](tx.Table("nodes").Select("id").Where("bank_id = ? AND level = ? AND NOT archived", bankID, tree.Concept))
	if err != nil {
		return err
	}
	inBank := make(map[int64]bool, len(concepts))
	for _, id := range concepts {
		inBank[id] = true
	}
	versions := make([]Version, len(prepared))
	var links []itemConcept
	for i, p := range prepared {
		versions[i] = Version{Ref: Ref{summaries[i].ID, summaries[i].Version}, Draft: p.draft, AuthorID: author.ID}
		for _, link := range p.draft.Links {
			if !inBank[link.ConceptID] {
				return fault.Invalid("links", "One of the concepts is archived, or is not a concept of this bank.")
			}
			links = append(links, itemConcept{summaries[i].ID, link})
		}
	}
	if err := db.Insert(tx, versions); err != nil {
		return err
	}
	return db.Insert(tx, links)
}

// SetArchived takes an item out of tests, or puts it back.
func (s *Service) SetArchived(ctx context.Context, actor access.Actor, bankID, id int64, archived bool) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		return db.Changed(tx.Model(&Summary{}).Where("id = ? AND bank_id = ?", id, bankID).Update("archived", archived))
	})
}
