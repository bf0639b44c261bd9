package bigschool

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
)

const units, conceptsInUnit, conceptsInTopic, itemsOfConcept, options = 5, 10, 5, 25, 4

type itemBank struct {
	id    int64
	units []int64
	// keys has the place of each item's right option.
	keys map[int64]int
}

// writer returns a source of words that follow Zipf's law, as real ones do.
func (b *builder) writer() func(count int) string {
	vocabulary := make([]string, 30_000)
	for i := range vocabulary {
		vocabulary[i] = b.word()
	}
	zipf := rand.NewZipf(b.rng, 1.05, 2, uint64(len(vocabulary)-1))
	return func(count int) string {
		drawn := make([]string, count)
		for i := range drawn {
			drawn[i] = vocabulary[zipf.Uint64()]
		}
		return strings.Join(drawn, " ")
	}
}

func (b *builder) addBanks(ctx context.Context) error {
	words := b.writer()
	for number, t := range b.teachers {
		concepts, err := b.addBank(ctx, t, fmt.Sprint("Bank ", number+1), units, conceptsInUnit)
		if err != nil {
			return err
		}
		if err := b.addItems(ctx, t, concepts, words); err != nil {
			return err
		}
	}
	return nil
}

// addBank gives the teacher a bank without items, and returns its concepts.
func (b *builder) addBank(ctx context.Context, t *teacher, name string, units, conceptsInUnit int) ([]tree.Node, error) {
	created, err := b.Banks.Create(ctx, t.Actor, bank.Draft{Name: name})
	if err != nil {
		return nil, err
	}
	var outline strings.Builder
	for i := range units * conceptsInUnit {
		fmt.Fprintf(&outline, "Unit %d\n Topic %d\n  Concept %d\n", i/conceptsInUnit+1, i/conceptsInTopic+1, i+1)
	}
	nodes, err := b.Curriculum.AddOutline(ctx, t.Actor, created.ID, 0, outline.String())
	t.bank = itemBank{id: created.ID, keys: map[int64]int{}}
	for _, node := range nodes {
		if node.ParentID == 0 {
			t.bank.units = append(t.bank.units, node.ID)
		}
	}
	return tree.Arrange(nodes).Concepts(), err
}

func (b *builder) addItems(ctx context.Context, t *teacher, concepts []tree.Node, words func(count int) string) error {
	var prepared []items.Prepared
	var keys []int
	for _, concept := range concepts {
		for range itemsOfConcept {
			key, body := b.rng.IntN(options), new(item.ChoiceBody)
			for place := range options {
				body.List = append(body.List, item.Option{Text: fmt.Sprint(words(2), " ", place+1), Correct: place == key})
			}
			draft := items.Draft{
				Content: item.Question{Type: item.Choice, Stem: words(16) + "?", Feedback: words(8), Body: body}.Encode(),
				Links:   []item.Link{{ConceptID: concept.ID, Importance: 2}}, Tags: []string{fmt.Sprint("tag", b.rng.IntN(40))},
			}
			draft.Parameters.A, draft.Parameters.B = new(0.7+float64(b.rng.IntN(12))/10), new(math.Round(100*max(min(b.rng.NormFloat64(), 3), -3))/100)
			ready, err := items.Prepare(draft)
			if err != nil {
				return err
			}
			prepared, keys = append(prepared, ready), append(keys, key)
		}
	}
	return b.DB.Write(ctx, func(tx *gorm.DB) error {
		stored, err := items.Insert(tx, t.Actor, t.bank.id, prepared)
		for i, summary := range stored {
			t.bank.keys[summary.ID] = keys[i]
		}
		return err
	})
}

type givenTest struct {
	poolID int64
	pool   blueprint.Pool
	score  func([]delivery.Response) delivery.Outcome
	// assignments has each class's.
	assignments map[int64]int64
}

var kindsInTurn = []blueprint.Kind{
	blueprint.Diagnostic, blueprint.Ability, blueprint.Diagnostic, blueprint.Ability,
	blueprint.Diagnostic, blueprint.Ability, blueprint.Diagnostic, blueprint.Fixed,
}

func (b *builder) addTests(ctx context.Context) error {
	for _, t := range b.teachers {
		for number := range testsGiven + 1 {
			unit := t.bank.units[number%testsGiven*units/testsGiven]
			draft := blueprint.Draft{BankID: t.bank.id, Name: fmt.Sprint("Test ", number+1), Kind: kindsInTurn[number%len(kindsInTurn)]}
			if draft.Settings.NodeIDs, draft.Settings.MaxLength = []int64{unit}, testLength; draft.Kind == blueprint.Fixed {
				draft.Settings.Form.Sections = []blueprint.Section{{Entries: []blueprint.Entry{{NodeID: unit, Count: testLength}}}}
			}
			given, err := b.give(ctx, t, draft)
			if err != nil {
				return err
			}
			if number < testsGiven {
				t.tests = append(t.tests, given)
			}
		}
	}
	return nil
}

func (b *builder) give(ctx context.Context, t *teacher, draft blueprint.Draft) (given givenTest, err error) {
	test, err := b.Tests.Save(ctx, t.Actor, 0, draft)
	if err != nil {
		return given, err
	}
	var audiences []delivery.Audience
	for _, c := range t.classes {
		audiences = append(audiences, delivery.Audience{ClassID: c.id})
	}
	assigned, err := b.Delivery.Assign(ctx, t.Actor, test.ID, audiences)
	if err != nil {
		return given, err
	}
	given.assignments = map[int64]int64{}
	for _, assignment := range assigned {
		given.assignments[assignment.ClassID] = assignment.ID
	}
	if given.poolID, err = b.Tests.CurrentPoolID(ctx, test); err != nil {
		return given, err
	}
	if given.pool, err = blueprint.LoadPool(b.DB.Read(ctx), given.poolID); err != nil {
		return given, err
	}
	given.score, err = b.Delivery.Scorer(ctx, given.poolID)
	return given, err
}

func (b *builder) addMarks(ctx context.Context) error {
	const columns, outOf = 12, 20
	for _, t := range b.teachers {
		for _, c := range t.classes {
			terms, err := b.Gradebook.Terms(ctx, t.Actor, c.id)
			if err != nil {
				return err
			}
			var inputs gradebook.Inputs
			for number := range columns {
				column, err := b.Gradebook.CreateColumn(ctx, t.Actor, terms[0].ID, gradebook.ColumnDraft{Name: fmt.Sprint("Homework ", number+1), MaxPoints: outOf, Counts: true})
				if err != nil {
					return err
				}
				for _, student := range c.students {
					points := min(max(math.Round(13+3*b.ability[student]+2*b.rng.NormFloat64()), 0), outOf)
					inputs.Cells = append(inputs.Cells, gradebook.Input{StudentID: student, ColumnID: column.ID, Text: fmt.Sprint(points)})
				}
			}
			if _, err := b.Gradebook.Enter(ctx, t.Actor, terms[0].ID, inputs); err != nil {
				return err
			}
		}
	}
	return nil
}
