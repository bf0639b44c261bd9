package sample

import (
	"context"
	"math/rand/v2"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/knowledge"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
)

// addKnowledge lets the classes revise fractions, and trains the models.
func (b *builder) addKnowledge(ctx context.Context) error {
	s := b.subjects[1]
	// Its own draws, so that what it shows does not change with the steps before it.
	own := *b
	own.rng, b = rand.New(rand.NewPCG(2027, 8)), &own
	concepts := s.tree.Concepts()
	like, unlike := concepts[4].ID, concepts[6].ID
	if err := b.Knowledge.Decide(ctx, b.teacher, s.bank.ID, knowledge.Decision{Link: knowledge.Link{BeforeID: like, AfterID: unlike}, Accepted: true}); err != nil {
		return err
	}
	draft := blueprint.Draft{BankID: s.bank.ID, Name: "Fractions revision", Kind: blueprint.Practice, Settings: blueprint.Settings{
		NodeIDs: []int64{s.tree[0].ID}, Policy: tracing.DefaultPolicy,
	}}
	err := b.giveWith(ctx, draft, func(place int, student access.Actor) delivery.Respondent {
		if mostOfTheClass(place, student) != toTheEnd || student.ID == b.visitor().ID {
			return nil
		}
		// Since the tests, most have learnt something.
		for _, concept := range concepts {
			key := [2]int64{student.ID, concept.ID}
			s.knows[key] = s.knows[key] || b.rng.Float64() < 0.3
		}
		return b.respondent(s, student, toTheEnd)
	})
	for _, subject := range b.subjects[:2] {
		if err == nil {
			err = b.Knowledge.TrainNow(ctx, subject.bank.ID)
		}
	}
	return err
}
