package item

import (
	"errors"
	"math"
)

// Unscored is why an answer has no score. It counts neither way.
type Unscored string

// The reasons.
const (
	// Waiting is for a teacher to mark.
	Waiting Unscored = "waiting"
	// Unheard could not be heard, through no fault of the student's.
	Unheard Unscored = "unheard"
)

func (u Unscored) Error() string { return "item: the answer is " + string(u) }

// Marked is an answer as it is stored: in authored order, with its score.
type Marked struct {
	Answer   Answer `gorm:"serializer:json"`
	Score    float64
	Unscored Unscored
}

// Mark scores an answer to the prompt. A skip scores 0.
func (q Question) Mark(order Order, shown Answer) (Marked, error) {
	authored, err := order.ToAuthored(shown)
	if err != nil || authored.Skipped {
		return Marked{Answer: authored}, err
	}
	score, err := q.Body.Score(authored)
	if reason, ok := errors.AsType[Unscored](err); ok {
		return Marked{Answer: authored, Unscored: reason}, nil
	}
	return Marked{Answer: authored, Score: score}, err
}

// Verdict is an answer beside its key. A student gets one only when the test allows.
type Verdict struct {
	Answer   Answer   `json:"answer"`
	Key      Answer   `json:"key"`
	Score    float64  `json:"score" doc:"From 0 to 1."`
	Unscored Unscored `json:"unscored,omitempty" enum:"waiting,unheard,dropped" doc:"Why there is no score."`
	Feedback string   `json:"feedback"`
	Comments []string `json:"comments,omitempty" doc:"Feedback on this particular answer."`
	Parts    []bool   `json:"parts,omitempty" doc:"Which gaps have full credit."`
}

// Verdict describes a stored answer in the order in which it was shown.
func (q Question) Verdict(order Order, marked Marked) Verdict {
	verdict := Verdict{
		Answer: order.ToShown(marked.Answer), Key: order.ToShown(q.Body.Key()),
		Score: marked.Score, Unscored: marked.Unscored, Feedback: q.Feedback,
	}
	if body, ok := q.Body.(commenter); ok && !marked.Answer.Skipped {
		for _, comment := range body.comments(marked.Answer) {
			if comment != "" {
				verdict.Comments = append(verdict.Comments, comment)
			}
		}
	}
	if body, ok := q.Body.(interface{ parts(Answer) []bool }); ok {
		verdict.Parts = body.parts(marked.Answer)
	}
	return verdict
}

func credit(right bool) float64 {
	if right {
		return 1
	}
	return 0
}

// share bounds a sum of credits. Thirds that were stored as 33.33% still make a whole.
func share(total float64) float64 {
	if total > 0.998 {
		return 1
	}
	return math.Max(math.Round(total*1e6)/1e6, 0)
}
