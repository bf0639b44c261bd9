package importer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/gradebooktest"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/platform/sheet"
	"github.com/ogive/ogive/testkit/jobtest"
)

// desk imports into a class's first term or, once into is People, into the school.
type desk struct {
	*gradebooktest.Class
	tb   testing.TB
	into int64
}

func newDesk(tb testing.TB, students ...string) *desk {
	tb.Helper()
	c := gradebooktest.New(tb, students...)
	return &desk{c, tb, c.Term.ID}
}

func (d *desk) preview(file string, choices importer.Choices) importer.Preview {
	d.tb.Helper()
	preview, err := d.Imports.Preview(d.tb.Context(), d.Teacher, d.into, importer.Upload{File: []byte(file), Choices: choices})
	require.NoError(d.tb, err)
	return preview
}

func (d *desk) commit(file string, choices importer.Choices, fingerprint string) (importer.Import, error) {
	return d.Imports.Commit(d.tb.Context(), d.Teacher, d.into, importer.Commitment{Upload: importer.Upload{File: []byte(file), Choices: choices}, Fingerprint: fingerprint})
}

func (d *desk) load(file string, choices importer.Choices) importer.Import {
	d.tb.Helper()
	done, err := d.commit(file, choices, d.preview(file, choices).Fingerprint)
	require.NoError(d.tb, err)
	return done
}

func (d *desk) undo(done importer.Import) importer.Undoing {
	d.tb.Helper()
	undone, err := d.Imports.Undo(d.tb.Context(), d.Teacher, d.into, done.ID, "")
	require.NoError(d.tb, err)
	return undone
}

var asFound importer.Choices

func TestImportAddsChangesAndRepeatsHarmlessly(t *testing.T) {
	d := newDesk(t, "Ada Quill", "Ben Rowe")
	d.Column("Quiz", 10, "5", "6")
	file := "ID,Name,Gender,Quiz,Essay /20,Total\n001,Ada Quill,F,,17/20,22\n002,Ben Rowe,M,0,Excused,0\n009,Cy New,M,50%,abs,5\n"
	done := d.load(file, asFound)
	assert.Equal(t, importer.Summary{NewPeople: 1, Enrolments: 1, NewColumns: 1, Added: 4, Changed: 1}, done.Summary)
	assert.Equal(t, [][]string{{"5", "17"}, {"0", "EX"}, {"5", "ABS"}}, d.Marks())
	again := d.load(file, asFound)
	assert.Zero(t, again.ID)
	assert.Equal(t, importer.Summary{Unchanged: 5}, again.Summary)
}

func TestCommitIsExactlyThePreview(t *testing.T) {
	d := newDesk(t, "Ada Quill")
	quiz, file := d.Column("Quiz", 10, "5"), "ID,Name,Quiz\n001,Ada Quill,7\n008,New Student,3\n"
	seen := d.preview(file, asFound)
	require.NoError(t, d.Type(0, quiz, "6", ""))
	_, err := d.commit(file, asFound, seen.Fingerprint)
	require.ErrorContains(t, err, "changed since the preview")

	require.NoError(t, d.Gradebook.CloseTerm(t.Context(), d.Teacher, d.Term.ID))
	_, err = d.commit(file, asFound, d.preview(file, asFound).Fingerprint)
	require.ErrorContains(t, err, "Give a reason")
	assert.Equal(t, [][]string{{"6"}}, d.Marks(), "not even the new student is added")
}

func TestMatching(t *testing.T) {
	d := newDesk(t, "Ada Quill", "Sam Marsh", "Sam Marsh", "Zoë Østby", "Di Vane")
	file := "Student ID,Name,Quiz\n001,\"Quill, Ada\",1\n,Sam Marsh,2\n4,Zoe Østby,3\n001,Ada Quill,4\n005,Someone Else,5\n,Pat Twin,6\n,Pat Twin,7\n"
	var got []string
	for _, line := range d.preview(file, asFound).People {
		got = append(got, fmt.Sprint(line.Decision, line.Confirmed))
	}
	sure := func(decision int64, confirmed bool) string { return fmt.Sprint(decision, confirmed) }
	assert.Equal(t, []string{
		sure(d.Students[0].ID, true), sure(importer.LeaveOut, false), sure(d.Students[3].ID, false), sure(importer.LeaveOut, true),
		sure(importer.LeaveOut, false), sure(importer.CreateAccount, true), sure(importer.CreateAccount, true),
	}, got)
	_, err := d.commit(file, asFound, d.preview(file, asFound).Fingerprint)
	require.ErrorContains(t, err, "Confirm the people")

	assert.Equal(t, 1, d.preview(file, importer.Choices{People: map[int]int64{3: d.Students[0].ID, 4: -1, 6: -1}}).Open, "two rows cannot be one student")
	d.load(file, importer.Choices{People: map[int]int64{3: d.Students[2].ID, 4: d.Students[3].ID, 6: importer.LeaveOut}})
	assert.Equal(t, [][]string{{"1"}, {""}, {"6"}, {"7"}, {""}, {"2"}, {"3"}}, d.Marks())
}

func TestWordsAndDatesAreAskedAboutAndChoicesRemembered(t *testing.T) {
	d := newDesk(t)
	file := "Name,Oral,Quiz,Effort,Extra\nAda Quill,B+,7-May,3,1\nBen Rowe,A,nh,2,4\nCy Dunn,A,8,1,2\n"
	seen := d.preview(file, asFound)
	assert.Equal(t, []importer.Word{{Word: "B+", Count: 1, Where: "B2", Meaning: "88%"}, {Word: "A", Count: 2, Where: "B3", Meaning: "95%"}, {Word: "nh", Count: 1, Where: "C3"}}, seen.Words)
	require.Len(t, seen.Questions, 1)
	assert.Equal(t, "C2", seen.Questions[0].Where)

	d.load(file, importer.Choices{
		Words: map[string]string{"B+": "87%", "A": "95%", "nh": "ABS"}, Cells: map[string]string{"C2": "7,5"},
		Layout: layout.Choice{Columns: map[string]layout.ColumnChoice{"D": {Role: layout.Ignored}}},
	})
	assert.Equal(t, [][]string{{"87 B+", "7.5", "1"}, {"95 A", "ABS", "4"}, {"95 A", "8", "2"}}, d.Marks())
	next := d.preview("Name,Oral,Quiz,Effort,Extra,Exam\nAda Quill,A,6,3,1,50\nBen Rowe,A,nh,2,4,60\n", asFound)
	assert.True(t, next.Remembered)
	assert.Zero(t, next.Open)
	assert.Equal(t, layout.Ignored, next.Columns[3].Role)
}

func TestAnOverrideOutlivesAnImport(t *testing.T) {
	d, file := newDesk(t, "Ada Quill"), "ID,Name,Quiz\n001,Ada Quill,5\n"
	d.load(file, asFound)
	require.NoError(t, d.Type(0, d.Grid().Columns[0].ID, "8", ""))
	assert.Equal(t, importer.Summary{KeptOverrides: 1}, d.load(file, asFound).Summary)
	assert.Equal(t, [][]string{{"8"}}, d.Marks())
	replaced := d.load(file, importer.Choices{ReplaceOverrides: true})
	assert.Equal(t, [][]string{{"5"}}, d.Marks())
	d.undo(replaced)
	assert.Len(t, d.Grid().Rows[0].Overrides, 1)
}

func TestUndoKeepsLaterEdits(t *testing.T) {
	d := newDesk(t, "Ada Quill", "Ben Rowe")
	quiz := d.Column("Quiz", 10, "5", "6")
	done := d.load("ID,Name,Quiz /20,Essay\n001,Ada Quill,1,2\n002,Ben Rowe,3,4\n008,Cy New,5,6\n009,Di New,7,8\n", asFound)
	require.NoError(t, d.Type(1, quiz, "9", ""))
	_, err := d.Roster.IssueCards(t.Context(), d.Teacher, d.ID, []int64{d.Grid().Rows[3].StudentID})
	require.NoError(t, err)
	assert.Equal(t, importer.Undoing{Reverted: 7, Kept: 1, Removed: 1, KeptAccounts: 1}, d.undo(done))
	assert.Equal(t, [][]string{{"5"}, {"9"}}, d.Marks())
	assert.InDelta(t, 10, d.Grid().Columns[0].MaxPoints, 0)
}

func TestExportsImportBackUnchanged(t *testing.T) {
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		d := newDesk(t, "=1+1", "Average", "Sam Marsh", "Sam Marsh")
		d.Column("Total (20)", 20, "0", "EX", "1.125", "b")
		d.Column("Gender", 12.5, "", "ABS", "INC", "UNM")
		d.Column("-empty", 5)
		_, file, err := d.Gradebook.Export(t.Context(), d.Teacher, d.Term.ID, format)
		require.NoError(t, err)
		assert.Equal(t, importer.Summary{Unchanged: 7}, d.load(string(file), asFound).Summary, format)

		fresh := newDesk(t)
		fresh.load(string(file), asFound)
		assert.Equal(t, [][]string{{"0", "", ""}, {"EX", "ABS", ""}, {"1.125", "INC", ""}, {"17", "UNM", ""}}, fresh.Marks(), format)
		grid := fresh.Grid()
		assert.Equal(t, []string{"=1+1", "001", "Total (20)"}, []string{grid.Rows[0].Name, grid.Rows[0].ExternalID, grid.Columns[0].Name})
		assert.Equal(t, d.Grid().Rows[2].Total, grid.Rows[2].Total)
	}
}

func TestPeople(t *testing.T) {
	d := newDesk(t, "Ada Quill")
	d.into = importer.People
	file := "Staff list\n\nName;ID;E-mail;Role;Class;Department\nAda Quill;001;ada@example.org;student;9b;\nKen Oda;T17;ken@example.org;Teacher;9b;Maths\nIda Boss;T18;;Administrator;;\n"
	assert.Equal(t, 1, d.preview(file, asFound).Open, "a file alone makes nobody an administrator")
	choices := importer.Choices{Words: map[string]string{"Administrator": "Reviewer"}}
	done := d.load(file, choices)
	assert.Equal(t, importer.Summary{NewPeople: 2, ChangedPeople: 1, NewClasses: 1, Enrolments: 2}, done.Summary)
	classes, err := d.Roster.List(t.Context(), d.Teacher, false, db.Listing{Search: "9b"})
	require.NoError(t, err)
	assert.Equal(t, "Maths", classes.Rows[0].Teachers[0].Department)
	assert.Equal(t, 1, classes.Rows[0].Students)
	assert.Zero(t, d.load(file, asFound).Summary)

	assert.Equal(t, importer.Undoing{Removed: 2}, d.undo(done))
	assert.Equal(t, done.Summary, d.preview(file, choices).Summary)
}

func TestOneRoster(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range map[string]string{
		"users":            "sourcedId,status,givenName,familyName,identifier,role,password\nu1,,Ada,Quill,0071,student,hunter2\nu2,,Ben,Rowe,,student,\nu3,,Ken,Oda,,teacher,\nu4,,Pa,Quill,,guardian,\nu5,tobedeleted,Old,Boy,,student,\n",
		"classes":          "sourcedId,title\nk1,Maths\n",
		"enrollments":      "classSourcedId,userSourcedId,role\nk1,u1,student\nk1,u2,student\nk1,u3,teacher\n",
		"academicSessions": "sourcedId,title\ns1,Spring\n",
		"lineItems":        "sourcedId,title,classSourcedId,gradingPeriodSourcedId,resultValueMax\nl1,Quiz,k1,s1,20\n",
		"results":          "lineItemSourcedId,studentSourcedId,scoreStatus,score\nl1,u1,fully graded,12.5\nl1,u2,exempt,0\n",
	} {
		entry, err := archive.Create("export/" + name + ".csv")
		require.NoError(t, err)
		_, _ = entry.Write([]byte(content))
	}
	require.NoError(t, archive.Close())
	d := newDesk(t)
	d.into = importer.People
	done := d.load(packed.String(), asFound)
	assert.Equal(t, importer.Summary{NewPeople: 3, NewClasses: 1, Enrolments: 3, NewColumns: 1, Added: 2}, done.Summary)
	terms, err := gradebook.LoadTerms(d.DB.Read(t.Context()), d.ID+1)
	require.NoError(t, err)
	d.Term = terms[0]
	assert.Equal(t, "Spring", d.Term.Name)
	assert.Equal(t, [][]string{{"12.5"}, {"EX"}}, d.Marks())
	assert.Equal(t, importer.Summary{Unchanged: 2}, d.load(packed.String(), asFound).Summary)
	assert.Equal(t, importer.Undoing{Reverted: 2, Removed: 3}, d.undo(done))
}

func generated(tb testing.TB, format sheet.Format, students, columns int) string {
	tb.Helper()
	rng, rows := rand.New(rand.NewPCG(1, 2)), [][]any{{"Student ID", "Name"}}
	for column := range columns {
		rows[0] = append(rows[0], fmt.Sprint("Task ", column+1))
	}
	for student := range students {
		row := []any{fmt.Sprintf("%06d", student+1), fmt.Sprint("Student ", student+1)}
		for range columns {
			row = append(row, float64(rng.IntN(41))/2)
		}
		rows = append(rows, row)
	}
	var file bytes.Buffer
	if format == sheet.CSV {
		require.NoError(tb, sheet.WriteCSV(&file, rows))
	} else {
		require.NoError(tb, sheet.WriteXLSX(&file, sheet.Output{Name: "Marks", Rows: rows}))
	}
	return file.String()
}

func TestALargeImportIsAJob(t *testing.T) {
	d := newDesk(t)
	done := d.load(generated(t, sheet.CSV, 510, 100), asFound)
	assert.Empty(t, d.Marks())
	jobtest.Start(t, d.Jobs)
	require.Equal(t, jobs.Done, jobtest.Wait(t, d.DB, done.JobID).State)
	assert.Len(t, d.Marks(), 510)
	assert.Equal(t, importer.Undoing{Reverted: 51_000, Removed: 510}, d.undo(done))
}

// BenchmarkImport times a preview and its commit, with every student new.
func BenchmarkImport(b *testing.B) {
	for _, size := range [][2]int{{500, 20}, {5000, 200}} {
		for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
			b.Run(fmt.Sprintf("%dx%d.%s", size[0], size[1], format), func(b *testing.B) {
				file := generated(b, format, size[0], size[1])
				for b.Loop() {
					b.StopTimer()
					d := newDesk(b)
					jobtest.Start(b, d.Jobs)
					b.StartTimer()
					if done := d.load(file, asFound); done.JobID != 0 {
						require.Equal(b, jobs.Done, jobtest.Wait(b, d.DB, done.JobID).State)
					}
				}
			})
		}
	}
}
