package sample

import (
	"context"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/platform/access"
)

// addExam leaves the visitor to take it, so its keys are still hidden.
func (b *builder) addExam(ctx context.Context) error {
	fractions := b.subjects[1]
	unit := fractions.tree[0].ID
	picked, err := b.Tests.Propose(ctx, b.teacher, blueprint.Target{BankID: fractions.bank.ID, NodeIDs: []int64{unit}, Count: 6, Difficulty: -0.5})
	if err != nil {
		return err
	}
	basics := blueprint.Section{Title: "Part A", Shuffle: true}
	for _, id := range picked {
		basics.Entries = append(basics.Entries, blueprint.Entry{ItemID: id})
	}
	draft := blueprint.Draft{BankID: fractions.bank.ID, Name: "Fractions exam", Kind: blueprint.Fixed, Settings: blueprint.Settings{
		Form: blueprint.FormSettings{Sections: []blueprint.Section{basics, {Title: "Part B", Entries: []blueprint.Entry{{NodeID: unit, Count: 4, Points: 2}}}}},
		Exam: blueprint.ExamSettings{TimeLimit: 30},
	}}
	return b.give(ctx, fractions, draft, func(place int, student access.Actor) int {
		if student.ID == b.visitor().ID {
			return 0
		}
		return mostOfTheClass(place, student)
	})
}
