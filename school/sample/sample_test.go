package sample

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/testkit/dbtest"
)

func TestTheSampleSchoolIsBuiltOnceAndLabelled(t *testing.T) {
	s := school.New(dbtest.New(t))
	cast, err := Open(t.Context(), s)
	require.NoError(t, err)
	assert.Len(t, cast, 5)
	again, err := Open(t.Context(), s)
	require.NoError(t, err)
	assert.Equal(t, cast, again)

	count := func(rows string) int {
		n, err := db.One[int](s.DB.Read(t.Context()).Raw("SELECT COUNT(*) FROM " + rows))
		require.NoError(t, err)
		return n
	}
	assert.GreaterOrEqual(t, count("items"), 80)
	assert.Greater(t, count("attempts"), 80)
	assert.Zero(t, count("attempts WHERE NOT simulated"))
}
