package sample

import (
	"context"
	"fmt"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
)

var drawings = []struct{ word, description, svg string }{
	{"circle", "A round shape", `<circle cx="50" cy="50" r="42" fill="#e2623e"/>`},
	{"square", "A shape with four equal sides", `<rect x="12" y="12" width="76" height="76" fill="#329d99"/>`},
	{"triangle", "A shape with three sides", `<path d="M50 10 94 88H6z" fill="#e0a815"/>`},
	{"star", "A shape with five points", `<path d="m50 6 12 32 34 1-27 21 10 33-29-19-29 19 10-33L4 39l34-1z" fill="#6f6fd8"/>`},
}

// addShapes adds a bank that has every type of item, and is reviewed by colleagues.
func (b *builder) addShapes(ctx context.Context) error {
	created, err := b.Banks.Create(ctx, b.teacher, bank.Draft{Name: "Shapes"})
	if err != nil {
		return err
	}
	nodes, err := b.Curriculum.AddOutline(ctx, b.teacher, created.ID, 0, "Shapes\n Words\n  Names of shapes\n Geometry\n  Sides and corners\n  Perimeter")
	if err != nil {
		return err
	}
	s := &subject{bank: created, tree: tree.Arrange(nodes)}
	var pictures []string
	for _, d := range drawings {
		file, err := b.Media.Upload(ctx, b.teacher, []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="120" height="120">`+d.svg+`</svg>`))
		if err != nil {
			return err
		}
		pictures = append(pictures, fmt.Sprintf(`<p><img src="%s" alt="%s"></p>`, file.Address(), d.description))
	}
	concepts := s.tree.Concepts()
	for place, questions := range [][]item.Question{nameItems(pictures), sideItems(), perimeterItems()} {
		for _, question := range questions {
			draft := items.Draft{Content: question.Encode(), Links: []item.Link{{ConceptID: concepts[place].ID, Importance: 2}}}
			if question.Passage != nil {
				draft.Tags = []string{"word problem"}
			}
			if _, err := b.Items.Create(ctx, b.teacher, created.ID, draft); err != nil {
				return fmt.Errorf("%s: %w", question.Heading(), err)
			}
		}
	}
	note := rich("The *perimeter* is the distance all the way round. Add up every side.") + pictures[1]
	if err := b.Curriculum.Update(ctx, b.teacher, created.ID, concepts[2].ID, curriculum.Change{Note: &note}); err != nil {
		return err
	}
	if err := b.addShapeTests(ctx, s); err != nil {
		return err
	}
	return b.addReview(ctx, s)
}

func nameItems(pictures []string) (questions []item.Question) {
	for i, d := range drawings {
		var options item.OptionList
		for j, picture := range pictures {
			options.List = append(options.List, item.Option{Text: picture, Correct: i == j})
		}
		if i%2 == 0 {
			body := &item.ListeningBody{ChoiceBody: item.ChoiceBody{OptionList: options}, Say: d.word, Lang: "en-GB"}
			questions = append(questions, item.Question{Type: item.Listening, Stem: rich("Listen, and choose the shape."), Body: body})
		} else {
			body := &item.SpeakingBody{Accepted: []string{d.word, "a " + d.word}, Lang: "en-GB"}
			questions = append(questions, item.Question{Type: item.Speaking, Stem: rich("What is this shape called?") + pictures[i], Body: body})
		}
	}
	match := &item.MatchBody{Extras: []string{"oval"}}
	for i, d := range drawings[:3] {
		match.Pairs = append(match.Pairs, item.Pair{Left: pictures[i], Right: d.word})
	}
	return append(questions, item.Question{Type: item.Match, Stem: rich("Match each shape with its name."), Body: match})
}

func gap(kind item.GapKind, right string, wrong ...string) item.Gap {
	g := item.Gap{Kind: kind, Answers: []item.Variant{{Text: right, Credit: 1}}}
	for _, word := range wrong {
		g.Answers = append(g.Answers, item.Variant{Text: word})
	}
	return g
}

func number(stem string, value float64, unit string) item.Question {
	return item.Question{Type: item.Numeric, Stem: rich(stem), Body: &item.NumericBody{Answers: item.Intervals{{Value: &value, Credit: 1}}, Unit: unit}}
}

func sideItems() []item.Question {
	return []item.Question{
		{Type: item.Ordering, Stem: rich("Put the shapes in order, from the fewest sides to the most."), Body: &item.OrderingBody{List: []string{"triangle", "square", "pentagon", "hexagon"}, Partial: true}},
		{Type: item.GapFill, Body: &item.GapFillBody{
			Text: rich("A hexagon has [[1]] sides, a pentagon has [[2]], and an octagon has [[3]]."), Extras: []string{"seven"},
			Gaps: []item.Gap{gap(item.BankGap, "six"), gap(item.BankGap, "five"), gap(item.BankGap, "eight")},
		}},
		{Type: item.GapFill, Body: &item.GapFillBody{
			Text: rich("Every corner of a rectangle is [[1]] angle. A rectangle with four equal sides is a [[2]]."),
			Gaps: []item.Gap{gap(item.SelectGap, "a right", "an acute", "an obtuse"), gap(item.TypedGap, "square")},
		}},
		number("How many corners does a pentagon have?", 5, ""),
	}
}

func perimeterItems() []item.Question {
	garden := &item.Passage{Key: "garden", Title: "The school garden", Text: rich("Class 6 is putting a fence round each bed in the school garden.") +
		"<table><tbody><tr><th>Bed</th><th>Length</th><th>Width</th></tr><tr><td>Beans</td><td>4 m</td><td>1.5 m</td></tr><tr><td>Herbs</td><td>2 m</td><td>2 m</td></tr></tbody></table>"}
	beans, herbs := number("How much fence does the bean bed need?", 11, "m"), number("How much fence does the herb bed need?", 8, "m")
	beans.Passage, herbs.Passage = garden, garden
	return []item.Question{beans, herbs, number("Each side of a triangle is 2.5 cm long. What is its perimeter?", 7.5, "cm"), {
		Type: item.Essay, Stem: rich("Explain to a friend how to find the perimeter of a rectangle."),
		Body: &item.EssayBody{Words: 30, ByHand: item.ByHand{Guidance: rich("Full marks for a method that uses all four sides, with an example.")}},
	}}
}

var simulatedEssays = []string{
	"Measure the long side and the short side. Add them and double it, because there are two of each. So 5 cm by 3 cm makes 16 cm.",
	"You times the length by the width.",
	"Go all the way round the outside and add up the four sides.",
}

func (b *builder) addShapeTests(ctx context.Context, s *subject) error {
	unit, class := []int64{s.tree[0].ID}, b.classes[0]
	var quiz int64
	for _, draft := range []blueprint.Draft{
		{BankID: s.bank.ID, Name: "Shapes practice", Kind: blueprint.Practice, Settings: blueprint.Settings{NodeIDs: unit}},
		{BankID: s.bank.ID, Name: "Shapes quiz", Kind: blueprint.Diagnostic, Settings: blueprint.Settings{NodeIDs: unit, MaxLength: 8, Essays: 1}},
	} {
		test, err := b.Tests.Save(ctx, b.teacher, 0, draft)
		if err != nil {
			return err
		}
		assigned, err := b.Delivery.Assign(ctx, b.teacher, test.ID, []delivery.Audience{{ClassID: class.ID}})
		if err != nil {
			return err
		}
		quiz = assigned[0].ID
	}
	for i, essay := range simulatedEssays {
		err := b.Delivery.Simulate(ctx, class.students[i+1], quiz, b.rng, func(_ blueprint.PoolItem, question item.Question) (item.Answer, bool) {
			if question.Use() == item.Written {
				return item.Answer{Text: essay}, true
			}
			if b.rng.IntN(4) == 0 {
				return item.Answer{Skipped: true}, true
			}
			return question.Body.Key(), true
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addReview(ctx context.Context, s *subject) error {
	if _, err := b.Banks.Update(ctx, b.teacher, s.bank.ID, bank.Draft{Name: s.bank.Name, Reviewed: new(true)}); err != nil {
		return err
	}
	if err := b.share(ctx, s); err != nil {
		return err
	}
	links := []item.Link{{ConceptID: s.tree.Concepts()[2].ID, Importance: 2}}
	draft := func(stem string, answer float64) items.Draft {
		return items.Draft{Content: number(stem, answer, "cm").Encode(), Links: links}
	}
	if _, err := b.Items.Create(ctx, b.colleague, s.bank.ID, draft("A regular hexagon has sides of 3 cm. What is its perimeter?", 18)); err != nil {
		return err
	}
	first, err := b.Items.Create(ctx, b.colleague, s.bank.ID, draft("A shape has a perimeter of 20 cm. How long is one side?", 5))
	if err != nil {
		return err
	}
	if err := b.Items.Comment(ctx, b.reviewer, s.bank.ID, first.ID, "Which shape? It only works for a square."); err != nil {
		return err
	}
	_, err = b.Items.Update(ctx, b.colleague, s.bank.ID, items.Ref{ItemID: first.ID, Version: 1}, draft("A square has a perimeter of 20 cm. How long is one side?", 5))
	return err
}
