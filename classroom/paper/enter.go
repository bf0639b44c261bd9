package paper

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/marking"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/sheet"
)

// Upload is a sheet of results.
type Upload struct {
	File   []byte `json:"file" doc:"A CSV or Excel file."`
	Points bool   `json:"points,omitzero" doc:"The cells hold the points that a teacher gave, and not what students wrote."`
}

// Report is what a sheet enters.
type Report struct {
	Rows  []Result       `json:"rows"`
	Notes []text.Message `json:"notes"`
}

// Result is one student's row.
type Result struct {
	StudentID   int64           `json:"student_id"`
	StudentName string          `json:"student_name"`
	Form        string          `json:"form"`
	Points      delivery.Points `json:"points"`
	Effect      string          `json:"effect" enum:"new,same,replaces" doc:"Beside what was entered for the student before."`
	Online      bool            `json:"online" doc:"The student also has an attempt on screen."`
}

func (s script) digest() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s %+v", s.form.Label, s.marked)))
}

// Preview reads a sheet and stores nothing.
func (s *Service) Preview(ctx context.Context, actor access.Actor, assignmentID int64, upload Upload) (Report, error) {
	scripts, notes, err := s.read(ctx, actor, assignmentID, upload)
	if err != nil {
		return Report{}, err
	}
	rows, err := s.settle(ctx, s.db.Read(ctx), assignmentID, scripts, func(script, []Entered, delivery.Transcript) {})
	return Report{rows, notes}, err
}

// Enter stores a sheet's results, all or none. A row that was entered before
// changes nothing, and one that differs replaces the student's earlier entry.
func (s *Service) Enter(ctx context.Context, actor access.Actor, assignmentID int64, upload Upload) (report Report, err error) {
	var scripts []script
	if scripts, report.Notes, err = s.read(ctx, actor, assignmentID, upload); err != nil {
		return report, err
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := takeTurn(tx, assignmentID); err != nil {
			return err
		}
		assignment, err := taught(tx, actor, assignmentID)
		if err != nil {
			return err
		}
		var changed []script
		var transcripts []*delivery.Transcript
		var replaced []int64
		report.Rows, err = s.settle(context.WithoutCancel(ctx), tx, assignmentID, scripts, func(own script, earlier []Entered, transcript delivery.Transcript) {
			changed, transcripts = append(changed, own), append(transcripts, &transcript)
			for _, entry := range earlier {
				replaced = append(replaced, entry.AttemptID)
			}
		})
		if err != nil {
			return err
		}
		if err := remove(tx, replaced...); err != nil {
			return err
		}
		return store(tx, actor, assignment, changed, transcripts)
	})
	return report, err
}

// settle scores each script, and calls changed for those that are not entered yet.
func (s *Service) settle(ctx context.Context, read *gorm.DB, assignmentID int64, scripts []script, changed func(script, []Entered, delivery.Transcript)) (rows []Result, err error) {
	entered, err := enteredIn(read, assignmentID)
	if err != nil {
		return nil, err
	}
	online, err := db.All[int64](read.Raw("SELECT student_id FROM attempts WHERE assignment_id = ? AND NOT EXISTS (SELECT 1 FROM paper_attempts WHERE attempt_id = attempts.id)", assignmentID))
	if err != nil {
		return nil, err
	}
	corrections, err := delivery.LoadCorrections(read, assignmentID)
	if err != nil {
		return nil, err
	}
	byStudent := map[int64][]Entered{}
	for _, entry := range entered {
		byStudent[entry.StudentID] = append(byStudent[entry.StudentID], entry)
	}
	for _, own := range scripts {
		transcript, err := s.delivery.Transcribe(ctx, delivery.Attempt{AssignmentID: assignmentID, StudentID: own.student.ID, PoolID: own.form.PoolID, Form: own.form.Slots}, own.marked, own.byHand, corrections)
		if err != nil {
			return nil, err
		}
		earlier := byStudent[own.student.ID]
		row := Result{own.student.ID, own.student.Name, own.form.Label, *transcript.Outcome.Points, "new", slices.Contains(online, own.student.ID)}
		if len(earlier) > 0 {
			row.Effect = "replaces"
		}
		if len(earlier) == 1 && earlier[0].Digest == own.digest() {
			row.Effect = "same"
		} else {
			changed(own, earlier, transcript)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

type paperAttempt struct {
	AttemptID, FormID int64
	Digest            string
}

func store(tx *gorm.DB, actor access.Actor, assignment delivery.Assignment, scripts []script, transcripts []*delivery.Transcript) error {
	if err := delivery.StoreTranscripts(tx, transcripts); err != nil {
		return err
	}
	given, entries, events := map[delivery.Place]float64{}, make([]paperAttempt, len(scripts)), make([]audit.Event, len(scripts))
	for i, own := range scripts {
		for _, position := range own.byHand {
			given[delivery.Place{AttemptID: transcripts[i].ID, Position: position}] = own.marked[position].Score
		}
		entries[i] = paperAttempt{transcripts[i].ID, own.form.ID, own.digest()}
		events[i] = audit.Event{ActorID: actor.ID, SubjectID: own.student.ID, Action: "paper.entered",
			Message: text.Say("Entered the paper of {{name}} in {{test}}", "name", own.student.Name, "test", assignment.TestName)}
	}
	if err := marking.RecordScores(tx, actor, given); err != nil {
		return err
	}
	if err := db.Insert(tx, entries); err != nil {
		return err
	}
	return audit.Record(tx, events...)
}

// Remove takes back what was entered for one student. The paper is the original, so nothing of theirs is lost.
func (s *Service) Remove(ctx context.Context, actor access.Actor, assignmentID, attemptID int64) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		assignment, err := taught(tx, actor, assignmentID)
		if err == nil {
			err = takeTurn(tx, assignmentID)
		}
		if err != nil {
			return err
		}
		entered, err := enteredIn(tx, assignmentID)
		if err != nil {
			return err
		}
		place := slices.IndexFunc(entered, func(entry Entered) bool { return entry.AttemptID == attemptID })
		if place < 0 {
			return fault.NotFound()
		}
		if err := remove(tx, attemptID); err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: entered[place].StudentID, Action: "paper.removed",
			Message: text.Say("Removed the paper of {{name}} from {{test}}", "name", entered[place].StudentName, "test", assignment.TestName)})
	})
}

func remove(tx *gorm.DB, attemptIDs ...int64) error {
	for _, table := range []string{"paper_attempts", "corrected_scores", "response_marks", "responses", "saved_answers"} {
		if err := tx.Exec("DELETE FROM "+table+" WHERE attempt_id IN ?", attemptIDs).Error; err != nil {
			return err
		}
	}
	return tx.Where("id IN ?", attemptIDs).Delete(&delivery.Attempt{}).Error
}

func (s *Service) read(ctx context.Context, actor access.Actor, assignmentID int64, upload Upload) ([]script, []text.Message, error) {
	read := s.db.Read(ctx)
	assignment, err := taught(read, actor, assignmentID)
	if err != nil {
		return nil, nil, err
	}
	r := reader{points: upload.Points}
	if r.forms, err = s.printedForms(ctx, assignmentID); err != nil {
		return nil, nil, err
	}
	if r.directory, err = roster.LoadDirectory(read, assignment.ClassID); err != nil {
		return nil, nil, err
	}
	if r.assignees, err = delivery.Assignees(read, assignmentID); err != nil {
		return nil, nil, err
	}
	if r.table, err = sheet.OpenTable(upload.File); err != nil {
		return nil, nil, err
	}
	scripts, err := r.read()
	return scripts, r.notes, err
}

func (s *Service) printedForms(ctx context.Context, assignmentID int64) ([]*printed, error) {
	rows, err := formsOf(s.db.Read(ctx), assignmentID)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fault.Conflict("This test has no paper forms yet.")
	}
	served, err := s.questionsOn(ctx, rows)
	if err != nil {
		return nil, err
	}
	forms := make([]*printed, len(rows))
	for i, row := range rows {
		forms[i] = &printed{formRow: row, Form: describe(row, served, nil)}
		for _, slot := range row.Slots {
			forms[i].served = append(forms[i].served, served[slot.Ref])
		}
	}
	return forms, nil
}
