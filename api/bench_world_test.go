package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/bigschool"
)

// largeSchool is a bigschool as the walk sees it: a world for each class of teacher1's.
type largeSchool struct {
	*apitest.School
	tb      testing.TB
	worlds  []*world
	clients map[int64]*apitest.Client
	// The teacher's own bank comes first, and then the library.
	banks [2]bank.Bank
	trees [2]tree.Tree
}

func stored[T any](s *apitest.School, tb testing.TB, query string, values ...any) []T {
	tb.Helper()
	rows, err := db.All[T](s.DB.Read(tb.Context()).Raw(query, values...))
	require.NoError(tb, err)
	require.NotEmpty(tb, rows, query)
	return rows
}

func (w *world) find(query string, values ...any) []int64 {
	return stored[int64](w.School, w.t, query, values...)
}

func newLargeSchool(tb testing.TB, s *apitest.School) *largeSchool {
	l := &largeSchool{School: s, tb: tb, clients: map[int64]*apitest.Client{}}
	find := func(query string, values ...any) []int64 { return stored[int64](s, tb, query, values...) }
	accounts := find("SELECT id FROM users WHERE username IN ('admin', 'teacher1') ORDER BY username")
	s.Admin = l.as(accounts[0])
	own, headID, reviewerID := l.as(accounts[1]), s.Staff("Head", access.Head, "Department 1").ID, s.Staff("Reviewer", access.Reviewer, "").ID
	for i, id := range find("SELECT id FROM banks WHERE owner_id = ? ORDER BY name = ?", own.ID, bigschool.Library) {
		l.banks[i], l.trees[i] = apitest.Get[bank.Bank](own, "/banks/%d", id), apitest.Get[tree.Tree](own, "/banks/%d/nodes", id)
	}
	for i, id := range find("SELECT class_id FROM class_teachers WHERE teacher_id = ? ORDER BY class_id", own.ID) {
		w := &world{t: tb, serial: i * 1_000_000, Lesson: &apitest.Lesson{School: s, Teacher: own, Class: apitest.Get[roster.Class](own, "/classes/%d", id)}}
		w.ids = map[persona]int64{admin: accounts[0], teacher: own.ID, head: headID, reviewer: reviewerID}
		w.studentIDs = find("SELECT student_id FROM enrolments WHERE class_id = ? ORDER BY student_id", id)
		w.given = find("SELECT id FROM assignments WHERE class_id = ? ORDER BY id", id)
		w.addRubricColumn(l.trees[0][1].ID)
		l.worlds = append(l.worlds, w)
		// Students see the marks of all their classes.
		for _, term := range find("SELECT id FROM gradebook_terms WHERE class_id IN (SELECT class_id FROM enrolments WHERE student_id = ?)", w.studentIDs[0]) {
			s.Admin.Must("PUT /terms/%d/release", Map{"column_ids": find("SELECT id FROM gradebook_columns WHERE term_id = ?", term), "totals": true}, term)
		}
	}
	return l
}

// addRubricColumn grades on a typed mark, a test and a topic.
func (w *world) addRubricColumn(topicID int64) {
	term, definition := w.firstTerm(), rubric.Templates()[2].Definition
	saved := apitest.Call[rubric.Rubric](w.Teacher, "POST /rubrics", rubric.Draft{Name: w.unique("Grade "), Definition: definition})
	w.typed = w.find("SELECT id FROM gradebook_columns WHERE term_id = ? AND name LIKE 'Homework%' ORDER BY id", term)
	w.setup = grading.Setup{RubricID: saved.ID, Version: 1, Feeds: map[string]grading.Feed{
		definition.Criteria[0].ID: {Kind: grading.FromTopic, ID: topicID},
		definition.Criteria[1].ID: {Kind: grading.FromColumn, ID: apitest.Get[gradebook.Grid](w.Teacher, "/terms/%d", term).Columns[0].ID},
		definition.Criteria[2].ID: {Kind: grading.FromColumn, ID: w.typed[0]},
	}}
	w.graded = w.rubricColumn(term, w.setup)
}

// history is what a world has in a large school.
type history struct {
	studentIDs []int64
	// given are the assignments, of which all but the last have been sat.
	given []int64
	// typed are columns of marks, and graded is the column that setup fills.
	typed  []int64
	graded int64
	setup  grading.Setup
	// tidy, if a case sets it, runs after the call.
	tidy func()
}

func (l *largeSchool) as(id int64) *apitest.Client {
	if l.clients[id] == nil {
		l.clients[id] = l.As(id)
	}
	return l.clients[id]
}

// turn sets a world up. Each turn has another class, test, student and item, so
// that a case is not timed on what the last call left in memory.
func (l *largeSchool) turn(number int, who persona, inLibrary bool) *world {
	w := l.worlds[number%len(l.worlds)]
	sat := w.given[(7*number)%(len(w.given)-1)]
	w.ids[student] = w.studentIDs[2+number%(len(w.studentIDs)-2)]
	w.Teacher, l.Admin, w.Students = l.as(w.ids[teacher]), l.as(w.ids[admin]), []*apitest.Client{l.as(w.ids[student]), l.as(w.studentIDs[1])}
	w.assignment = delivery.Assignment{ID: sat, TestID: w.find("SELECT test_id FROM assignments WHERE id = ?", sat)[0]}
	w.finished.AttemptID = w.find("SELECT id FROM attempts WHERE assignment_id = ? AND student_id = ?", sat, w.ids[student])[0]
	w.Bank, w.Tree, w.caller = l.banks[0], l.trees[0], l.as(w.ids[who])
	itemIDs := w.find("SELECT item_id FROM responses WHERE attempt_id = ? AND position < 2", w.finished.AttemptID)
	if inLibrary {
		w.Bank, w.Tree = l.banks[1], l.trees[1]
		itemIDs = w.find("SELECT item_id FROM item_concepts WHERE concept_id = ? LIMIT 2", w.Tree.Concepts()[number].ID)
	}
	w.Items = []items.Item{}
	for _, id := range itemIDs {
		w.Items = append(w.Items, apitest.Get[items.Item](w.Teacher, "/banks/%d/items/%d", w.Bank.ID, id))
	}
	return w
}

// lines makes a file with a heading and some rows.
func lines(heading string, count int, row func(i int) string) []byte {
	var file strings.Builder
	fmt.Fprintln(&file, heading)
	for i := range count {
		fmt.Fprintln(&file, row(i))
	}
	return []byte(file.String())
}
