package calibration

import (
	"context"
	"math"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Sheet is the answers to an answer sheet. It keeps no names.
type Sheet struct {
	ID        int64        `json:"id"`
	BankID    int64        `json:"bank_id"`
	Name      string       `json:"name"`
	NameKey   string       `json:"-"`
	Digest    string       `json:"-"`
	Students  int          `json:"students"`
	Items     int          `json:"items"`
	Archived  bool         `json:"archived" doc:"Its answers do not count."`
	Content   sheetContent `json:"-" gorm:"serializer:json"`
	CreatedAt time.Time    `json:"created_at"`
}

// TableName is for GORM.
func (Sheet) TableName() string { return "answer_sheets" }

type sheetContent struct {
	Columns []sheetColumn `json:"columns"`
	// Rows hold, for each student, a column's place and then its value, in turn.
	// The value is a score, or else an option from 1 with 0 for no answer.
	Rows [][]int `json:"rows"`
}

type sheetColumn struct {
	items.Ref
	// Top is the score for full credit, or 0 where the values are options.
	Top int `json:"top"`
}

func (e *Evidence) addSheets(query *gorm.DB) error {
	sheets, err := db.All[Sheet](query.Order("id"))
	for i := 0; err == nil && i < len(sheets); i++ {
		err = e.addSheet(sheets[i])
	}
	return err
}

func (e *Evidence) addSheet(sheet Sheet) error {
	if err := e.compare(items.Refs(sheet.Content.Columns, func(c sheetColumn) items.Ref { return c.Ref })...); err != nil {
		return err
	}
	for _, row := range sheet.Content.Rows {
		sitting := Sitting{SheetID: sheet.ID, StartedAt: sheet.CreatedAt}
		for k := 0; k < len(row); k += 2 {
			column, value := sheet.Content.Columns[row[k]], row[k+1]
			answer, score := &item.Answer{Skipped: true}, 0.0
			if column.Top > 0 {
				answer, score = nil, float64(value)/float64(column.Top)
			} else if value > 0 {
				answer, score = &item.Answer{Choices: []int{value - 1}}, math.NaN()
			}
			if marked, counts, err := e.mark(column.Ref, answer, score); err != nil {
				return err
			} else if counts {
				sitting.Answers = append(sitting.Answers, marked)
			}
		}
		e.Sittings = append(e.Sittings, sitting)
	}
	return nil
}

// Sheets lists a bank's answer sheets, newest first.
func (s *Service) Sheets(ctx context.Context, actor access.Actor, bankID int64, listing db.Listing) (db.Page[Sheet], error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return db.Page[Sheet]{}, err
	}
	return db.Paginate[Sheet](read.Model(&Sheet{}).Select(sheetColumns).Where("bank_id = ?", bankID).Order("id DESC"), "name_key", listing)
}

const sheetColumns = "id, bank_id, name, students, items, archived, created_at"

func loadSheet(read *gorm.DB, actor access.Actor, id int64, needed bank.Access) (Sheet, error) {
	if err := actor.Require(access.ReadBanks); err != nil {
		return Sheet{}, err
	}
	sheet, err := db.One[Sheet](read.Select(sheetColumns).Where("id = ?", id))
	if err != nil {
		return Sheet{}, err
	}
	return sheet, bank.Require(read, actor, sheet.BankID, needed)
}

// SheetEvidence returns an answer sheet with its marked answers.
func SheetEvidence(read *gorm.DB, actor access.Actor, id int64) (Sheet, *Evidence, error) {
	sheet, err := loadSheet(read, actor, id, bank.View)
	if err != nil {
		return Sheet{}, nil, err
	}
	if sheet, err = db.One[Sheet](read.Where("id = ?", id)); err != nil {
		return Sheet{}, nil, err
	}
	ids := make([]int64, len(sheet.Content.Columns))
	for i, column := range sheet.Content.Columns {
		ids[i] = column.ItemID
	}
	evidence, err := newEvidence(read, sheet.BankID, ids...)
	if err != nil {
		return Sheet{}, nil, err
	}
	return sheet, evidence, evidence.addSheet(sheet)
}

// SetSheetArchived leaves an answer sheet out of later runs, or counts it again.
func (s *Service) SetSheetArchived(ctx context.Context, actor access.Actor, id int64, archived bool) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		sheet, err := loadSheet(tx, actor, id, bank.Edit)
		if err != nil {
			return err
		}
		if err := tx.Model(&Sheet{ID: id}).Update("archived", archived).Error; err != nil {
			return err
		}
		event := audit.Event{ActorID: actor.ID, Action: "answer_sheet.restored", Message: text.Say("Restored the answer sheet {{name}}", "name", sheet.Name)}
		if archived {
			event.Action, event.Message = "answer_sheet.archived", text.Say("Archived the answer sheet {{name}}", "name", sheet.Name)
		}
		return audit.Record(tx, event)
	})
}
