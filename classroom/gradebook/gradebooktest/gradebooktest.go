// Package gradebooktest gives a test a school with one class and its gradebook.
package gradebooktest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/testkit/dbtest"
)

// Class is a class that the school's administrator teaches.
type Class struct {
	*school.School
	tb       testing.TB
	Teacher  access.Actor
	ID       int64
	Term     gradebook.Term
	Students []roster.Student
}

// New makes the class. Its students have the IDs 001, 002 and so on.
func New(tb testing.TB, students ...string) *Class {
	tb.Helper()
	c, ctx := &Class{School: school.New(dbtest.New(tb)), tb: tb}, tb.Context()
	token, err := c.Access.NewSetupToken(ctx)
	require.NoError(tb, err)
	id, err := c.Access.SetUp(ctx, access.Setup{Token: token, Name: "Teresa Molina", Username: "teresa", Password: "a long pass phrase"})
	require.NoError(tb, err)
	c.Teacher, err = c.Access.ActorOf(ctx, id)
	require.NoError(tb, err)
	class, err := c.Roster.Create(ctx, c.Teacher, roster.ClassDraft{Name: "9a"})
	require.NoError(tb, err)
	newcomers := make([]roster.Newcomer, len(students))
	for i, name := range students {
		newcomers[i] = roster.Newcomer{Name: name, ExternalID: fmt.Sprintf("%03d", i+1)}
	}
	c.Students, err = c.Roster.AddStudents(ctx, c.Teacher, class.ID, newcomers)
	require.NoError(tb, err)
	terms, err := c.Gradebook.Terms(ctx, c.Teacher, class.ID)
	require.NoError(tb, err)
	c.ID, c.Term = class.ID, terms[0]
	return c
}

// Column adds a column that counts, and types a mark for each of the first students.
func (c *Class) Column(name string, maxPoints float64, marks ...string) int64 {
	c.tb.Helper()
	column, err := c.Gradebook.CreateColumn(c.tb.Context(), c.Teacher, c.Term.ID, gradebook.ColumnDraft{Name: name, MaxPoints: maxPoints, Counts: true})
	require.NoError(c.tb, err)
	for student, typed := range marks {
		require.NoError(c.tb, c.Type(student, column.ID, typed, ""))
	}
	return column.ID
}

// Type enters a mark for one of Students.
func (c *Class) Type(student int, columnID int64, typed, reason string) error {
	cells := []gradebook.Input{{StudentID: c.Students[student].ID, ColumnID: columnID, Text: typed}}
	_, err := c.Gradebook.Enter(c.tb.Context(), c.Teacher, c.Term.ID, gradebook.Inputs{Cells: cells, Reason: reason})
	return err
}

// Grid returns the term.
func (c *Class) Grid() gradebook.Grid {
	c.tb.Helper()
	grid, err := c.Gradebook.Grid(c.tb.Context(), c.Teacher, c.Term.ID)
	require.NoError(c.tb, err)
	return grid
}

// Marks returns the marks of the term, a row for each student by name.
func (c *Class) Marks() (rows [][]string) {
	c.tb.Helper()
	for _, row := range c.Grid().Rows {
		rows = append(rows, row.Marks)
	}
	return rows
}
