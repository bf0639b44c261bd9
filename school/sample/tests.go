package sample

import (
	"context"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
)

// turnout is how many answers a student gives to a test: 0 if they stay away.
type turnout func(place int, student access.Actor) int

const toTheEnd = blueprint.MaxLength

func (b *builder) addTests(ctx context.Context) error {
	english, fractions := b.subjects[0], b.subjects[1]
	for _, s := range b.subjects {
		b.drawKnowledge(s)
	}
	allButTheVisitor := func(place int, student access.Actor) int {
		if student.ID == b.visitor().ID {
			return 0
		}
		return mostOfTheClass(place, student)
	}
	for _, test := range []struct {
		subject *subject
		name    string
		kind    blueprint.Kind
		turnout turnout
	}{
		{english, "English check-up", blueprint.Diagnostic, mostOfTheClass},
		{english, "English practice", blueprint.Practice, aFew},
		{fractions, "Fractions check-up", blueprint.Diagnostic, allButTheVisitor},
		{fractions, "Fractions practice", blueprint.Practice, aFew},
	} {
		draft := blueprint.Draft{BankID: test.subject.bank.ID, Name: test.name, Kind: test.kind}
		if draft.Settings.NodeIDs = []int64{test.subject.tree[0].ID}; test.kind == blueprint.Diagnostic {
			draft.Settings.MaxLength = 30
		}
		if err := b.give(ctx, test.subject, draft, test.turnout); err != nil {
			return err
		}
	}
	return nil
}

func mostOfTheClass(place int, _ access.Actor) int {
	const absent, interrupted = 9, 14
	switch place {
	case absent:
		return 0
	case interrupted:
		return 5
	}
	return toTheEnd
}

func aFew(place int, _ access.Actor) int {
	if place%3 == 1 {
		return 12
	}
	return 0
}

// drawKnowledge gives each student a level, and makes later concepts harder.
func (b *builder) drawKnowledge(s *subject) {
	s.knows = map[[2]int64]bool{}
	concepts := s.tree.Concepts()
	for _, c := range b.classes {
		for _, student := range c.students {
			level := 0.45 + 0.75*b.rng.Float64()
			if student.ID == b.visitor().ID {
				level = 0.85
			}
			for place, concept := range concepts {
				s.knows[[2]int64{student.ID, concept.ID}] = b.rng.Float64() < level-0.5*float64(place)/float64(len(concepts))
			}
		}
	}
}

// give assigns a test to both classes, and has simulated students take it.
func (b *builder) give(ctx context.Context, s *subject, draft blueprint.Draft, turnout turnout) error {
	return b.giveWith(ctx, draft, func(place int, student access.Actor) delivery.Respondent {
		if answers := turnout(place, student); answers > 0 {
			return b.respondent(s, student, answers)
		}
		return nil
	})
}

// giveWith leaves out the students for whom there is no respondent.
func (b *builder) giveWith(ctx context.Context, draft blueprint.Draft, respondentOf func(place int, student access.Actor) delivery.Respondent) error {
	test, err := b.Tests.Save(ctx, b.teacher, 0, draft)
	if err != nil {
		return err
	}
	for _, c := range slices.Backward(b.classes) {
		assigned, err := b.Delivery.Assign(ctx, b.teacher, test.ID, []delivery.Audience{{ClassID: c.ID}})
		if err != nil {
			return err
		}
		for place, student := range c.students {
			if respondent := respondentOf(place, student); respondent != nil {
				if err := b.Delivery.Simulate(ctx, student, assigned[0].ID, b.rng, respondent); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (b *builder) respondent(s *subject, student access.Actor, answers int) delivery.Respondent {
	return func(it blueprint.PoolItem, question item.Question) (item.Answer, bool) {
		chance := 1 - it.Curve.S
		if slices.ContainsFunc(it.Links, func(link item.Link) bool { return !s.knows[[2]int64{student.ID, link.ConceptID}] }) {
			chance = it.Curve.C
		}
		answer := question.Body.Key()
		if b.rng.Float64() >= chance {
			answer = b.wrongAnswer(question)
		}
		answers--
		return answer, answers >= 0
	}
}

func (b *builder) wrongAnswer(question item.Question) item.Answer {
	options, _ := question.Body.Options()
	for _, option := range b.rng.Perm(len(options)) {
		answer := item.Answer{Choices: []int{option}}
		if score, err := question.Body.Score(answer); err == nil && score == 0 {
			return answer
		}
	}
	return item.Answer{Skipped: true}
}
