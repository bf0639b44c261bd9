package regrade

import (
	"cmp"
	"context"
	"slices"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
)

// Effect is what a repair does.
type Effect struct {
	Changes      bool     `json:"changes" doc:"False if the repair does nothing, now or to answers yet to come."`
	Classes      []string `json:"classes" doc:"Those that it reaches."`
	Moves        []Move   `json:"moves"`
	Running      int      `json:"running" doc:"Unfinished attempts. They follow the repair too."`
	HandMarked   int      `json:"hand_marked" doc:"Marks given by hand that differ from the repair's. They stand unless replace_marks is set."`
	OtherWording int      `json:"other_wording" doc:"Answers to a version that read differently, which keeps its own key."`
	InBank       bool     `json:"in_bank" doc:"The key also becomes the item's next version."`
}

// Move is an attempt whose score on the item changes.
type Move struct {
	AttemptID   int64    `json:"attempt_id"`
	StudentName string   `json:"student_name"`
	ClassName   string   `json:"class_name"`
	Before      Standing `json:"before"`
	After       Standing `json:"after"`
}

// Standing is an attempt's score on the item, and its result as a whole.
type Standing struct {
	Score    float64          `json:"score" doc:"On the item, from 0 to 1."`
	Unscored item.Unscored    `json:"unscored,omitempty" enum:"waiting,unheard,dropped"`
	Points   *delivery.Points `json:"points,omitempty"`
	Mastery  *float64         `json:"mastery,omitempty"`
	Ability  *int             `json:"ability,omitempty" doc:"The score of an ability test."`
}

func standingOf(nodes tree.Tree, outcome delivery.Outcome, score float64, unscored item.Unscored) Standing {
	standing := Standing{Score: score, Unscored: unscored, Points: outcome.Points, Mastery: insight.ProfileOf(nodes, outcome).Overall.Mastery}
	if outcome.Ability != nil {
		standing.Ability = &outcome.Ability.Score
	}
	return standing
}

func (s *Service) effectOf(ctx context.Context, j job) (Effect, error) {
	effect := Effect{Changes: j.toBank, InBank: j.toBank}
	for _, class := range j.regrades {
		students, err := roster.LoadStudents(s.db.Read(ctx), class.assignment.ClassID)
		if err != nil {
			return effect, err
		}
		names := make(map[int64]string, len(students))
		for _, student := range students {
			names[student.ID] = student.Name
		}
		effect.Changes, effect.Classes = effect.Changes || class.changes(), append(effect.Classes, class.assignment.ClassName)
		first := len(effect.Moves)
		for _, attempt := range class.Attempts {
			effect.HandMarked, effect.OtherWording = effect.HandMarked+attempt.HandMarked, effect.OtherWording+attempt.OtherWording
			if attempt.FinishedAt == nil {
				effect.Running++
			}
			if len(attempt.Scores) == 0 {
				continue
			}
			nodes, err := s.delivery.Tree(ctx, attempt.PoolID)
			if err != nil {
				return effect, err
			}
			score := attempt.Scores[0]
			effect.Moves = append(effect.Moves, Move{
				attempt.ID, names[attempt.StudentID], class.assignment.ClassName,
				standingOf(nodes, attempt.Outcome, score.OldScore, score.OldUnscored), standingOf(nodes, attempt.After, score.Score, score.Unscored),
			})
		}
		slices.SortStableFunc(effect.Moves[first:], func(a, b Move) int { return cmp.Compare(text.Key(a.StudentName), text.Key(b.StudentName)) })
	}
	return effect, nil
}
