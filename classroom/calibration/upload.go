package calibration

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Limits of one answer sheet.
const (
	MaxSheetBytes   = 10 << 20
	MaxSheetItems   = 1000
	MaxSheetAnswers = 1_000_000
)

// Upload is a file of answers, and how to read it.
type Upload struct {
	File    []byte            `json:"file" doc:"A CSV or Excel file."`
	Cells   answersheet.Cells `json:"cells" enum:"scores,choices"`
	Blank   answersheet.Blank `json:"blank,omitempty" enum:"auto,wrong,missing" doc:"What an empty cell is. By default, wrong if few are empty."`
	Name    string            `json:"name,omitempty"`
	ItemIDs []int64           `json:"item_ids,omitempty" maxItems:"1000" doc:"The item of each column; 0 leaves it out."`
}

// Preview is what a file would add.
type Preview struct {
	Students int            `json:"students"`
	Columns  []Column       `json:"columns"`
	Notes    []text.Message `json:"notes"`
}

// Column is one item of a file.
type Column struct {
	Name    string `json:"name"`
	Answers int    `json:"answers"`
	Top     int    `json:"top" doc:"The highest score, which counts as full credit."`
	ItemID  int64  `json:"item_id" doc:"The one item whose question starts like the name, or 0."`
}

func (u Upload) read(read *gorm.DB, actor access.Actor, bankID int64) (*answersheet.Sheet, error) {
	if err := bank.Require(read, actor, bankID, bank.Edit); err != nil {
		return nil, err
	}
	if len(u.File) > MaxSheetBytes {
		return nil, fault.New(fault.CodeTooLarge, "An answer sheet is at most {{limit}} MB.", "limit", MaxSheetBytes>>20)
	}
	sheet, err := answersheet.Read(u.File, u.Cells)
	if err != nil {
		return nil, err
	}
	if len(sheet.Items) > MaxSheetItems || len(sheet.Items)*len(sheet.Students) > MaxSheetAnswers {
		return nil, fault.New(fault.CodeTooLarge, "An answer sheet has at most {{items}} items and {{cells}} cells.", "items", MaxSheetItems, "cells", MaxSheetAnswers)
	}
	sheet.FillBlanks(u.Blank)
	return sheet, nil
}

// PreviewSheet reads a file and stores nothing.
func (s *Service) PreviewSheet(ctx context.Context, actor access.Actor, bankID int64, upload Upload) (Preview, error) {
	read := s.db.Read(ctx)
	sheet, err := upload.read(read, actor, bankID)
	if err != nil {
		return Preview{}, err
	}
	headings := make([]string, len(sheet.Items))
	for i, it := range sheet.Items {
		headings[i] = it.Name
	}
	candidates, err := items.Titled(read, bankID, headings)
	for i := range candidates {
		candidates[i].SearchKey = text.Key(candidates[i].Title)
	}
	preview := Preview{Notes: sheet.Notes}
	for _, it := range sheet.Items {
		preview.Columns = append(preview.Columns, Column{Name: it.Name, Top: it.Top, ItemID: match(candidates, text.Key(it.Name))})
	}
	for _, own := range sheet.Answers {
		preview.Students += min(len(own), 1)
		for _, r := range own {
			preview.Columns[r.Item].Answers++
		}
	}
	return preview, err
}

// match takes a heading as the start of a question only if it is too long to be a label such as Q12.
func match(candidates []items.Summary, heading string) (id int64) {
	const longestLabel = 11
	starts := 0
	for _, it := range candidates {
		if it.SearchKey == heading || len(heading) > longestLabel && strings.HasPrefix(it.SearchKey, heading) {
			id, starts = it.ID, starts+1
		}
	}
	if starts != 1 {
		return 0
	}
	return id
}

// AddSheet stores an answer sheet's answers, for the next run to learn from.
func (s *Service) AddSheet(ctx context.Context, actor access.Actor, bankID int64, upload Upload) (Sheet, error) {
	read := s.db.Read(ctx)
	answers, err := upload.read(read, actor, bankID)
	if err != nil {
		return Sheet{}, err
	}
	digest := sha256.Sum256(upload.File)
	sheet := Sheet{BankID: bankID, Digest: hex.EncodeToString(digest[:])}
	if sheet.Name, err = fault.Name("name", upload.Name); err != nil {
		return Sheet{}, err
	}
	if sheet.Content, err = upload.content(read, bankID, answers); err != nil {
		return Sheet{}, err
	}
	sheet.NameKey, sheet.Students, sheet.Items = text.Key(sheet.Name), len(sheet.Content.Rows), len(sheet.Content.Columns)
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		twins, err := db.All[string](tx.Model(&Sheet{}).Select("name").Where("bank_id = ? AND digest = ? AND NOT archived", bankID, sheet.Digest))
		if err != nil {
			return err
		} else if len(twins) > 0 {
			return fault.Conflict("This file is here already, as {{name}}. Its answers would count twice.", "name", twins[0])
		}
		if err := tx.Create(&sheet).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "answer_sheet.added", Message: text.Say("Uploaded the answer sheet {{name}}", "name", sheet.Name)})
	})
	return sheet, err
}

func (u Upload) content(read *gorm.DB, bankID int64, answers *answersheet.Sheet) (content sheetContent, err error) {
	if len(u.ItemIDs) != len(answers.Items) || !slices.ContainsFunc(u.ItemIDs, func(id int64) bool { return id != 0 }) {
		return content, fault.Invalid("item_ids", "Say which item each column is.")
	}
	evidence, err := newEvidence(read, bankID, u.ItemIDs...)
	if err != nil {
		return content, err
	}
	// The evidence's items become the sheet's columns.
	places := make([]int32, len(u.ItemIDs))
	for j, id := range u.ItemIDs {
		it, servable := evidence.servable[id]
		name := answers.Items[j].Name
		switch first := slices.Index(u.ItemIDs, id); {
		case id == 0:
			continue
		case !servable:
			return content, fault.Invalid("item_ids", "The item chosen for “{{column}}” is not approved, or is not in this bank.", "column", name)
		case first < j:
			return content, fault.Invalid("item_ids", "“{{first}}” and “{{second}}” are given the same item.", "first", answers.Items[first].Name, "second", name)
		}
		if places[j], err = evidence.placeOf(it); err != nil {
			return content, err
		}
		column := sheetColumn{Ref: it.Ref}
		if u.Cells != answersheet.Choices {
			column.Top = max(answers.Items[j].Top, 1)
		} else if evidence.Items[places[j]].Key == 0 {
			return content, fault.Invalid("item_ids", "The item chosen for “{{column}}” is not answered with one option. Leave it out, or upload scores.", "column", name)
		}
		content.Columns = append(content.Columns, column)
	}
	for i, own := range answers.Answers {
		var row []int
		for _, r := range own {
			if u.ItemIDs[r.Item] == 0 {
				continue
			}
			value := int(r.Score)
			if r.Option > 0 {
				options := evidence.Items[places[r.Item]].Options
				if value = optionOf(answers.Labels[r.Option-1], options); value < 1 || value > len(options) {
					return content, fault.Invalid("file", "{{student}} has “{{text}}” under “{{column}}”, but that item’s options are A to {{last}}, or 1 to {{options}}.",
						"student", answers.Student(i), "text", answers.Labels[r.Option-1], "column", answers.Items[r.Item].Name, "last", string(rune('A'+len(options)-1)), "options", len(options))
				}
			}
			row = append(row, int(places[r.Item]), value)
		}
		if row != nil {
			content.Rows = append(content.Rows, row)
		}
	}
	return content, nil
}

// optionOf reads A or 1 as the first option in the editor's order, and T and F as true and false.
func optionOf(label string, options []string) int {
	if number, err := strconv.Atoi(label); err == nil {
		return number
	}
	if len(label) == 1 && int(label[0]-'A') < len(options) {
		return int(label[0]-'A') + 1
	}
	return 1 + slices.IndexFunc(options, func(option string) bool {
		return strings.HasPrefix(strings.ToUpper(option), label) && !strings.HasPrefix(option, "<") && len(options) == 2
	})
}
