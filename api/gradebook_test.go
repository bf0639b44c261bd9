package api_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/testkit/apitest"
)

func TestATestIsAColumnOfTheGradebook(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 4)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	term := apitest.Get[[]gradebook.Term](l.Teacher, "/classes/%d/terms", l.Class.ID)[0].ID
	grid := func() gradebook.Grid { return apitest.Get[gradebook.Grid](l.Teacher, "/terms/%d", term) }
	marks := func() (all []string) {
		for _, row := range grid().Rows {
			all = append(all, row.Marks[0])
		}
		return all
	}
	require.Len(t, grid().Columns, 1)
	column := grid().Columns[0]
	assert.False(t, column.Counts, "a diagnostic test counts only if the teacher chooses")

	override := Map{"cells": []Map{{"student_id": l.Students[3].ID, "column_id": column.ID, "text": "55"}}}
	assert.Equal(t, "reason", l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /terms/%d/marks", override, term).Field)
	override["reason"] = "Took it on paper"
	l.Teacher.Must("POST /terms/%d/marks", override, term)
	l.Students[0].Take(assignment.ID, "")
	l.Students[1].Answer(l.Students[1].Start(assignment.ID), true)
	l.Students[3].Take(assignment.ID)
	before := marks()
	assert.Regexp(t, `^(9\d|100)$`, before[0])
	assert.Equal(t, []string{"INC", "", "55"}, before[1:])
	assert.Nil(t, grid().Rows[0].Total.Percent)

	l.Teacher.Must("POST /terms/%d/closing", nil, term)
	l.Students[2].Take(assignment.ID, "")
	assert.Equal(t, before, marks())
	assert.Equal(t, 1, grid().Columns[0].Differences)
}
