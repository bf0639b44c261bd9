package api_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/exercise"
	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/classroom/paper"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/bigschool"
)

// inLarge has calls of the size that a school makes, by route and label. One
// without a label takes the place of the walk's.
var inLarge = map[string]map[string]func(*world) call{}

func timed(route, label string, prepare func(*world) call) {
	if inLarge[route] == nil {
		inLarge[route] = map[string]func(*world) call{}
	}
	inLarge[route][label] = prepare
}

// timedAsking adds a case for each query.
func timedAsking(route string, prepare func(*world) call, queries ...string) {
	for _, query := range queries {
		timed(route, "?"+query, func(w *world) call { return prepare(w).asking(query) })
	}
}

func init() {
	timedPeople()
	timedBanks()
	timedCalibration()
	timedExams()
	timedGradebooks()
	timedGapFill()
}

func timedPeople() {
	timed("POST /session/password", "", func(*world) call { return on().with(Map{"username": "admin", "password": bigschool.Password}) })
	timed("PUT /account/password", "", func(*world) call {
		return on().with(Map{"current": bigschool.Password, "password": bigschool.Password})
	})
	timedAsking("GET /users", plain, "q=ka", "page=30")
	timedAsking("GET /audit", plain, "q=homework", "q=zzz", "kind=marks", "kind=regrades", "before=2020-01-01T00:00:00Z", "since=2020-01-01T00:00:00Z")
	timed("POST /classes/{id}/students", "", func(w *world) call {
		newcomers := make([]roster.Newcomer, 25)
		for i := range newcomers {
			newcomers[i].Name = w.unique("Newcomer ")
		}
		return on(apitest.Call[roster.Class](w.Teacher, "POST /classes", Map{"name": w.unique("New")}).ID).with(Map{"students": newcomers})
	})
	timed("POST /classes/{id}/list-preview", "", func(w *world) call { return onClass(w).with(Map{"list": string(w.classList("Name,ID", ""))}) })
	timed("POST /classes/{id}/cards", "", func(w *world) call { return onClass(w).with(Map{"student_ids": w.studentIDs}) })
	// These have a year of work each, and the last of the school is nobody else's concern.
	last := func(w *world) access.User {
		return stored[access.User](w.School, w.t, `SELECT id, name FROM users WHERE external_id LIKE 'S%' AND merged_into IS NULL AND id NOT IN ? ORDER BY id IN
			(SELECT student_id FROM enrolments JOIN class_teachers USING (class_id) WHERE teacher_id = ?), id DESC LIMIT 1`, w.studentIDs[:22], w.ids[teacher])[0]
	}
	timed("POST /users/{id}/erase", "", func(w *world) call { return on(last(w).ID).with(Map{"name": last(w).Name}) })
	timed("POST /users/{id}/merge", "", func(w *world) call { return on(w.Enrol(w.unique("Twin")).ID).with(Map{"duplicate_id": last(w).ID}) })

	roll := func(w *world) importer.Upload {
		class := w.unique("Class ")
		return importer.Upload{File: lines("Name,ID,Class", 200, func(i int) string { return fmt.Sprint(w.unique("Pupil "), ",", w.unique("N"), ",", class, "-", i/25) })}
	}
	commit := func(w *world) importer.Commitment {
		return committed(w.School.Admin, roll(w), "POST /people-import-preview")
	}
	timed("POST /people-import-preview", "", func(w *world) call { return on().with(roll(w)) })
	timed("POST /people-imports", "", func(w *world) call { return on().with(commit(w)) })
	timed("POST /people-imports/{id}/undoing", "", func(w *world) call {
		return on(apitest.Call[importer.Import](w.School.Admin, "POST /people-imports", commit(w)).ID).with(Map{})
	})
}

func committed(c *apitest.Client, upload importer.Upload, preview string, ids ...any) importer.Commitment {
	return importer.Commitment{Upload: upload, Fingerprint: apitest.Call[importer.Preview](c, preview, upload, ids...).Fingerprint}
}

// classList has a row for each student: their name and identifier, and then the same cells.
func (w *world) classList(heading, cells string) []byte {
	names := stored[string](w.School, w.t, "SELECT name || ',' || external_id FROM users WHERE id IN ?", w.studentIDs)
	return lines(heading, len(names), func(i int) string { return names[i] + cells })
}

func timedBanks() {
	timedAsking("GET /banks/{id}/items", onBank, "q=ka", "page=20", "tag=tag7", "difficulty=2", "status=draft", "flag=duplicate", "flag=attention", "flag=commented")
	timed("GET /banks/{id}/items", "in a unit", func(w *world) call { return onBank(w).asking(fmt.Sprint("node_id=", w.Tree[0].ID)) })
	timed("GET /banks/{id}/items", "?flag=duplicate after an edit", func(w *world) call { return onBank(w.edited()).asking("flag=duplicate") })
	for _, route := range []string{"GET /banks/{id}/facets", "GET /banks/{id}/coverage", "GET /banks/{id}/nodes", "GET /banks/{id}/items"} {
		timed(route, "after an edit", func(w *world) call { return onBank(w.edited()) })
	}
	timed("POST /banks/{id}/item-changes", "", func(w *world) call {
		return onBank(w).with(Map{"action": "tag", "tag": w.unique("seen"), "matching": Map{"node_id": w.Items[0].Links[0].ConceptID}})
	})
	timed("PUT /tests/{id}", "", func(w *world) call {
		test := apitest.Get[blueprint.Test](w.Teacher, "/tests/%d", w.assignment.TestID)
		return onTest(w).with(blueprint.Draft{BankID: test.BankID, Name: w.unique("Test "), Kind: test.Kind, Settings: test.Settings})
	})
	timed("POST /test-check", "of an ability test", func(w *world) call { return on().with(w.TestDraft(blueprint.Ability)) })
	timed("POST /form-proposal", "", func(w *world) call {
		return on().with(blueprint.Target{BankID: w.Bank.ID, NodeIDs: []int64{w.Tree[0].ID}, Count: 25})
	})

	file := func(w *world) interchange.Upload {
		return interchange.Upload{File: []byte(strings.ReplaceAll(string(manyQuestions(100).File), "A train", w.unique("Train ")))}
	}
	timed("POST /banks/{id}/item-import-preview", "", func(w *world) call { return onBank(w).with(file(w)) })
	timed("POST /banks/{id}/item-imports", "", func(w *world) call { return onBank(w).with(file(w)) })
	timed("POST /banks/{id}/item-imports/{import_id}/undoing", "", func(w *world) call { return on(w.Bank.ID, importItems(w.Teacher, w.Bank.ID, file(w)).ID) })
}

// edited changes the bank, and so outdates whatever was kept about it.
func (w *world) edited() *world {
	w.Teacher.Must("PUT /banks/%d/items/%d", editOf(w.Items[0], w.unique("Edited ")), w.Bank.ID, w.Items[0].ID)
	return w
}

// answerSheet has 100 students' scores on 25 items.
func (w *world) answerSheet() calibration.Upload {
	upload, heading := calibration.Upload{Name: w.unique("Paper "), Cells: "scores"}, "student"
	upload.ItemIDs = w.find("SELECT id FROM items WHERE bank_id = ? ORDER BY id LIMIT 25", w.Bank.ID)
	for i := range upload.ItemIDs {
		heading += fmt.Sprint(",q", i+1)
	}
	rng := rand.New(rand.NewPCG(uint64(w.serial), 0))
	upload.File = lines(heading, 100, func(i int) string {
		row := w.unique("s")
		for range upload.ItemIDs {
			row += fmt.Sprint(",", min(rng.IntN(2+i/30), 1))
		}
		return row
	})
	return upload
}

func timedCalibration() {
	onRun := func(w *world) call {
		return on(w.find("SELECT MIN(id) FROM calibrations WHERE bank_id = ?", w.Bank.ID)[0])
	}
	for _, suffix := range []string{"", "/items", "/export"} {
		timed("GET /calibrations/{id}"+suffix, "", onRun)
	}
	timedAsking("GET /calibrations/{id}/items", onRun, "attention=true", "q=ka")
	// Either is refused if it has just been done.
	timed("POST /calibrations/{id}/apply", "", func(w *world) call {
		w.Teacher.Send("POST /calibrations/%d/roll-back", nil, onRun(w).ids...)
		return onRun(w).with(Map{"all": true})
	})
	timed("POST /calibrations/{id}/roll-back", "", func(w *world) call {
		w.Teacher.Send("POST /calibrations/%d/apply", Map{"all": true}, onRun(w).ids...)
		return onRun(w)
	})
	timed("POST /banks/{id}/answer-sheet-preview", "", func(w *world) call { return onBank(w).with(w.answerSheet()) })
	timed("POST /banks/{id}/answer-sheets", "", func(w *world) call { return onBank(w).with(w.answerSheet()) })
	for _, suffix := range []string{"", "/export"} {
		timed("GET /answer-sheets/{id}/analysis"+suffix, "", func(w *world) call {
			return on(apitest.Call[calibration.Sheet](w.Teacher, "POST /banks/%d/answer-sheets", w.answerSheet(), w.Bank.ID).ID)
		})
	}
}

// printed is a fixed form of 25 questions, on paper.
func (w *world) printed() int64 {
	if w.printedID == 0 {
		w.printedID, _ = onPaper(w.Lesson, blueprint.Entry{NodeID: w.Tree[0].ID, Count: 25})
	}
	return w.printedID
}

func (w *world) paperResults() paper.Upload {
	heading, cells := "Student,ID,Form", ",A"
	for i := range 25 {
		w.serial++
		heading, cells = fmt.Sprint(heading, ",", i+1), fmt.Sprintf("%s,%c", cells, 'A'+w.serial%4)
	}
	return paper.Upload{File: w.classList(heading, cells)}
}

func timedExams() {
	timed("GET /assignments", "of a class", func(w *world) call { return on().asking(fmt.Sprint("class_id=", w.Class.ID)) })
	timed("GET /assignments", "of a test", func(w *world) call { return on().asking(fmt.Sprint("test_id=", w.assignment.TestID)) })
	timed("GET /assignments", "of an item", func(w *world) call { return on().asking(fmt.Sprint("item_id=", w.Items[0].ID)) })
	timed("POST /assignments/{id}/attempts", "after an edit", func(w *world) call {
		id := w.Assign(w.TestDraft(blueprint.Ability)).ID
		w.edited()
		return on(id)
	})
	answer := Map{"position": 0, "answer": Map{"choices": []int{0}}}
	timed("POST /attempts/{id}/answers", "", func(w *world) call {
		return on(w.Students[0].Start(w.Assign(w.TestDraft(blueprint.Diagnostic)).ID).AttemptID).with(answer)
	})
	timed("POST /attempts/{id}/answers", "that ends the attempt", func(w *world) call {
		draft := w.TestDraft(blueprint.Ability)
		draft.Settings.MaxLength = 1
		return on(w.Students[0].Start(w.Assign(draft).ID).AttemptID).with(answer)
	})
	timed("POST /attempts/{id}/late-answers", "", func(w *world) call {
		id := w.Assign(w.TestDraft(blueprint.Diagnostic)).ID
		attemptID := w.Students[0].Start(id).AttemptID
		w.Teacher.Must("POST /assignments/%d/interventions", Map{"action": "submit"}, id)
		w.Students[0].Must(sendAnswer, answer, attemptID)
		return on(attemptID).with(Map{"position": 0, "sequence": 1, "accept": true})
	})
	timed("POST /assignments/{id}/interventions", "for a class at work", func(w *world) call {
		id := w.Assign(w.TestDraft(blueprint.Ability)).ID
		for _, studentID := range w.studentIDs {
			w.School.As(studentID).Start(id)
		}
		return on(id).with(Map{"action": "submit"})
	})
	for _, suffix := range []string{"repair-preview", "repairs"} {
		timed("POST /assignments/{id}/items/{item_id}/"+suffix, "", func(w *world) call { return on(w.assignment.ID, w.Items[1].ID).with(Map{"remedy": "credit"}) })
	}
	timed("GET /assignments/{id}/paper", "", func(w *world) call { return on(w.printed()) })
	timed("POST /assignments/{id}/paper/forms", "", func(w *world) call { return on(w.printed()).with(Map{"count": 1}) })
	timed("POST /assignments/{id}/paper/results-preview", "", func(w *world) call { return on(w.printed()).with(w.paperResults()) })
	timed("POST /assignments/{id}/paper/results", "", func(w *world) call { return on(w.printed()).with(w.paperResults()) })
	timed("DELETE /assignments/{id}/paper/results/{attempt_id}", "", func(w *world) call {
		w.Teacher.Must(enterPaper, w.paperResults(), w.printed())
		return on(w.printed(), paperOf(w.Lesson, w.printed()).Entered[0].AttemptID)
	})
}

func timedGradebooks() {
	timed("POST /terms/{id}/marks", "", func(w *world) call {
		var cells []Map
		for _, id := range w.studentIDs {
			w.serial++
			cells = append(cells, Map{"student_id": id, "column_id": w.typed[0], "text": fmt.Sprint(w.serial % 21)})
		}
		return onFirstTerm(w).with(Map{"cells": cells, "reason": "Marked again"})
	})
	timed("GET /terms/{id}/columns/{column_id}/students/{user_id}/history", "", func(w *world) call { return on(w.firstTerm(), w.typed[0], w.ids[student]) })
	timed("GET /terms/{id}/columns/{column_id}/differences", "", func(w *world) call { return on(w.firstTerm(), w.graded) })
	timed("GET /me/marks", "", plain)
	timedAsking("GET /terms/{id}/export", onFirstTerm, "format=xlsx")
	timed("POST /terms/{id}/closing", "", func(w *world) call {
		w.tidy = func() { w.Teacher.Must("POST /terms/%d/reopening", Map{"reason": "Too early"}, w.firstTerm()) }
		return onFirstTerm(w)
	})

	const preview = "POST /terms/%d/import-preview"
	marks := func(w *world) importer.Upload {
		w.serial++
		return importer.Upload{File: w.classList("Name,ID,Quiz A (10),Quiz B (10),Quiz C (10),Quiz D (10)", strings.Repeat(fmt.Sprint(",", 1+w.serial%10), 4))}
	}
	commit := func(w *world) importer.Commitment {
		c := committed(w.Teacher, marks(w), preview, w.firstTerm())
		c.Reason = "Marked again"
		return c
	}
	timed("POST /terms/{id}/import-preview", "", func(w *world) call { return onFirstTerm(w).with(marks(w)) })
	timed("POST /terms/{id}/imports", "", func(w *world) call { return onFirstTerm(w).with(commit(w)) })

	timed("GET /rubric-columns/{id}", "", func(w *world) call { return on(w.graded) })
	timed("POST /rubric-columns/{id}/preview", "", func(w *world) call { return on(w.graded).with(w.setup) })
	timed("PUT /rubric-columns/{id}", "", func(w *world) call {
		return on(w.graded).with(Map{"setup": w.setup, "accepted": apitest.Call[any](w.Teacher, "POST /rubric-columns/%d/preview", w.setup, w.graded)})
	})
	timed("POST /terms/{id}/rubric-lesson", "", func(w *world) call {
		terms := w.find("SELECT t.id FROM gradebook_terms t JOIN class_teachers USING (class_id) WHERE teacher_id = ? ORDER BY t.id LIMIT 5", w.ids[teacher])
		terms = slices.DeleteFunc(terms, func(id int64) bool {
			return w.find("SELECT COUNT(*) FROM gradebook_columns WHERE term_id = ? AND name = 'Homework 1'", id)[0] == 0
		})
		return onFirstTerm(w).with(grading.Study{InputIDs: w.typed[1:5], GradeID: w.typed[5], AlsoTerms: terms, Learning: rubric.Learning{Bands: []rubric.Band{{From: 0}, {From: 10}, {From: 14}}}})
	})
}

func timedGapFill() {
	plan := exercise.Plan{Text: strings.Repeat(article+"\n", 6)}
	texts := func(w *world, sentences int) corpus.Upload {
		return filesOf("texts.txt", string(lines("", sentences, func(int) string { return w.unique("The train leaves at noon from the platform with the number ") + "." })))
	}
	for _, route := range []string{"POST /exercise-outline", "POST /exercises"} {
		timed(route, "", func(*world) call { return on().with(plan) })
	}
	timed("GET /exercises/{id}", "", func(w *world) call { return on(makeExercise(w.Teacher, plan).ID) })
	for _, route := range []string{"POST /corpus-preview", "POST /corpora"} {
		timed(route, "", func(w *world) call { return on().with(texts(w, 500)) })
	}
	large := func(w *world) call {
		if w.find("SELECT COUNT(*) FROM corpora WHERE sentences > 1000")[0] == 0 {
			importCorpus(w.Teacher, texts(w, 20_000))
		}
		return on(w.find("SELECT id FROM corpora WHERE sentences > 1000")[0])
	}
	timed("GET /corpora/{id}/sentences", "", large)
	timedAsking("GET /corpora/{id}/sentences", large, "q=train", "q=zebra")
}
