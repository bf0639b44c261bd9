package gradebook

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Term is a part of a class's year, with columns and a total of its own.
type Term struct {
	ID             int64       `json:"id"`
	ClassID        int64       `json:"class_id"`
	Name           string      `json:"name"`
	Scheme         mark.Scheme `json:"scheme" gorm:"serializer:json"`
	TotalsReleased bool        `json:"totals_released"`
	Closed         bool        `json:"closed"`
	Revision       int64       `json:"revision" doc:"Rises with every change."`
}

// TableName is for GORM.
func (Term) TableName() string { return "gradebook_terms" }

// MaxTerms bounds the terms of one class.
const MaxTerms = 100

// LoadTerms returns a class's terms, oldest first. The caller checks permission.
func LoadTerms(read *gorm.DB, classID int64) ([]Term, error) {
	return db.All[Term](read.Where("class_id = ?", classID).Order("id"))
}

// ReadableTerm returns a term of a class that the actor may see.
func ReadableTerm(read *gorm.DB, actor access.Actor, id int64) (Term, error) {
	if err := roster.MayRead(actor); err != nil {
		return Term{}, err
	}
	return db.One[Term](read.Where("id = ? AND class_id IN (?)", id, roster.Readable(read, actor).Select("classes.id")))
}

// WritableTerm returns a term whose marks the actor may change.
func WritableTerm(read *gorm.DB, actor access.Actor, id int64) (Term, error) {
	term, err := ReadableTerm(read, actor, id)
	if err == nil {
		_, err = roster.RequireTeacher(read, actor, term.ClassID, access.WriteGradebook)
	}
	return term, err
}

// LockTerm starts a change to a term: it checks permission, makes other changes
// wait, and returns the term with its revision already raised.
func LockTerm(tx *gorm.DB, actor access.Actor, id int64) (Term, error) {
	if _, err := WritableTerm(tx, actor, id); err != nil {
		return Term{}, err
	}
	return nextRevision(tx, id)
}

func nextRevision(tx *gorm.DB, id int64) (Term, error) {
	if err := tx.Model(&Term{ID: id}).Update("revision", gorm.Expr("revision + 1")).Error; err != nil {
		return Term{}, err
	}
	return db.One[Term](tx.Where("id = ?", id))
}

// RequireOpen refuses a closed term.
func (t Term) RequireOpen() error {
	if t.Closed {
		return fault.Conflict("“{{term}}” is closed. Reopen it to change anything but a mark.", "term", t.said())
	}
	return nil
}

// Terms returns a class's terms, oldest first. A class always has one, and each of its tests has a column.
func (s *Service) Terms(ctx context.Context, actor access.Actor, classID int64) ([]Term, error) {
	read := s.db.Read(ctx)
	if _, err := roster.RequireReader(read, actor, classID); err != nil {
		return nil, err
	}
	if err := s.catchUp(ctx, classID); err != nil {
		return nil, err
	}
	return LoadTerms(read, classID)
}

// lockClass makes changes to a class's list of terms take turns.
func lockClass(tx *gorm.DB, classID int64) ([]Term, error) {
	if _, err := db.One[roster.Class](db.Locked(tx).Where("id = ?", classID)); err != nil {
		return nil, err
	}
	return LoadTerms(tx, classID)
}

// AddTerm starts a term with the scheme of the one before. The caller checks permission.
func AddTerm(tx *gorm.DB, classID int64, name string) (Term, error) {
	terms, err := lockClass(tx, classID)
	if err != nil {
		return Term{}, err
	}
	term := Term{ClassID: classID, Scheme: mark.Scheme{Scale: mark.Letters(), Decimals: 1}}
	if len(terms) >= MaxTerms {
		return term, fault.New(fault.CodeTooLarge, "A class has at most {{limit}} terms.", "limit", MaxTerms)
	} else if len(terms) > 0 {
		term.Scheme = terms[len(terms)-1].Scheme
	}
	term.Scheme.Gaps = mark.GapsUndecided
	if term.Name, err = termName(terms, 0, name); err != nil {
		return term, err
	}
	return term, tx.Create(&term).Error
}

func termName(terms []Term, id int64, typed string) (string, error) {
	name, err := fault.Name("name", typed)
	if err == nil && slices.ContainsFunc(terms, func(t Term) bool { return t.ID != id && text.Key(t.Name) == text.Key(name) }) {
		err = fault.Invalid("name", "The class already has a term of this name.")
	}
	return name, err
}

// CreateTerm starts a term. Tests that are assigned from now on go into it.
func (s *Service) CreateTerm(ctx context.Context, actor access.Actor, classID int64, name string) (term Term, err error) {
	if _, err := roster.RequireTeacher(s.db.Read(ctx), actor, classID, access.WriteGradebook); err != nil {
		return term, err
	}
	if err := s.catchUp(ctx, classID); err != nil {
		return term, err
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		term, err = AddTerm(tx, classID, name)
		return err
	})
	return term, err
}

// TermDraft is a term as it is submitted.
type TermDraft struct {
	Name   string      `json:"name"`
	Scheme mark.Scheme `json:"scheme"`
}

// UpdateTerm renames a term and sets how its total is worked out.
func (s *Service) UpdateTerm(ctx context.Context, actor access.Actor, id int64, draft TermDraft) (term Term, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if term, err = LockTerm(tx, actor, id); err != nil {
			return err
		}
		if err := term.RequireOpen(); err != nil {
			return err
		}
		terms, err := LoadTerms(tx, term.ClassID)
		if err != nil {
			return err
		}
		if term.Name, err = termName(terms, id, draft.Name); err != nil {
			return err
		}
		if term.Scheme, err = draft.Scheme.Tidy(); err != nil {
			return err
		}
		kept := []int{0}
		for _, category := range term.Scheme.Categories {
			kept = append(kept, category.ID)
		}
		if err := tx.Model(&Column{}).Where("term_id = ? AND category_id NOT IN ?", id, kept).Update("category_id", 0).Error; err != nil {
			return err
		}
		if err := tx.Save(&term).Error; err != nil {
			return err
		}
		return term.Record(tx, actor, "term.updated", text.Say("Changed the grading of {{class}}, {{term}}"))
	})
	return term, err
}

// CloseTerm freezes a term, with its computed marks as they now stand.
func (s *Service) CloseTerm(ctx context.Context, actor access.Actor, id int64) error {
	term, err := WritableTerm(s.db.Read(ctx), actor, id)
	if err != nil {
		return err
	}
	if err := s.catchUp(ctx, term.ClassID); err != nil {
		return err
	}
	return s.revise(ctx, actor, id, nil, func(book *Book) (func(*gorm.DB, Term) error, error) {
		edits := book.toHold(func(Column) bool { return true })
		return func(tx *gorm.DB, term Term) error {
			if _, err := Write(tx, actor, term, Change{Cause: ByClosing}, edits); err != nil {
				return err
			}
			if err := tx.Model(&term).Update("closed", true).Error; err != nil {
				return err
			}
			return term.Record(tx, actor, "term.closed", text.Say("Closed {{class}}, {{term}}"))
		}, book.Term.RequireOpen()
	})
}

// ReopenTerm lets a closed term change again, and its computed marks follow their sources.
func (s *Service) ReopenTerm(ctx context.Context, actor access.Actor, id int64, reason string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		term, err := LockTerm(tx, actor, id)
		if err != nil {
			return err
		}
		if reason, err = term.CheckReason(reason); err != nil || !term.Closed {
			return err
		}
		if err := tx.Model(&term).Update("closed", false).Error; err != nil {
			return err
		}
		return term.Record(tx, actor, "term.reopened", text.Say("Reopened {{class}}, {{term}}: {{reason}}", "reason", reason))
	})
}
