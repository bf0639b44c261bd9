package privacy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/school/sample"
	"github.com/ogive/ogive/testkit/dbtest"
)

func TestNoTraceOfAnErasedStudentIsLeftInTheSampleSchool(t *testing.T) {
	s := school.New(dbtest.New(t))
	cast, err := sample.Open(t.Context(), s)
	require.NoError(t, err)
	actors := map[access.Builtin]access.Actor{}
	for _, member := range cast {
		actors[member.Role], err = s.Access.ActorOf(t.Context(), member.UserID)
		require.NoError(t, err)
	}
	admin, student, read := actors[access.Administrator], actors[access.Student], s.DB.Read(t.Context())
	naming := func() (found []string) {
		tables, err := read.Migrator().GetTables()
		require.NoError(t, err)
		for _, table := range tables {
			rows, err := db.All[map[string]any](read.Table(table))
			require.NoError(t, err)
			if strings.Contains(strings.ToLower(fmt.Sprintf("%s", rows)), strings.ToLower(student.Name)) {
				found = append(found, table)
			}
		}
		return found
	}
	require.Contains(t, naming(), "audit_entries")
	_, exported, err := s.Privacy.Export(t.Context(), admin, student.ID)
	require.NoError(t, err)
	assert.Contains(t, string(exported), "answers.csv")
	require.NoError(t, s.Privacy.Erase(t.Context(), admin, student.ID, student.Name))
	assert.Empty(t, naming())
}
