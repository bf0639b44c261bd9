package grading_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/gradebooktest"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/jobtest"
)

type class struct {
	*gradebooktest.Class
	tb testing.TB
}

func newClass(tb testing.TB, students ...string) class {
	return class{gradebooktest.New(tb, students...), tb}
}

// twoCriteria grades as the mean of its two marks does.
func twoCriteria() rubric.Definition { return rubric.Templates()[3].Definition }

var picked = grading.Feed{Kind: grading.Picked}

func from(columnID int64) grading.Feed { return grading.Feed{Kind: grading.FromColumn, ID: columnID} }

func (c class) save(id int64, d rubric.Definition) rubric.Rubric {
	c.tb.Helper()
	saved, err := c.Rubrics.Save(c.tb.Context(), c.Teacher, id, rubric.Draft{Name: "Rubric", Definition: d})
	require.NoError(c.tb, err)
	return saved
}

func setupOf(r rubric.Rubric, feeds ...grading.Feed) grading.Setup {
	setup := grading.Setup{RubricID: r.ID, Version: r.Version, Feeds: map[string]grading.Feed{}}
	for i, feed := range feeds {
		setup.Feeds[r.Definition.Criteria[i].ID] = feed
	}
	return setup
}

func (c class) fill(name string, setup grading.Setup) int64 {
	c.tb.Helper()
	column, err := c.Grading.AddColumn(c.tb.Context(), c.Teacher, c.Term.ID, grading.NewColumn{Name: name, Setup: setup})
	require.NoError(c.tb, err)
	return column.ID
}

// last returns the marks in the term's last column.
func (c class) last() (marks []string) {
	c.tb.Helper()
	for _, row := range c.Marks() {
		marks = append(marks, row[len(row)-1])
	}
	return marks
}

func (c class) report(columnID int64) grading.Report {
	c.tb.Helper()
	report, err := c.Grading.Report(c.tb.Context(), c.Teacher, columnID)
	require.NoError(c.tb, err)
	return report
}

func (c class) revise(columnID int64, setup grading.Setup, accepted ...gradebook.Difference) error {
	return c.Grading.Revise(c.tb.Context(), c.Teacher, columnID, grading.Revision{Setup: setup, Accepted: accepted})
}

func TestAColumnFollowsItsInputsAndReadsNoGapAsZero(t *testing.T) {
	c := newClass(t, "Ada", "Ben", "Cy", "Di", "Ed", "Flo")
	quiz, exam := c.Column("Quiz", 10, "10", "0", "EX", "", "ABS", "EX"), c.Column("Exam", 50, "50", "45", "45", "45", "45", "EX")
	setup := setupOf(c.save(0, twoCriteria()), from(quiz), from(exam))
	column := c.fill("Grade", setup)
	assert.Equal(t, []string{"100 Good", "45 Poor", "90 Good", "INC", "INC", "EX"}, c.last())

	require.NoError(t, c.Type(1, quiz, "5", ""))
	setup.SkipMissing = true
	require.NoError(t, c.revise(column, setup))
	assert.Equal(t, []string{"100 Good", "70 Average", "90 Good", "90 Good", "90 Good", "EX"}, c.last())
}

func TestWhereNoRuleFiresTheTeacherIsTold(t *testing.T) {
	c, d := newClass(t, "Ada", "Ben"), twoCriteria()
	d.Rules = d.Rules[2:3]
	quiz := c.Column("Quiz", 100, "100", "30")
	column := c.fill("Grade", setupOf(c.save(0, d), from(quiz), from(quiz)))
	assert.Equal(t, []string{"100 Good", "INC"}, c.last())
	assert.Equal(t, grading.NoRule, c.report(column).Results[1].Status)
}

func TestPickedWordsNestAndOverridesFlowUp(t *testing.T) {
	c := newClass(t, "Ada", "Ben", "Cy")
	r, exam := c.save(0, twoCriteria()), c.Column("Exam", 100, "50", "50", "50")
	essay := c.fill("Essay", setupOf(r, picked, picked))
	term := c.fill("Term", setupOf(r, from(essay), from(exam)))
	mark := func(student int, picks map[string]rubric.Pick) (grading.Result, error) {
		return c.Grading.Mark(t.Context(), c.Teacher, essay, c.Students[student].ID, picks)
	}
	result, err := mark(0, map[string]rubric.Pick{"c1": {Word: "average", And: "good"}, "c2": {Word: "good"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"90 Good", "c1"}, []string{result.Mark, result.Explanation.Limiting})
	result, err = mark(1, map[string]rubric.Pick{"c1": {Word: "good"}})
	require.NoError(t, err)
	assert.Equal(t, "UNM", result.Mark)
	assert.Nil(t, result.Explanation.Grade)
	_, err = mark(1, map[string]rubric.Pick{"c1": {Word: "superb"}})
	assert.True(t, fault.Is(err, fault.CodeInvalid))

	require.NoError(t, c.Type(2, essay, "70", "Oral instead"))
	assert.Equal(t, []string{"70 Average", "INC", "60 Average"}, c.last())
	assert.Equal(t, "Oral instead", c.report(essay).Results[2].Override.Reason)
	require.ErrorContains(t, c.revise(essay, setupOf(r, picked, from(term))), "depends on this one")

	require.NoError(t, c.DB.Write(t.Context(), func(tx *gorm.DB) error { return grading.MergeStudents(tx, c.Students[2].ID, c.Students[0].ID) }))
	assert.Equal(t, "90 Good", c.report(essay).Results[2].Computed)
}

func TestAnEditChangesNoReleasedGradeUntilItIsAccepted(t *testing.T) {
	c, ctx, d := newClass(t, "Ada", "Ben", "Cy"), t.Context(), twoCriteria()
	quiz, exam := c.Column("Quiz", 100, "100", "60", "0"), c.Column("Exam", 100, "40", "60", "80")
	first := c.save(0, d)
	column := c.fill("Grade", setupOf(first, from(quiz), from(exam)))
	require.NoError(t, c.Type(2, column, "55", "Ill that day"))
	require.NoError(t, c.Gradebook.Release(ctx, c.Teacher, c.Term.ID, gradebook.Release{ColumnIDs: []int64{column}}))
	assert.Equal(t, 1, c.save(first.ID, d).Version, "saving without a change")

	d.Rules = d.Rules[3:]
	next := setupOf(c.save(first.ID, d), from(quiz), from(exam))
	assert.Equal(t, []string{"70 Average", "60 Average", "55"}, c.last())
	assert.Equal(t, 2, c.report(column).LatestVersion)
	require.ErrorContains(t, c.revise(column, next), "have not seen")
	seen, err := c.Grading.Preview(ctx, c.Teacher, column, next)
	require.NoError(t, err)
	assert.Equal(t, []gradebook.Difference{{StudentID: c.Students[0].ID, Name: "Ada", Held: "70 Average", Computed: "40 Poor"}}, seen)

	require.NoError(t, c.Type(1, exam, "90", ""))
	require.ErrorContains(t, c.revise(column, next, seen...), "have not seen")
	assert.Equal(t, []string{"70 Average", "60 Average", "55"}, c.last())
	seen, err = c.Grading.Preview(ctx, c.Teacher, column, next)
	require.NoError(t, err)
	require.NoError(t, c.revise(column, next, seen...))
	assert.Equal(t, []string{"40 Poor", "90 Good", "55"}, c.last())

	_, err = c.Rubrics.Save(ctx, c.Teacher, first.ID, rubric.Draft{Name: "Stale", Definition: twoCriteria(), Version: 1})
	assert.True(t, fault.Is(err, fault.CodeConflict))
	require.NoError(t, c.Gradebook.CloseTerm(ctx, c.Teacher, c.Term.ID))
	require.ErrorContains(t, c.revise(column, next), "is closed")
}

func TestThreeGradesSideBySideAndCombined(t *testing.T) {
	c := newClass(t, "Ada", "Ben")
	quiz := c.Column("Quiz", 100, "80", "90")
	setup := setupOf(c.save(0, twoCriteria()), from(quiz), from(quiz))
	column := c.fill("Grade", setup)
	ada, ben := c.report(column).Results[0], c.report(column).Results[1]
	assert.Equal(t, []float64{80, 0, 80, -1}, []float64{ada.Explanation.Grade.Score, ada.Norm.Score, ada.Mean.Score, *ada.Inputs[0].Z})
	assert.Equal(t, []bool{true, false}, []bool{ada.Disagree, ben.Disagree})

	setup.NormShare = 0.25
	require.NoError(t, c.revise(column, setup))
	assert.Equal(t, []string{"60 Average", "92.5 Good"}, c.last())
}

func TestAnArchivedInputIsReported(t *testing.T) {
	c := newClass(t, "Ada")
	quiz := c.Column("Quiz", 100, "80")
	r := c.save(0, twoCriteria())
	column := c.fill("Grade", setupOf(r, from(quiz), from(quiz)))
	_, err := c.Gradebook.UpdateColumn(t.Context(), c.Teacher, c.Term.ID, quiz, gradebook.ColumnDraft{Name: "Quiz", MaxPoints: 100, Archived: true})
	require.NoError(t, err)
	assert.Contains(t, c.report(column).Problem.String(), "archived")
	assert.Equal(t, []string{"INC"}, c.last())
	require.NoError(t, c.revise(column, setupOf(r, picked, picked)))
	assert.Equal(t, []string{"UNM"}, c.last())
}

// withMarks returns a class with two marks out of 20, and their mean as the final grade.
func withMarks(tb testing.TB, students int) (c class, columns []int64) {
	names, rng := make([]string, students), rand.New(rand.NewPCG(1, 1))
	for i := range names {
		names[i] = fmt.Sprintf("Student %05d", i)
	}
	c = newClass(tb, names...)
	columns = []int64{c.Column("First", 20), c.Column("Second", 20), c.Column("Final", 20)}
	var inputs gradebook.Inputs
	for _, student := range c.Students {
		first := 4 + rng.IntN(14)
		second := first - 2 + rng.IntN(5)
		for i, mark := range []int{first, second, (first + second) / 2} {
			inputs.Cells = append(inputs.Cells, gradebook.Input{StudentID: student.ID, ColumnID: columns[i], Text: fmt.Sprint(mark)})
		}
	}
	_, err := c.Gradebook.Enter(tb.Context(), c.Teacher, c.Term.ID, inputs)
	require.NoError(tb, err)
	return c, columns
}

func TestALearnedRubricFillsAColumnOnlyOnceRepaired(t *testing.T) {
	c, columns := withMarks(t, 80)
	require.NoError(t, c.Type(0, columns[2], "ABS", ""))
	study := grading.Study{InputIDs: columns[:2], GradeID: columns[2], Learning: rubric.Learning{Bands: []rubric.Band{{From: 0}, {From: 10}, {From: 14}}}}
	jobtest.Start(t, c.Jobs)
	learn := func(termID int64) (rubric.Lesson, error) {
		job, err := c.Grading.StartLearning(t.Context(), c.Teacher, termID, study)
		require.NoError(t, err)
		if job = jobtest.Wait(t, c.DB, job.ID); job.State == jobs.Failed {
			return rubric.Lesson{}, errors.New(job.Error.String())
		}
		return c.Grading.Lesson(t.Context(), c.Teacher, job.ID)
	}
	lesson, err := learn(c.Term.ID)
	require.NoError(t, err)
	assert.Equal(t, []int{79, 1}, []int{lesson.Rows, lesson.Skipped})
	assert.Greater(t, lesson.Rules.Percent, 80.0)

	learned := c.save(0, lesson.Definition)
	require.True(t, learned.Blocked)
	_, err = c.Grading.AddColumn(t.Context(), c.Teacher, c.Term.ID, grading.NewColumn{Name: "Learned", Setup: setupOf(learned, from(columns[0]), from(columns[1]))})
	require.ErrorContains(t, err, "repair it first")
	column := c.fill("Learned", setupOf(c.save(learned.ID, *lesson.Repaired), from(columns[0]), from(columns[1])))
	require.ErrorContains(t, c.revise(column, setupOf(learned, from(columns[0]), from(columns[1]))), "repair it first")

	later, err := c.Gradebook.CreateTerm(t.Context(), c.Teacher, c.ID, "Term 2")
	require.NoError(t, err)
	study.AlsoTerms = []int64{later.ID}
	_, err = learn(c.Term.ID)
	require.ErrorContains(t, err, "“Term 2” has no column “First”")

	c.Term, study.AlsoTerms = later, []int64{c.Term.ID}
	study.InputIDs, study.GradeID = []int64{c.Column("first", 100, "90"), c.Column("Second", 20, "18")}, c.Column("Final", 20, "18")
	pooled, err := learn(later.ID)
	require.NoError(t, err)
	assert.Equal(t, 80, pooled.Rows)
	assert.InDelta(t, lesson.Mean.Percent, pooled.Mean.Percent, 1, "marks are carried over to the first term's maximum")
}

// BenchmarkFill reads a term from the database, with and without a rubric's column.
func BenchmarkFill(b *testing.B) {
	for _, students := range []int{30, 10_000} {
		c, columns := withMarks(b, students)
		load := func(b *testing.B) {
			for b.Loop() {
				_, err := c.Gradebook.Load(b.Context(), c.Term.ID)
				require.NoError(b, err)
			}
		}
		b.Run(fmt.Sprint(students, " students without a rubric"), load)
		column := c.fill("Grade", setupOf(c.save(0, rubric.Templates()[2].Definition), from(columns[0]), from(columns[1]), from(columns[2])))
		b.Run(fmt.Sprint(students, " students graded"), load)
		b.Run(fmt.Sprint(students, " students explained"), func(b *testing.B) {
			for b.Loop() {
				c.report(column)
			}
		})
	}
}
