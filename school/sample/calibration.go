package sample

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/access"
)

// addCalibration calibrates the fractions on an answer sheet, gives an ability test
// on them, and leaves a second calibration for the visitor to look at.
func (b *builder) addCalibration(ctx context.Context) error {
	s := b.subjects[1]
	// Its own draws, so that what it shows does not change with the steps before it.
	own := *b
	own.rng, b = rand.New(rand.NewPCG(2027, 3)), &own
	pool, err := blueprint.WholeBank(b.DB.Read(ctx), s.bank.ID)
	if err != nil {
		return err
	}
	// The items are not quite as their author thought.
	truth := map[int64]irt.Item{}
	for _, it := range pool.Items {
		truth[it.ItemID] = irt.Dichotomous(1.2+b.rng.Float64(), it.Curve.B-0.4+0.5*b.rng.NormFloat64(), it.Curve.C, it.Curve.S/2)
	}
	if err := b.addPaperTest(ctx, s, pool, truth); err != nil {
		return err
	}
	first, err := b.Calibration.RunNow(ctx, s.bank.ID)
	if err != nil {
		return err
	}
	if _, err := b.Calibration.Apply(ctx, b.teacher, first, calibration.Choice{All: true}); err != nil {
		return err
	}
	draft := blueprint.Draft{BankID: s.bank.ID, Name: "Fractions level test", Kind: blueprint.Ability, Settings: blueprint.Settings{
		NodeIDs: []int64{s.tree[0].ID}, MaxLength: 20, Ability: blueprint.AbilitySettings{
			Margin: 90, PassScore: 430, Levels: []blueprint.Level{{Name: "Working towards"}, {Name: "Expected", From: 430}, {Name: "Greater depth", From: 570}},
		},
	}}
	err = b.giveWith(ctx, draft, func(place int, student access.Actor) delivery.Respondent {
		if mostOfTheClass(place, student) != toTheEnd || student.ID == b.visitor().ID {
			return nil
		}
		theta := b.abilityOf(s, student)
		return func(it blueprint.PoolItem, question item.Question) (item.Answer, bool) {
			if truth[it.ItemID].Draw(theta, b.rng.Float64()) == 1 {
				return question.Body.Key(), true
			}
			return b.wrongAnswer(question), true
		}
	})
	if err != nil {
		return err
	}
	// Simulated students answer at once, so their times are made up too.
	err = b.DB.Write(ctx, func(tx *gorm.DB) error {
		return tx.Exec("UPDATE responses SET milliseconds = 8000 + item_id % 7 * 3000 + (attempt_id * 7919 + position * 4111) % 20000").Error
	})
	if err != nil {
		return err
	}
	_, err = b.Calibration.RunNow(ctx, s.bank.ID)
	return err
}

// abilityOf agrees with what the student knows.
func (b *builder) abilityOf(s *subject, student access.Actor) float64 {
	theta, concepts := -1.8+0.3*b.rng.NormFloat64(), s.tree.Concepts()
	for _, concept := range concepts {
		if s.knows[[2]int64{student.ID, concept.ID}] {
			theta += 3 / float64(len(concepts))
		}
	}
	return theta
}

// addPaperTest has one item that tells nothing, and one with an option that nobody picks.
func (b *builder) addPaperTest(ctx context.Context, s *subject, pool blueprint.Pool, truth map[int64]irt.Item) error {
	const students, muddled, lopsided = 180, 7, 2
	upload := calibration.Upload{Name: "Last year’s paper (simulated answers)", Cells: answersheet.Choices}
	var questions []item.Question
	file := "Student"
	for _, it := range pool.Items {
		version, err := items.LoadVersion(b.DB.Read(ctx), it.Ref)
		if err != nil {
			return err
		}
		if question, err := version.Content.Decode(); err == nil && slices.Contains([]item.Type{item.Choice, item.TrueFalse}, question.Type) {
			questions, upload.ItemIDs = append(questions, question), append(upload.ItemIDs, it.ItemID)
			file += fmt.Sprintf(",Q%d", len(questions))
		}
	}
	truth[upload.ItemIDs[muddled]] = irt.Dichotomous(0.01, 0, 0, 0)
	rows := []string{file}
	for i := range students {
		theta, row := b.rng.NormFloat64(), fmt.Sprint(i+1)
		for j, question := range questions {
			answer := question.Body.Key()
			if truth[upload.ItemIDs[j]].Draw(theta, b.rng.Float64()) == 0 {
				if answer = b.wrongAnswer(question); j == lopsided {
					answer.Choices[0] = min(answer.Choices[0], 2)
				}
			}
			row += "," + string(rune('A'+answer.Choices[0]))
		}
		rows = append(rows, row)
	}
	upload.File = []byte(strings.Join(rows, "\n"))
	_, err := b.Calibration.AddSheet(ctx, b.teacher, s.bank.ID, upload)
	return err
}
