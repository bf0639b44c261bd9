package api_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school/privacy"
	"github.com/ogive/ogive/testkit/apitest"
)

func auditLog(s *apitest.School, query string) (lines []string) {
	for _, entry := range apitest.Get[db.Page[audit.Entry]](s.Admin, "/audit?"+query).Rows {
		lines = append(lines, entry.Message.String())
	}
	return lines
}

func TestExportingAndErasingAStudent(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Maths", 1)
	zoe, twin := l.Enrol("Zoë Quill"), l.Enrol("Zoe Quil")
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	for _, student := range []*apitest.Client{zoe, twin, l.Students[0]} {
		student.Take(assignment.ID, "sums")
	}
	s.Admin.Must("POST /users/%d/merge", Map{"duplicate_id": twin.ID}, zoe.ID)
	term := apitest.Get[[]gradebook.Term](l.Teacher, "/classes/%d/terms", l.Class.ID)[0]
	column := apitest.Call[gradebook.Column](l.Teacher, "POST /terms/%d/columns", Map{"name": "Essay", "max_points": 10, "counts": true}, term.ID)
	l.Teacher.Must("POST /terms/%d/marks", Map{"cells": []Map{{"student_id": zoe.ID, "column_id": column.ID, "text": "7.5"}}}, term.ID)
	assert.Equal(t, []string{"Changed marks of Zoë Quill in Maths class, " + term.Name}, auditLog(s, "kind=marks"))

	l.Teacher.Must("GET /classes/%d/knowledge/%d", nil, l.Class.ID, l.Bank.ID)

	exported := s.Admin.Must("GET /users/%d/export", nil, zoe.ID).Body
	files, err := zip.NewReader(strings.NewReader(exported), int64(len(exported)))
	require.NoError(t, err)
	for name, want := range map[string]string{
		"account": "Zoe Quil,", "classes": "Maths class", "attempts": "Maths bank test", "answers": ",right,1,", "marks": "Essay: 7.5", "audit-log": "Changed marks of Zoë",
		"knowledge": "Small sums: ",
	} {
		content, err := fs.ReadFile(files, name+".csv")
		require.NoError(t, err)
		assert.Contains(t, string(content), want)
		assert.NotContains(t, string(content), "student A")
		assert.NotContains(t, string(content), apitest.Secret)
	}
	assert.Len(t, auditLog(s, "kind=exports"), 1)

	s.Admin.Refused(http.StatusUnprocessableEntity, "POST /users/%d/erase", Map{"name": "Zoe"}, zoe.ID)
	s.Admin.Refused(http.StatusNotFound, "POST /users/%d/erase", Map{"name": "Teacher of M"}, l.Teacher.ID)
	s.Admin.Must("POST /users/%d/erase", Map{"name": "zoe quill"}, zoe.ID)
	zoe.Refused(http.StatusUnauthorized, "GET /me/marks", nil)
	assert.Empty(t, auditLog(s, "q=quil"))
	assert.Equal(t, []string{"Changed marks of … in Maths class, " + term.Name}, auditLog(s, "kind=marks"))
	results := l.Teacher.Must("GET /assignments/%d/result", nil, assignment.ID).Body
	assert.Contains(t, results, "student A")
	assert.NotContains(t, results, "Quil")
}

func TestAnImportCanBeUndoneAfterItsStudentsAreMergedOrErased(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Maths", 1)
	term := apitest.Get[[]gradebook.Term](l.Teacher, "/classes/%d/terms", l.Class.ID)[0].ID
	upload := importer.Upload{File: []byte("Name,Quiz\nZoe Quill,5\nTom Twin,6\nUna Used,7\n")}
	preview := apitest.Call[importer.Preview](l.Teacher, "POST /terms/%d/import-preview", upload, term)
	imported := apitest.Call[importer.Import](l.Teacher, "POST /terms/%d/imports", importer.Commitment{Upload: upload, Fingerprint: preview.Fingerprint}, term)
	idOf := func(name string) int64 {
		return apitest.Get[db.Page[access.User]](s.Admin, "/users?q="+name).Rows[0].ID
	}
	s.Admin.Must("POST /users/%d/merge", Map{"duplicate_id": idOf("twin")}, l.Students[0].ID)
	s.Admin.Must("POST /users/%d/erase", Map{"name": "Zoe Quill"}, idOf("quill"))

	require.NoError(t, s.DB.Snapshot(t.Context(), func(all *db.Snapshot) error {
		for _, table := range all.Tables {
			require.NoError(t, all.Rows(t.Context(), table, func(row []any) error {
				assert.NotContains(t, strings.ToLower(fmt.Sprintf("%s", row)), "quill", table.Name)
				return nil
			}))
		}
		return nil
	}))
	l.Teacher.Must("GET /terms/%d/reports", nil, term)
	undone := apitest.Call[importer.Undoing](l.Teacher, "POST /terms/%d/imports/%d/undoing", Map{}, term, imported.ID)
	assert.Equal(t, importer.Undoing{Reverted: 2, Removed: 1, KeptAccounts: 1}, undone)
}

func TestHandingOverAndArchiving(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l, colleague := s.Lesson("Maths", 1), s.Lesson("Art", 0)
	assignment := l.Assign(l.TestDraft(blueprint.Practice))
	successor := s.Staff("Successor", access.Teacher, "")
	l.Teacher.Must("PUT /banks/%d/shares/%d", Map{"access": "view"}, l.Bank.ID, successor.ID)
	colleague.Teacher.Must("PUT /banks/%d/shares/%d", Map{"access": "view"}, colleague.Bank.ID, l.Teacher.ID)

	s.Admin.Refused(http.StatusUnprocessableEntity, "POST /users/%d/hand-over", Map{"successor_id": l.Students[0].ID}, l.Teacher.ID)
	s.Admin.Refused(http.StatusConflict, "POST /users/%d/hand-over", Map{"successor_id": successor.ID, "disable": true}, s.Admin.ID)
	handed := apitest.Call[privacy.Handed](s.Admin, "POST /users/%d/hand-over", Map{"successor_id": successor.ID, "disable": true}, l.Teacher.ID)
	assert.Equal(t, privacy.Handed{Classes: 1, Banks: 1, Tests: 1}, handed)
	l.Teacher.Refused(http.StatusUnauthorized, "GET /classes", nil)
	assert.Equal(t, bank.Own, apitest.Get[bank.Bank](successor, "/banks/%d", l.Bank.ID).Access)
	assert.Equal(t, bank.View, apitest.Get[bank.Bank](successor, "/banks/%d", colleague.Bank.ID).Access)
	l.Students[0].Start(assignment.ID)

	both := Map{"ids": []int64{l.Class.ID, colleague.Class.ID}}
	successor.Refused(http.StatusNotFound, "POST /classes/archive", both)
	assert.False(t, apitest.Get[roster.Class](successor, "/classes/%d", l.Class.ID).Archived)
	s.Admin.Must("POST /classes/archive", both)
	assert.EqualValues(t, 2, apitest.Get[db.Page[roster.Class]](s.Admin, "/classes?archived=true").Total)
	assert.Len(t, auditLog(s, "kind=privacy"), 3)
	assert.Empty(t, auditLog(s, "before=2020-01-01T00:00:00Z"))
	assert.Len(t, auditLog(s, "kind=privacy&since=2020-01-01T00:00:00%2B02:00"), 3)
}
