package gradebook_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/gradebooktest"
	"github.com/ogive/ogive/domain/mark"
)

func TestTypedMarksAndTheirHistory(t *testing.T) {
	c := gradebooktest.New(t, "Ada", "Ben", "Cy", "Di", "Ed", "Flo")
	quiz := c.Column("Quiz", 10, "7,5", "17/20", "excused", "abs.", "0", "b")
	assert.Equal(t, [][]string{{"7.5"}, {"8.5"}, {"EX"}, {"ABS"}, {"0"}, {"8.5 B"}}, c.Marks())
	require.ErrorContains(t, c.Type(0, quiz, "seven", ""), "Ada, Quiz: “seven” is not a mark")
	require.ErrorContains(t, c.Type(0, quiz, "75", ""), "more than twice")
	require.NoError(t, c.Type(0, quiz, "", ""))
	events, err := c.Gradebook.History(t.Context(), c.Teacher, c.Term.ID, c.Students[0].ID, quiz)
	require.NoError(t, err)
	require.Len(t, events, 2)
	assert.Equal(t, []string{"7.5", "", "Teresa Molina"}, []string{events[0].Before, events[0].After, events[0].ActorName})
}

func TestMarksTypedAtOnceAreAllKept(t *testing.T) {
	c := gradebooktest.New(t, "Ada")
	var typists sync.WaitGroup
	for i := range 6 {
		column := c.Column(fmt.Sprint("Quiz ", i), 10)
		typists.Go(func() { assert.NoError(t, c.Type(0, column, fmt.Sprint(i), "")) })
	}
	typists.Wait()
	assert.Equal(t, [][]string{{"0", "1", "2", "3", "4", "5"}}, c.Marks())
}

// copyOf adds a column that repeats another, through a source that is held on release.
func copyOf(t *testing.T, c *gradebooktest.Class, input int64) int64 {
	t.Helper()
	c.Gradebook.Register("copy", gradebook.Source{HeldOnRelease: true, Marks: func(_ context.Context, book *gradebook.Book, column gradebook.Column) ([]mark.Mark, error) {
		_, marks, err := book.Marks(column.SourceID)
		return marks, err
	}})
	columns := []gradebook.Column{{ColumnDraft: gradebook.ColumnDraft{Name: "Copy", MaxPoints: 10}, Source: "copy", SourceID: input}}
	require.NoError(t, c.DB.Write(t.Context(), func(tx *gorm.DB) error {
		term, err := gradebook.LockTerm(tx, c.Teacher, c.Term.ID)
		if err != nil {
			return err
		}
		return gradebook.AddColumns(tx, term, columns)
	}))
	return columns[0].ID
}

func TestComputedMarksFollowUntilReleased(t *testing.T) {
	c, ctx := gradebooktest.New(t, "Ada", "Ben"), t.Context()
	quiz := c.Column("Quiz", 10, "5", "6")
	computed := copyOf(t, c, quiz)
	require.ErrorContains(t, c.Type(1, computed, "9", ""), "Give a reason")
	require.NoError(t, c.Type(1, computed, "9", "Oral resit"))
	require.NoError(t, c.Type(0, quiz, "7", ""))
	require.NoError(t, c.Type(1, quiz, "1", ""))
	assert.Equal(t, [][]string{{"7", "7"}, {"1", "9"}}, c.Marks())

	require.NoError(t, c.Gradebook.Release(ctx, c.Teacher, c.Term.ID, gradebook.Release{ColumnIDs: []int64{computed}}))
	require.NoError(t, c.Type(0, quiz, "8", ""))
	assert.Equal(t, [][]string{{"8", "7"}, {"1", "9"}}, c.Marks())
	seen, err := c.Gradebook.Differences(ctx, c.Teacher, c.Term.ID, computed)
	require.NoError(t, err)
	assert.Equal(t, []gradebook.Difference{{StudentID: c.Students[0].ID, Name: "Ada", Held: "7", Computed: "8"}}, seen)
	require.NoError(t, c.Gradebook.Accept(ctx, c.Teacher, c.Term.ID, computed, gradebook.Acceptance{Differences: seen}))
	require.NoError(t, c.Type(1, computed, "", ""))
	assert.Equal(t, [][]string{{"8", "8"}, {"1", "1"}}, c.Marks())
}

func TestAColumnThatDependsOnItselfSaysSo(t *testing.T) {
	c := gradebooktest.New(t, "Ada")
	copyOf(t, c, c.Column("Quiz", 10)+1)
	grid := c.Grid()
	assert.Contains(t, grid.Columns[1].Problem.String(), "depends on itself")
	assert.Equal(t, []string{"", "INC"}, grid.Rows[0].Marks)
}

func TestAClosedTermIsFrozen(t *testing.T) {
	c, ctx := gradebooktest.New(t, "Ada"), t.Context()
	quiz := c.Column("Quiz", 10, "5")
	copyOf(t, c, quiz)
	require.NoError(t, c.Gradebook.CloseTerm(ctx, c.Teacher, c.Term.ID))
	require.ErrorContains(t, c.Type(0, quiz, "6", ""), "Give a reason")
	_, err := c.Gradebook.UpdateColumn(ctx, c.Teacher, c.Term.ID, quiz, gradebook.ColumnDraft{Name: "Quiz", MaxPoints: 5})
	require.ErrorContains(t, err, "is closed")
	require.NoError(t, c.Type(0, quiz, "6", "Added up wrongly"))
	assert.Equal(t, [][]string{{"6", "5"}}, c.Marks())
	require.Error(t, c.Gradebook.ReopenTerm(ctx, c.Teacher, c.Term.ID, " "))
	require.NoError(t, c.Gradebook.ReopenTerm(ctx, c.Teacher, c.Term.ID, "Closed too early"))
	assert.Equal(t, [][]string{{"6", "6"}}, c.Marks())
}

func TestAStudentSeesOnlyTheirOwnReleasedMarks(t *testing.T) {
	c, ctx := gradebooktest.New(t, "Ada", "Ben"), t.Context()
	ada, err := c.Access.ActorOf(ctx, c.Students[0].ID)
	require.NoError(t, err)
	own := func() []gradebook.Report {
		reports, err := c.Gradebook.OwnReports(ctx, ada)
		require.NoError(t, err)
		return reports
	}
	quiz := c.Column("Quiz", 10, "6", "1")
	assert.Empty(t, own())
	require.NoError(t, c.Gradebook.Release(ctx, c.Teacher, c.Term.ID, gradebook.Release{ColumnIDs: []int64{quiz}, Totals: true}))

	c.Term, err = c.Gradebook.CreateTerm(ctx, c.Teacher, c.ID, "Term 2")
	require.NoError(t, err)
	essay := c.Column("Essay", 20, "15", "2")
	c.Column("Secret exam", 100, "3", "4")
	require.NoError(t, c.Gradebook.Comment(ctx, c.Teacher, c.Term.ID, ada.ID, "Well done."))
	require.NoError(t, c.Gradebook.Release(ctx, c.Teacher, c.Term.ID, gradebook.Release{ColumnIDs: []int64{essay}}))
	assert.Nil(t, own()[0].Total)
	assert.Empty(t, own()[0].Comment)

	require.NoError(t, c.Gradebook.Release(ctx, c.Teacher, c.Term.ID, gradebook.Release{ColumnIDs: []int64{essay}, Totals: true}))
	reports := own()
	require.Len(t, reports, 2)
	assert.Equal(t, []gradebook.ReportMark{{ColumnID: essay, Name: "Essay", Mark: "15", MaxPoints: 20, Counts: true}}, reports[0].Marks)
	assert.Equal(t, &mark.Total{Percent: new(75.0), Grade: "C", Provisional: true}, reports[0].Total)
	assert.InDelta(t, 15, reports[0].Previous.Change, 0)
	assert.Equal(t, "Well done.", reports[0].Comment)
}

func TestMergingStudentsKeepsTheMarksOfBoth(t *testing.T) {
	c := gradebooktest.New(t, "Ada", "Ada again")
	c.Column("Quiz", 10, "5", "1")
	c.Column("Essay", 10, "", "7")
	require.NoError(t, c.Gradebook.Release(t.Context(), c.Teacher, c.Term.ID, gradebook.Release{Totals: true}))
	for i, comment := range []string{"Keen.", "Careful."} {
		require.NoError(t, c.Gradebook.Comment(t.Context(), c.Teacher, c.Term.ID, c.Students[i].ID, comment))
	}
	require.NoError(t, c.MergeStudents(t.Context(), c.Teacher, c.Students[0].ID, c.Students[1].ID))
	reports, err := c.Gradebook.Reports(t.Context(), c.Teacher, c.Term.ID)
	require.NoError(t, err)
	assert.Equal(t, "Keen.\nCareful.", reports[0].Comment)
	assert.Equal(t, [][]string{{"5", "7"}}, c.Marks())
}
