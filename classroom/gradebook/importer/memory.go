package importer

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/sheet"
)

// memory is what a person chose for files of one shape.
type memory struct {
	UserID int64      `gorm:"primaryKey;autoIncrement:false"`
	Shape  string     `gorm:"primaryKey"`
	Chosen remembered `gorm:"column:memory;serializer:json"`
}

func (memory) TableName() string { return "sheet_shapes" }

type remembered struct {
	// HeaderShift is how far the chosen header lay below the one that was found.
	HeaderShift int   `json:"header_shift"`
	Transposed  *bool `json:"transposed"`
	// Columns are by heading, so that they survive a column being inserted.
	Columns map[string]layout.ColumnChoice `json:"columns"`
	Words   map[string]string              `json:"words"`
	// Confirmed has the students who were matched by name before.
	Confirmed map[int64]bool `json:"confirmed"`
}

// columnKeys names each column by its heading, numbered where headings repeat or are missing.
func columnKeys(t *layout.Table) []string {
	keys, names := make([]string, len(t.Columns)), layout.Names{}
	for i, column := range t.Columns {
		keys[i] = text.Key(names.Unique(column.Heading))
	}
	return keys
}

// findTable lays a sheet out as it was found, then as remembered, then as chosen now.
func (p *planner) findTable(read *gorm.DB, userID int64, kind string, found *layout.Table, s *sheet.Sheet) (*layout.Table, error) {
	hash := sha256.Sum256([]byte(kind + found.Shape()))
	p.memory = memory{UserID: userID, Shape: hex.EncodeToString(hash[:]), Chosen: remembered{Columns: map[string]layout.ColumnChoice{}, Words: map[string]string{}, Confirmed: map[int64]bool{}}}
	stored, err := db.All[memory](read.Where(&memory{UserID: userID, Shape: p.memory.Shape}))
	if err != nil {
		return nil, err
	}
	if len(stored) > 0 {
		p.memory = stored[0]
	}
	was, choice, t := &p.memory.Chosen, p.choices.Layout, found
	p.Remembered = len(was.Columns)+len(was.Words) > 0 || was.HeaderShift != 0 || was.Transposed != nil
	if choice.HeaderRow != nil {
		was.HeaderShift = *choice.HeaderRow - found.HeaderRow - 1
	} else if was.HeaderShift != 0 {
		choice.HeaderRow = new(max(found.HeaderRow+1+was.HeaderShift, 0))
	}
	if found.Transposed && choice.HeaderRow != nil && was.Transposed == nil {
		was.Transposed = &found.Transposed
	}
	was.Transposed = cmp.Or(choice.Transposed, was.Transposed)
	if choice.Transposed = was.Transposed; choice.HeaderRow != nil || choice.Transposed != nil {
		t = layout.Find(s, layout.Choice{HeaderRow: choice.HeaderRow, Transposed: choice.Transposed})
	}
	choice.Columns = map[string]layout.ColumnChoice{}
	for i, key := range columnKeys(t) {
		column, old := t.Columns[i], was.Columns[key]
		if column.MaxStated {
			old.MaxPoints = 0 // What this file states is newer than the memory.
		}
		now := p.choices.Layout.Columns[column.Letter]
		if merged := (layout.ColumnChoice{
			Role: cmp.Or(now.Role, old.Role), Name: cmp.Or(now.Name, old.Name), MaxPoints: cmp.Or(now.MaxPoints, old.MaxPoints), Category: cmp.Or(now.Category, old.Category),
			Uncounted: cmp.Or(now.Uncounted, old.Uncounted),
		}); merged != (layout.ColumnChoice{}) {
			choice.Columns[column.Letter], was.Columns[key] = merged, merged
		}
	}
	maps.Copy(was.Words, p.choices.Words)
	if len(choice.Columns)+len(choice.Rows) > 0 {
		t = layout.Find(s, choice)
	}
	p.show(t)
	return t, nil
}
