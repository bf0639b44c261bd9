package api_test

import (
	"net/http"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/testkit/apitest"
)

func (w *world) firstTerm() int64 {
	return apitest.Get[[]gradebook.Term](w.Teacher, "/classes/%d/terms", w.Class.ID)[0].ID
}

func onFirstTerm(w *world) call { return on(w.firstTerm()) }

func onTypedColumn(w *world) call {
	term := w.firstTerm()
	return on(term, apitest.Call[gradebook.Column](w.Teacher, "POST /terms/%d/columns", w.columnDraft(), term).ID)
}

func (w *world) columnDraft() Map {
	return Map{"name": w.unique(private), "max_points": 10, "counts": true}
}

// spareTerm is in a class of its own, so that closing it disturbs no other route.
func (w *world) spareTerm() int64 {
	class := apitest.Call[roster.Class](w.Teacher, "POST /classes", Map{"name": w.unique(private)})
	return apitest.Get[[]gradebook.Term](w.Teacher, "/classes/%d/terms", class.ID)[0].ID
}

// previewed returns a commitment to a file with one new student.
func (w *world) previewed(c *apitest.Client, pattern string, ids ...any) importer.Commitment {
	upload := importer.Upload{File: []byte("Name,Quiz\n" + w.unique("Newcomer ") + ",5\n")}
	return importer.Commitment{Upload: upload, Fingerprint: apitest.Call[importer.Preview](c, pattern, upload, ids...).Fingerprint}
}

func init() {
	expect("GET /classes/{id}/terms", classReaders, onClass)
	expect("POST /classes/{id}/terms", owners, func(w *world) call { return onClass(w).with(Map{"name": w.unique("Term of ")}) })
	expect("GET /terms/{id}", classReaders, onFirstTerm)
	expect("PUT /terms/{id}", owners, func(w *world) call {
		return onFirstTerm(w).with(Map{"name": private, "scheme": Map{"categories": []Map{}, "scale": []Map{}, "decimals": 1, "gaps": "zero"}})
	})
	expect("POST /terms/{id}/closing", owners, func(w *world) call { return on(w.spareTerm()) })
	expect("POST /terms/{id}/reopening", owners, func(w *world) call { return onFirstTerm(w).with(Map{"reason": "Too early"}) })
	expect("PUT /terms/{id}/release", owners, func(w *world) call { return onFirstTerm(w).with(Map{"column_ids": []int{}, "totals": true}) })
	expect("POST /terms/{id}/columns", owners, func(w *world) call { return onFirstTerm(w).with(w.columnDraft()) })
	expect("PUT /terms/{id}/columns/{column_id}", owners, func(w *world) call { return onTypedColumn(w).with(w.columnDraft()) })
	expect("PUT /terms/{id}/order", owners, func(w *world) call { return onFirstTerm(w).with(Map{"column_ids": []int{}}) })
	expect("GET /terms/{id}/columns/{column_id}/differences", classReaders, onTypedColumn)
	expect("POST /terms/{id}/columns/{column_id}/differences", owners, func(w *world) call {
		return onTypedColumn(w).with(Map{"differences": []Map{}})
	}).status = http.StatusConflict
	expect("POST /terms/{id}/marks", owners, func(w *world) call {
		column := onTypedColumn(w).ids[1]
		return onFirstTerm(w).with(Map{"cells": []Map{{"student_id": w.ids[student], "column_id": column, "text": "5"}}})
	})
	expect("GET /terms/{id}/columns/{column_id}/students/{user_id}/history", classReaders, func(w *world) call { return on(w.firstTerm(), 0, w.ids[student]) })
	expect("PUT /terms/{id}/students/{user_id}/comment", owners, func(w *world) call { return on(w.firstTerm(), w.ids[student]).with(Map{"comment": "Good"}) })
	expect("GET /terms/{id}/reports", classReaders, onFirstTerm)
	expect("GET /terms/{id}/export", classReaders, func(w *world) call { return onFirstTerm(w).asking("format=csv") })
	expect("GET /me/marks", []persona{admin, student, otherStudent}, func(w *world) call {
		w.Teacher.Must("PUT /terms/%d/release", Map{"column_ids": []int{}, "totals": true}, w.firstTerm())
		return call{}
	})

	const marks, people = "POST /terms/%d/import-preview", "POST /people-import-preview"
	expect("POST /terms/{id}/import-preview", owners, func(w *world) call { return onFirstTerm(w).with(importer.Upload{File: []byte("Name,Quiz\nAda,5")}) })
	expect("POST /terms/{id}/imports", owners, func(w *world) call { return onFirstTerm(w).with(w.previewed(w.Teacher, marks, w.firstTerm())) })
	expect("GET /terms/{id}/imports", owners, onFirstTerm)
	expect("POST /terms/{id}/imports/{import_id}/undoing", owners, func(w *world) call {
		term := w.firstTerm()
		return on(term, apitest.Call[importer.Import](w.Teacher, "POST /terms/%d/imports", w.previewed(w.Teacher, marks, term), term).ID).with(Map{})
	})
	expect(people, adminOnly, func(*world) call { return on().with(importer.Upload{File: []byte("Name,ID\nAda,007")}) })
	expect("POST /people-imports", adminOnly, func(w *world) call { return on().with(w.previewed(w.School.Admin, people)) })
	expect("GET /people-imports", adminOnly, plain)
	expect("POST /people-imports/{id}/undoing", adminOnly, func(w *world) call {
		return on(apitest.Call[importer.Import](w.School.Admin, "POST /people-imports", w.previewed(w.School.Admin, people)).ID).with(Map{})
	})
}
