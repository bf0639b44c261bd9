package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInspectGoesByContent(t *testing.T) {
	name := filepath.Join(t.TempDir(), "marks.xlsx")
	inspect := func(content string) (string, error) {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
		var out bytes.Buffer
		err := run(t.Context(), []string{"inspect", name, "--json"}, console{&out, &out})
		return out.String(), err
	}
	out, err := inspect("Name;Quiz\nAda Quill;7,5\nBen Rowe;EX\n")
	require.NoError(t, err)
	assert.JSONEq(t, `{"kind": "gradebook", "format": "csv", "sheets": [
		{"name": "", "students": 2, "columns": ["Quiz"], "marks": 1, "mark_sum": 7.5, "words": {"EX": 1}, "problems": []}]}`, out)
	_, err = inspect("%PDF-1.7")
	require.ErrorContains(t, err, "marks.xlsx: Ogive cannot read this kind of file")
}
