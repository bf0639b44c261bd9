package gradebook

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Event is one change to one cell.
type Event struct {
	Before    string    `json:"before"`
	After     string    `json:"after"`
	Override  bool      `json:"override" doc:"The new mark is a teacher's override."`
	Restored  bool      `json:"restored" doc:"An override was taken away."`
	Cause     Cause     `json:"cause" enum:"typed,import,undo,release,closing,accepted"`
	Reason    string    `json:"reason"`
	ActorName string    `json:"actor_name"`
	CreatedAt time.Time `json:"created_at"`
}

// History returns the changes to a cell, newest first.
func (s *Service) History(ctx context.Context, actor access.Actor, termID, studentID, columnID int64) ([]Event, error) {
	events, err := s.Histories(ctx, actor, termID, []int64{studentID}, columnID)
	return events[studentID], err
}

// Histories is History for several students.
func (s *Service) Histories(ctx context.Context, actor access.Actor, termID int64, studentIDs []int64, columnID int64) (map[int64][]Event, error) {
	read := s.db.Read(ctx)
	if _, err := ReadableTerm(read, actor, termID); err != nil {
		return nil, err
	}
	type row struct {
		Event
		StudentID               int64
		CellsBefore, CellsAfter string
	}
	rows, err := db.All[row](read.Raw(`SELECT student_id, cells_before, cells_after, cause, reason, users.name AS actor_name, c.created_at
		FROM gradebook_history JOIN gradebook_changes c ON c.id = change_id JOIN users ON users.id = actor_id
		WHERE student_id IN ? AND term_id = ? ORDER BY c.id DESC`, studentIDs, termID))
	if err != nil {
		return nil, err
	}
	events := map[int64][]Event{}
	before, after := map[int64]Cell{}, map[int64]Cell{}
	for _, r := range rows {
		if err := cellsOf(r.CellsBefore, before); err != nil {
			return nil, err
		}
		if err := cellsOf(r.CellsAfter, after); err != nil {
			return nil, err
		}
		if was, is := before[columnID], after[columnID]; was != is {
			r.Before, r.After, r.Override = was.Mark.String(), is.Mark.String(), is.Origin == Override
			r.Restored = was.Origin == Override && is.Origin != Override
			events[r.StudentID] = append(events[r.StudentID], r.Event)
		}
	}
	return events, nil
}

// Reversal is what it takes to undo a change.
type Reversal struct {
	changeID int64
	edits    Edits
	// Reverted counts the cells that go back, and Kept those that were edited since.
	Reverted, Kept int
	// BusyColumns have marks from later changes.
	BusyColumns map[int64]bool
}

// PlanReversal works out how to undo a change without wiping later ones. With
// a change of 0 it only finds the busy columns. The caller checks permission.
func PlanReversal(read *gorm.DB, termID, changeID int64) (Reversal, error) {
	r := Reversal{changeID: changeID, edits: Edits{}, BusyColumns: map[int64]bool{}}
	rows, err := db.All[historyRow](read.Raw(`SELECT h.* FROM gradebook_history h JOIN gradebook_changes c ON c.id = change_id
		WHERE term_id = ? AND c.id >= ? AND NOT undone ORDER BY student_id, c.id DESC`, termID, changeID))
	if err != nil {
		return r, err
	}
	touched, before := map[int64]bool{}, map[int64]Cell{}
	for i, row := range rows {
		if i > 0 && row.StudentID != rows[i-1].StudentID {
			clear(touched)
		}
		if row.ChangeID != changeID {
			err = unpack(row.CellsBefore+row.CellsAfter, func(e Entry) { touched[e.ColumnID], r.BusyColumns[e.ColumnID] = true, true })
		} else if err = cellsOf(row.CellsBefore, before); err == nil {
			err = unpack(row.CellsAfter, func(e Entry) {
				if touched[e.ColumnID] {
					r.Kept++
				} else {
					r.Reverted++
					r.edits.Add(row.StudentID, e.ColumnID, before[e.ColumnID])
				}
			})
		}
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

// Apply undoes the change, in a term that LockTerm returned.
func (r Reversal) Apply(tx *gorm.DB, actor access.Actor, term Term, reason string) error {
	if _, err := Write(tx, actor, term, Change{Cause: ByUndo, Reason: reason, Undone: true}, r.edits); err != nil {
		return err
	}
	return tx.Model(&Change{}).Where("id = ?", r.changeID).Update("undone", true).Error
}

// Forget removes the last traces of those students whose every mark in a class
// has been undone, and returns them.
func Forget(tx *gorm.DB, classID int64, ids []int64) ([]int64, error) {
	const terms = "term_id IN (SELECT id FROM gradebook_terms WHERE class_id = ?)"
	busy, err := db.All[int64](tx.Raw(`SELECT DISTINCT student_id FROM gradebook_history JOIN gradebook_changes c ON c.id = change_id WHERE NOT undone AND `+terms+`
		UNION SELECT student_id FROM gradebook_lines WHERE (comment <> '' OR cells <> '') AND `+terms+` ORDER BY 1`, classID, classID))
	if err != nil {
		return nil, err
	}
	ids = slices.DeleteFunc(slices.Clone(ids), func(id int64) bool {
		_, found := slices.BinarySearch(busy, id)
		return found
	})
	if err := tx.Where("student_id IN ? AND "+terms, ids, classID).Delete(&line{}).Error; err != nil {
		return nil, err
	}
	return ids, tx.Where("student_id IN ? AND change_id IN (SELECT id FROM gradebook_changes WHERE "+terms+")", ids, classID).Delete(&historyRow{}).Error
}
