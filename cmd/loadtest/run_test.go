package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/testkit/dbtest"
)

func TestNoAcknowledgedAnswerIsLostWhenTheServerIsKilled(t *testing.T) {
	r, err := run(t.Context(), options{Students: 20, Duration: 3 * time.Second, Kills: 4, DatabaseURL: dbtest.Config(t).URL})
	require.NoError(t, err)
	assert.Positive(t, r.Acknowledged)
	assert.Positive(t, r.Retries)
	assert.Equal(t, []int{0, 0, r.Acknowledged}, []int{r.Errors, r.Lost, r.Stored})
}
