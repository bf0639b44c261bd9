package gradebook

import (
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Cause is why cells changed.
type Cause string

// The causes.
const (
	ByTyping    Cause = "typed"
	ByImport    Cause = "import"
	ByUndo      Cause = "undo"
	ByRelease   Cause = "release"
	ByClosing   Cause = "closing"
	ByAccepting Cause = "accepted"
)

// Change is one step in a term's history.
type Change struct {
	ID, TermID, ActorID int64
	Cause               Cause
	Reason              string
	// Undone is set on a change that was taken back, and on the change that did so.
	Undone    bool
	CreatedAt time.Time
}

// TableName is for GORM.
func (Change) TableName() string { return "gradebook_changes" }

type historyRow struct {
	ChangeID, StudentID     int64
	CellsBefore, CellsAfter string
}

func (historyRow) TableName() string { return "gradebook_history" }

// Edits are new cells, by student. An empty Cell clears one.
type Edits map[int64][]Entry

// Add notes a new cell.
func (e Edits) Add(studentID, columnID int64, cell Cell) {
	e[studentID] = append(e[studentID], Entry{columnID, cell})
}

const maxReason = 500

// CheckReason tidies the reason for a change, which a closed term requires.
func (t Term) CheckReason(typed string) (string, error) {
	reason := text.Tidy(typed)
	if utf8.RuneCountInString(reason) > maxReason {
		return "", fault.Invalid("reason", "Use at most {{limit}} characters.", "limit", maxReason)
	}
	if t.Closed && reason == "" {
		return "", fault.Invalid("reason", "“{{term}}” is closed. Give a reason for the correction.", "term", t.said())
	}
	return reason, nil
}

func upsertLines(tx *gorm.DB, field string, lines []line) error {
	return db.Insert(db.Replacing(tx, []string{"term_id", "student_id"}, field), lines)
}

// Write stores cells and their history in a term that LockTerm returned. It
// returns the id of the change, or 0 if every cell was already so.
func Write(tx *gorm.DB, actor access.Actor, term Term, change Change, edits Edits) (id int64, err error) {
	if len(edits) == 0 {
		return 0, nil
	}
	if change.Reason, err = term.CheckReason(change.Reason); err != nil {
		return 0, err
	}
	students := slices.Sorted(maps.Keys(edits))
	stored, err := db.All[line](tx.Where("term_id = ? AND student_id IN ?", term.ID, students))
	if err != nil {
		return 0, err
	}
	packed := make(map[int64]string, len(stored))
	for _, l := range stored {
		packed[l.StudentID] = l.Cells
	}
	var lines []line
	var history []historyRow
	var m merger
	for _, student := range students {
		if err := m.merge(packed[student], edits[student]); err != nil {
			return 0, err
		}
		if len(m.before) > 0 {
			lines = append(lines, line{TermID: term.ID, StudentID: student, Cells: pack(m.cells)})
			history = append(history, historyRow{StudentID: student, CellsBefore: pack(m.before), CellsAfter: pack(m.after)})
		}
	}
	if len(lines) == 0 {
		return 0, nil
	}
	change.TermID, change.ActorID = term.ID, actor.ID
	if err := tx.Create(&change).Error; err != nil {
		return 0, err
	}
	for i := range history {
		history[i].ChangeID = change.ID
	}
	if err := upsertLines(tx, "cells", lines); err != nil {
		return 0, err
	}
	if err := term.recordMarks(tx, change, history); err != nil {
		return 0, err
	}
	return change.ID, db.Insert(tx, history)
}

// merger applies edits to one student's cells, and notes those that differ. It reuses its room.
type merger struct {
	cells, before, after []Entry
	places               map[int64]int
}

func (m *merger) merge(packed string, edits []Entry) error {
	if m.places == nil {
		m.places = map[int64]int{}
	}
	clear(m.places)
	m.cells, m.before, m.after = m.cells[:0], m.before[:0], m.after[:0]
	err := unpack(packed, func(e Entry) { m.places[e.ColumnID], m.cells = len(m.cells), append(m.cells, e) })
	for _, edit := range edits {
		place, ok := m.places[edit.ColumnID]
		if !ok {
			place, m.cells = len(m.cells), append(m.cells, Entry{ColumnID: edit.ColumnID})
			m.places[edit.ColumnID] = place
		}
		if edit.Mark = tidyMark(edit.Mark); m.cells[place] != edit {
			m.before, m.after = append(m.before, m.cells[place]), append(m.after, edit)
			m.cells[place] = edit
		}
	}
	return err
}

// MergeStudents gives the kept account the duplicate's marks, where it has none
// of its own. The comments and the history of both stay.
func MergeStudents(tx *gorm.DB, keepID, duplicateID int64) error {
	theirs, err := db.All[line](tx.Where("student_id = ?", duplicateID).Order("term_id"))
	if err != nil {
		return err
	}
	var m merger
	for _, l := range theirs {
		if _, err := nextRevision(tx, l.TermID); err != nil {
			return err
		}
		kept, err := db.All[line](tx.Where("term_id = ? AND student_id = ?", l.TermID, keepID))
		if err != nil {
			return err
		}
		for _, own := range kept {
			var entries []Entry
			if err := unpack(own.Cells, func(e Entry) { entries = append(entries, e) }); err != nil {
				return err
			}
			if err := m.merge(l.Cells, entries); err != nil {
				return err
			}
			if l.Cells = pack(m.cells); own.Comment != l.Comment {
				l.Comment = text.TidyComment(own.Comment + "\n" + l.Comment)
			}
		}
		if err := tx.Where("term_id = ? AND student_id IN ?", l.TermID, []int64{keepID, duplicateID}).Delete(&line{}).Error; err != nil {
			return err
		}
		l.StudentID = keepID
		if err := tx.Create(&l).Error; err != nil {
			return err
		}
	}
	return tx.Model(&historyRow{}).Where("student_id = ?", duplicateID).Update("student_id", keepID).Error
}
