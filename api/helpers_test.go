package api_test

import (
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/testkit/apitest"
)

func cardOf(l *apitest.Lesson, student *apitest.Client) string {
	return apitest.Call[[]roster.Card](l.Teacher, "POST /classes/%d/cards", Map{"student_ids": []int64{student.ID}}, l.Class.ID)[0].Code
}

// editOf gives an item a new stem.
func editOf(it items.Item, stem string) Map {
	it.Content.Stem = stem
	return Map{"content": it.Content, "links": it.Links, "version": it.Version}
}
