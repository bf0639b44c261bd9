package sample

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/domain/mark"
)

type pieceOfWork struct {
	name, category string
	maxPoints      float64
}

// addLastTerm runs before any test is assigned, so that the tests fall in the new term.
func (b *builder) addLastTerm(ctx context.Context) error {
	scheme := mark.Scheme{Scale: mark.Letters(), Decimals: 1, Gaps: mark.GapsLeftOut, Categories: []mark.Category{
		{ID: 1, Name: "Homework", Weight: 30, DropLowest: 1}, {ID: 2, Name: "Projects", Weight: 30}, {ID: 3, Name: "Tests", Weight: 40},
	}}
	for _, c := range b.classes {
		terms, err := b.Gradebook.Terms(ctx, b.teacher, c.ID)
		if err != nil {
			return err
		}
		term, err := b.Gradebook.UpdateTerm(ctx, b.teacher, terms[0].ID, gradebook.TermDraft{Name: "Autumn", Scheme: scheme})
		if err != nil {
			return err
		}
		if err := b.importMarks(ctx, c, term, 0, []pieceOfWork{
			{"Spelling 1", "Homework", 10}, {"Spelling 2", "Homework", 10}, {"Reading log", "Homework", 20},
			{"Local history poster", "Projects", 25}, {"Half-term test", "Tests", 40}, {"End-of-term test", "Tests", 60},
		}); err != nil {
			return err
		}
		if err := b.Gradebook.CloseTerm(ctx, b.teacher, term.ID); err != nil {
			return err
		}
		if _, err := b.Gradebook.CreateTerm(ctx, b.teacher, c.ID, "Spring"); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addThisTerm(ctx context.Context) error {
	for _, c := range b.classes {
		terms, err := b.Gradebook.Terms(ctx, b.teacher, c.ID)
		if err != nil {
			return err
		}
		if err := b.importMarks(ctx, c, terms[1], 1, []pieceOfWork{
			{"Spelling 3", "Homework", 10}, {"Times tables", "Homework", 20}, {"Book review", "Homework", 20}, {"Bridge model", "Projects", 25}, {"Half-term test", "Tests", 40},
		}); err != nil {
			return err
		}
		if err := b.arrangeTests(ctx, terms[1].ID); err != nil {
			return err
		}
		comment := "A curious and careful worker, who now explains each step. Reading aloud at home would help next."
		if err := b.Gradebook.Comment(ctx, b.teacher, terms[1].ID, c.students[0].ID, comment); err != nil {
			return err
		}
	}
	return nil
}

// arrangeTests puts Ogive's tests after the teacher's own marks, and keeps them out of the total.
func (b *builder) arrangeTests(ctx context.Context, termID int64) error {
	columns, err := gradebook.LoadColumns(b.DB.Read(ctx), termID)
	if err != nil {
		return err
	}
	var typed []int64
	for _, column := range columns {
		if column.Source == "" {
			typed = append(typed, column.ID)
		} else if column.Source == gradebook.TestSource && column.Counts {
			column.Counts = false
			if _, err := b.Gradebook.UpdateColumn(ctx, b.teacher, termID, column.ID, column.ColumnDraft); err != nil {
				return err
			}
		}
	}
	return b.Gradebook.OrderColumns(ctx, b.teacher, termID, typed)
}

// importMarks imports a teacher's sheet, and releases all of the term but its last few columns.
func (b *builder) importMarks(ctx context.Context, c class, term gradebook.Term, unreleased int, work []pieceOfWork) error {
	students, err := b.Roster.Students(ctx, b.teacher, c.ID)
	if err != nil {
		return err
	}
	// Marks draw on numbers of their own, so that the simulated attempts do not depend on them.
	rng := rand.New(rand.NewPCG(uint64(len(work)), uint64(len(students))))
	rows := []string{"ID,Name", ",Category", ",Points possible"}
	for _, w := range work {
		rows[0], rows[1], rows[2] = rows[0]+","+w.name, rows[1]+","+w.category, fmt.Sprint(rows[2], ",", w.maxPoints)
	}
	for place, student := range students {
		cells, level := []string{student.ExternalID, student.Name}, 0.93-0.035*float64(place*7%11)
		for _, w := range work {
			typed := fmt.Sprint(math.Round(2*w.maxPoints*min(level+0.09*rng.NormFloat64(), 1)) / 2)
			if luck := rng.IntN(45); luck < 3 && place > 0 {
				typed = []string{"Excused", "Absent", ""}[luck]
			}
			cells = append(cells, typed)
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	upload := importer.Upload{File: []byte(strings.Join(rows, "\n")), FileName: c.Name + " " + term.Name + ".csv"}
	preview, err := b.Imports.Preview(ctx, b.teacher, term.ID, upload)
	if err != nil {
		return err
	}
	if _, err := b.Imports.Commit(ctx, b.teacher, term.ID, importer.Commitment{Upload: upload, Fingerprint: preview.Fingerprint}); err != nil {
		return err
	}
	columns, err := gradebook.LoadColumns(b.DB.Read(ctx), term.ID)
	if err != nil {
		return err
	}
	release := gradebook.Release{Totals: true}
	for _, column := range columns[:len(columns)-unreleased] {
		release.ColumnIDs = append(release.ColumnIDs, column.ID)
	}
	return b.Gradebook.Release(ctx, b.teacher, term.ID, release)
}
