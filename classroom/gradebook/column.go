package gradebook

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// The limits of a term.
const (
	MaxColumns = 1000
	// MaxPoints bounds a maximum and a mark.
	MaxPoints = 1_000_000
)

// ColumnDraft is what a teacher sets on a column.
type ColumnDraft struct {
	Name       string  `json:"name"`
	MaxPoints  float64 `json:"max_points"`
	CategoryID int     `json:"category_id" required:"false" doc:"One of the term's categories, or 0."`
	Counts     bool    `json:"counts" doc:"Towards the total."`
	Archived   bool    `json:"archived" required:"false"`
}

// Column is a piece of work that students get a mark for.
type Column struct {
	ID       int64 `json:"id"`
	TermID   int64 `json:"term_id"`
	Position int   `json:"-"`
	ColumnDraft
	Released bool   `json:"released" doc:"Students see their marks."`
	Source   string `json:"source" doc:"What computes the marks, such as \"test\". Empty if they are typed or imported."`
	SourceID int64  `json:"source_id" doc:"For a test, its assignment."`
}

// TableName is for GORM.
func (Column) TableName() string { return "gradebook_columns" }

// Tidy returns the draft as a term stores it, or says what is wrong with it.
func (d ColumnDraft) Tidy(term Term) (_ ColumnDraft, err error) {
	if d.Name, err = fault.Name("name", d.Name); err != nil {
		return d, err
	}
	if !(d.MaxPoints > 0 && d.MaxPoints <= MaxPoints) {
		return d, fault.Invalid("max_points", "Give “{{name}}” a maximum above 0, and at most {{limit}}.", "name", d.Name, "limit", MaxPoints)
	}
	if _, ok := term.Scheme.Category(d.CategoryID); !ok && d.CategoryID != 0 {
		return d, fault.Invalid("category_id", "Choose one of the term’s categories.")
	}
	return d, nil
}

// LoadColumns returns a term's columns in order, archived ones too. The caller checks permission.
func LoadColumns(read *gorm.DB, termIDs ...int64) ([]Column, error) {
	return db.All[Column](read.Where("term_id IN ?", termIDs).Order("position, id"))
}

// AddColumns puts columns at the end of a term that LockTerm returned, and fills in their ids.
func AddColumns(tx *gorm.DB, term Term, columns []Column) error {
	if len(columns) == 0 {
		return nil
	}
	if err := term.RequireOpen(); err != nil {
		return err
	}
	existing, err := LoadColumns(tx, term.ID)
	if err != nil {
		return err
	}
	next := 0
	if len(existing) > 0 {
		next = existing[len(existing)-1].Position + 1
	}
	for i := range columns {
		c := &columns[i]
		if c.ColumnDraft, err = c.Tidy(term); err != nil {
			return err
		}
		c.TermID, c.Position = term.ID, next+i
	}
	if len(slices.DeleteFunc(existing, func(c Column) bool { return c.Archived }))+len(columns) > MaxColumns {
		return fault.New(fault.CodeTooLarge, "A term has at most {{limit}} columns. Start another term.", "limit", MaxColumns)
	}
	return db.Insert(tx, columns)
}

// RequireFreeName keeps names apart, since an import finds a column by its name.
func RequireFreeName(tx *gorm.DB, column Column) error {
	columns, err := LoadColumns(tx, column.TermID)
	if err == nil && !column.Archived && slices.ContainsFunc(columns, func(c Column) bool {
		return c.ID != column.ID && !c.Archived && text.Key(c.Name) == text.Key(column.Name)
	}) {
		return fault.Invalid("name", "The term already has a column of this name.")
	}
	return err
}

// CreateColumn adds a column for typed or imported marks.
func (s *Service) CreateColumn(ctx context.Context, actor access.Actor, termID int64, draft ColumnDraft) (Column, error) {
	one := []Column{{ColumnDraft: draft}}
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		term, err := LockTerm(tx, actor, termID)
		if err != nil {
			return err
		}
		if err := AddColumns(tx, term, one); err != nil {
			return err
		}
		return RequireFreeName(tx, one[0])
	})
	return one[0], err
}

// UpdateColumn changes, archives or restores a column. Its marks keep their points.
func (s *Service) UpdateColumn(ctx context.Context, actor access.Actor, termID, id int64, draft ColumnDraft) (column Column, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		term, err := LockTerm(tx, actor, termID)
		if err != nil {
			return err
		}
		if err := term.RequireOpen(); err != nil {
			return err
		}
		if column, err = db.One[Column](tx.Where("id = ? AND term_id = ?", id, termID)); err != nil {
			return err
		}
		if column.Source != "" && draft.MaxPoints != column.MaxPoints {
			return fault.Invalid("max_points", "The maximum of a computed column is fixed. Weigh it through its category.")
		}
		if column.ColumnDraft, err = draft.Tidy(term); err != nil {
			return err
		}
		if err := RequireFreeName(tx, column); err != nil {
			return err
		}
		if err := tx.Save(&column).Error; err != nil {
			return err
		}
		return term.Record(tx, actor, "column.updated", text.Say("Changed the column {{name}} of {{class}}, {{term}}", "name", column.Name))
	})
	return column, err
}

// OrderColumns puts the named columns first, in the order given.
func (s *Service) OrderColumns(ctx context.Context, actor access.Actor, termID int64, ids []int64) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if _, err := LockTerm(tx, actor, termID); err != nil {
			return err
		}
		columns, err := LoadColumns(tx, termID)
		if err != nil {
			return err
		}
		for _, column := range columns {
			position := slices.Index(ids, column.ID)
			if position < 0 {
				position = len(ids)
				ids = append(ids, column.ID)
			}
			if position != column.Position {
				if err := tx.Model(&column).Update("position", position).Error; err != nil {
					return err
				}
			}
		}
		return nil
	})
}
