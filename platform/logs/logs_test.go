package logs_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/logs"
)

func TestAValueThatAnErrorQuotesIsNotLogged(t *testing.T) {
	var out strings.Builder
	log := slog.New(logs.NewHandler(&out, slog.LevelInfo, true))
	_, unparsed := strconv.Atoi("SECRET")
	refused := &pgconn.PgError{Code: "22P02", Message: "invalid input syntax: \"one\" SECRET\n\"two\"", Detail: "SECRET", TableName: "responses"}
	for _, err := range []error{unparsed, fmt.Errorf("encode %#v", []string{"SECRET"}), fmt.Errorf("store: %w", refused)} {
		log.Error("request failed", "route", "POST /answers", "error", err)
	}
	assert.NotContains(t, out.String(), "SECRET")
	for line := range strings.Lines(out.String()) {
		assert.True(t, json.Valid([]byte(line)))
	}
	failures := logs.Failures()
	require.Len(t, failures, 1)
	assert.Equal(t, []any{"POST /answers", 3}, []any{failures[0].Where, failures[0].Times})
	assert.Equal(t, "store: : invalid input syntax: … (SQLSTATE 22P02) responses", failures[0].Cause)
}
