package sample

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/classroom/roster"
)

// addRubrics has a half-marked essay feed an English grade, beside a test and a topic.
func (b *builder) addRubrics(ctx context.Context) error {
	terms, err := b.Gradebook.Terms(ctx, b.teacher, b.classes[0].ID)
	if err != nil {
		return err
	}
	termID, templates, picked := terms[len(terms)-1].ID, rubric.Templates(), grading.Feed{Kind: grading.Picked}
	essay, err := b.fillColumn(ctx, termID, "Essay: a day to remember", templates[0].Definition, picked, picked, picked)
	if err != nil {
		return err
	}
	if err := b.markEssays(ctx, essay); err != nil {
		return err
	}
	choices, err := b.Grading.Choices(ctx, b.teacher, termID)
	if err != nil {
		return err
	}
	topic, english := b.subjects[0].tree[1], templates[2].Definition
	test := choices[slices.IndexFunc(choices, func(c grading.Choice) bool { return c.Name == "English check-up" })]
	english.Criteria[0].Name, english.Criteria[1].Name, english.Criteria[2].Name = topic.Name, "Grammar test", "Essay"
	_, err = b.fillColumn(ctx, termID, "English grade", english,
		grading.Feed{Kind: grading.FromTopic, ID: topic.ID}, test.Feed, grading.Feed{Kind: grading.FromColumn, ID: essay})
	return err
}

func (b *builder) fillColumn(ctx context.Context, termID int64, name string, d rubric.Definition, feeds ...grading.Feed) (int64, error) {
	saved, err := b.Rubrics.Save(ctx, b.teacher, 0, rubric.Draft{Name: name, Definition: d, Shared: true})
	if err != nil {
		return 0, err
	}
	setup := grading.Setup{RubricID: saved.ID, Version: saved.Version, Feeds: map[string]grading.Feed{}}
	for i, criterion := range d.Criteria {
		setup.Feeds[criterion.ID] = feeds[i]
	}
	column, err := b.Grading.AddColumn(ctx, b.teacher, termID, grading.NewColumn{Name: name, Setup: setup})
	return column.ID, err
}

func (b *builder) markEssays(ctx context.Context, columnID int64) error {
	const leftToMark = 4
	words := []rubric.Pick{{Word: "poor"}, {Word: "poor", And: "average"}, {Word: "average"}, {Word: "average", And: "good"}, {Word: "good"}}
	students := b.classes[0].students
	for _, student := range students[:len(students)-leftToMark] {
		level, picks := 1+b.rng.IntN(4), map[string]rubric.Pick{}
		for _, criterion := range []string{"c1", "c2", "c3"} {
			picks[criterion] = words[min(level-1+b.rng.IntN(3), len(words)-1)]
		}
		if _, err := b.Grading.Mark(ctx, b.teacher, columnID, student.ID, picks); err != nil {
			return err
		}
	}
	return nil
}

// addPastGrades gives the teacher an archived year group to learn a rubric from.
// Its simulated final grades follow the weaker of tests and exam more than the mean.
func (b *builder) addPastGrades(ctx context.Context) error {
	draft := roster.ClassDraft{Name: "Last year’s sixth grade (simulated)"}
	past, err := b.Roster.Create(ctx, b.teacher, draft)
	if err != nil {
		return err
	}
	var newcomers []roster.Newcomer
	for given := range strings.FieldsSeq("Anouk Bilal Cora Dmitri Esme Felix Gita Henrik Imani Joel") {
		for family := range strings.FieldsSeq("Abara Brandt Castro Duval Eze Fontaine Goto Hale") {
			newcomers = append(newcomers, roster.Newcomer{Name: given + " " + family, ExternalID: fmt.Sprintf("05%03d", len(newcomers)+1)})
		}
	}
	students, err := b.Roster.AddStudents(ctx, b.teacher, past.ID, newcomers)
	if err != nil {
		return err
	}
	terms, err := b.Gradebook.Terms(ctx, b.teacher, past.ID)
	if err != nil {
		return err
	}
	var columns []int64
	for _, name := range []string{"Homework", "Tests", "Final exam", "Final grade"} {
		column, err := b.Gradebook.CreateColumn(ctx, b.teacher, terms[0].ID, gradebook.ColumnDraft{Name: name, MaxPoints: 100, Counts: name == "Final grade"})
		if err != nil {
			return err
		}
		columns = append(columns, column.ID)
	}
	var inputs gradebook.Inputs
	for _, student := range students {
		level := 40 + 50*b.rng.Float64()
		draw := func(ease float64) float64 { return math.Round(min(max(level+ease+10*b.rng.NormFloat64(), 0), 100)) }
		homework, tests, exam := draw(10), draw(0), draw(0)
		for i, mark := range []float64{homework, tests, exam, math.Round(0.1*homework + 0.2*max(tests, exam) + 0.7*min(tests, exam))} {
			inputs.Cells = append(inputs.Cells, gradebook.Input{StudentID: student.ID, ColumnID: columns[i], Text: fmt.Sprint(mark)})
		}
	}
	if _, err := b.Gradebook.Enter(ctx, b.teacher, terms[0].ID, inputs); err != nil {
		return err
	}
	draft.Archived = true
	_, err = b.Roster.Update(ctx, b.teacher, past.ID, draft)
	return err
}
