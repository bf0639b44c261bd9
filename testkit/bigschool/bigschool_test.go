package bigschool_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/bigschool"
)

func TestTheProductReadsWhatWasBuilt(t *testing.T) {
	s := apitest.Empty(t)
	require.NoError(t, bigschool.Build(t.Context(), s.School, bigschool.Options{Scale: 1.0 / 80}))
	count := func(query string) int {
		n, err := db.One[int](s.DB.Read(t.Context()).Raw(query))
		require.NoError(t, err)
		return n
	}
	assert.Equal(t, []int{1250, 25 * 20 * 25}, []int{count("SELECT COUNT(*) FROM items"), count("SELECT COUNT(*) FROM responses")})

	teacher := s.Nobody()
	teacher.Must("POST /session/password", apitest.Map{"username": "teacher1", "password": bigschool.Password})
	for kind, shown := range map[string]string{"diagnostic": `"mastery":0.`, "ability": `"theta"`, "fixed": `"earned"`} {
		test := count("SELECT MIN(id) FROM tests WHERE kind = '" + kind + "'")
		assignment := count(fmt.Sprint("SELECT id FROM assignments WHERE test_id = ", test))
		assert.Contains(t, teacher.Must("GET /assignments/%d/result", nil, assignment).Body, shown)
		assert.Contains(t, teacher.Must("GET /attempts/%d/result", nil, count(fmt.Sprint("SELECT MIN(id) FROM attempts WHERE assignment_id = ", assignment))).Body, shown)
		teacher.Must("GET /tests/%d/analysis", nil, test)
	}
	student := s.As(int64(count("SELECT MIN(student_id) FROM enrolments")))
	assert.EqualValues(t, 25*20+1, student.Start(int64(count("SELECT MAX(id) FROM assignments"))).AttemptID)
}
