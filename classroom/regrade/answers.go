package regrade

import (
	"cmp"
	"context"
	"slices"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Asked is an item that an assignment's students have answered.
type Asked struct {
	ItemID  int64           `json:"item_id"`
	Title   string          `json:"title"`
	Type    item.Type       `json:"type"`
	Answers int             `json:"answers"`
	Waiting int             `json:"waiting" doc:"Answers that wait for a teacher."`
	Mean    *float64        `json:"mean,omitempty" doc:"Of the answers that have a score, from 0 to 1."`
	Remedy  delivery.Remedy `json:"remedy,omitempty" enum:"rekey,drop,credit" doc:"Of its latest repair."`
}

// Items lists what an assignment has asked, the lowest mean first: a wrong key shows there.
func (s *Service) Items(ctx context.Context, actor access.Actor, assignmentID int64) ([]Asked, error) {
	read := s.db.Read(ctx)
	if _, err := delivery.ReadableAssignment(read, actor, assignmentID); err != nil {
		return nil, err
	}
	asked, err := db.All[Asked](read.Raw(`SELECT tally.*, title, type FROM (
			SELECT item_id, COUNT(*) AS answers, COUNT(CASE WHEN unscored = 'waiting' THEN 1 END) AS waiting, AVG(CASE WHEN unscored = '' THEN score END) AS mean
			FROM attempts JOIN responses ON attempt_id = attempts.id WHERE assignment_id = ? GROUP BY item_id
		) tally JOIN items ON items.id = item_id WHERE serving <> 'nowhere' ORDER BY waiting DESC, COALESCE(mean, 2), answers DESC, item_id`, assignmentID))
	if err != nil {
		return nil, err
	}
	corrections, err := delivery.LoadCorrections(read, assignmentID)
	for i := range asked {
		asked[i].Remedy = corrections[asked[i].ItemID].Remedy
	}
	return asked, err
}

// Answers is how one item was answered, and what has been done about it.
type Answers struct {
	Title     string          `json:"title"`
	Prompt    item.Prompt     `json:"prompt"`
	Verdict   item.Verdict    `json:"verdict" doc:"The key, as an answer to the prompt."`
	Key       item.Content    `json:"key" doc:"The item with the key that marks it now."`
	BankKey   *item.Content   `json:"bank_key,omitzero" doc:"The bank's latest version, if it asks the same and has another key."`
	Remedy    delivery.Remedy `json:"remedy" enum:"rekey,drop,credit"`
	CanRepair bool            `json:"can_repair"`
	Answers   int             `json:"answers"`
	Skipped   int             `json:"skipped"`
	Picked    []int           `json:"picked" doc:"How many picked each of the prompt's options, where options are picked."`
	Groups    []Group         `json:"groups" doc:"Typed answers by gap, the commonest first."`
	History   []Entry         `json:"history" doc:"Newest first."`
}

// Group is typed answers that the key cannot tell apart.
type Group struct {
	item.Typed
	Count int `json:"count"`
}

// Entry is a repair that was made.
type Entry struct {
	delivery.Correction
	TeacherName string `json:"teacher_name"`
	Scores      int    `json:"scores" doc:"How many scores it changed."`
}

// Answers describes one item of an assignment. It names no student.
func (s *Service) Answers(ctx context.Context, actor access.Actor, assignmentID, itemID int64) (Answers, error) {
	read := s.db.Read(ctx)
	sub, err := s.subjectOf(ctx, actor, assignmentID, itemID)
	if err != nil {
		return Answers{}, err
	}
	question, err := sub.inForce.Decode()
	if err != nil {
		return Answers{}, err
	}
	order, _ := question.PlacesIn(question)
	a := Answers{
		Title: sub.latest.Title, Key: sub.inForce, Remedy: sub.remedy(), Prompt: question.Prompt(order),
		Verdict: question.Verdict(order, item.Marked{Answer: question.Body.Key(), Score: 1}),
	}
	if !sameKey(sub.latest.Content, sub.inForce) && asksTheSame(sub.latest.Content, sub.inForce) && sub.latest.Version > sub.correction.UpToVersion {
		a.BankKey = &sub.latest.Content
	}
	_, err = roster.RequireTeacher(read, actor, sub.assignment.ClassID, access.AssignTests)
	if a.CanRepair = err == nil; err != nil && !refusal(err) {
		return a, err
	}
	a.History, err = db.All[Entry](read.Raw(`SELECT corrections.*, users.name AS teacher_name, (SELECT COUNT(*) FROM corrected_scores WHERE correction_id = corrections.id) AS scores
		FROM corrections JOIN users ON users.id = teacher_id WHERE assignment_id = ? AND item_id = ? ORDER BY corrections.id DESC`, assignmentID, itemID))
	if err != nil {
		return a, err
	}
	return a, s.tally(ctx, sub, question, &a)
}

// tally counts the answers to the versions that ask the same as the question.
func (s *Service) tally(ctx context.Context, sub subject, question item.Question, a *Answers) error {
	rows, err := db.All[struct {
		ItemVersion, Students int
		Answer                item.Answer `gorm:"serializer:json"`
	}](s.db.Read(ctx).Raw(`SELECT item_version, answer, COUNT(*) AS students FROM attempts JOIN responses ON attempt_id = attempts.id
		WHERE assignment_id = ? AND item_id = ? GROUP BY item_version, answer ORDER BY students DESC, MIN(attempt_id)`, sub.assignment.ID, sub.latest.ID))
	if err != nil {
		return err
	}
	if question.Picks() {
		a.Picked = make([]int, len(a.Prompt.Options))
	}
	groups := map[item.Typed]int{}
	for _, row := range rows {
		served, err := s.question(ctx, sub.latest.ID, row.ItemVersion)
		if err != nil {
			return err
		}
		places, same := served.PlacesIn(question)
		answer, unfit := places.ToAuthored(row.Answer)
		if !same || unfit != nil {
			continue
		}
		if a.Answers += row.Students; answer.Skipped {
			a.Skipped += row.Students
			continue
		}
		for _, choice := range answer.Choices {
			if a.Picked != nil && choice != item.Blank {
				a.Picked[choice] += row.Students
			}
		}
		if body, ok := question.Body.(item.Typable); ok {
			a.group(groups, body.Typed(answer), row.Students)
		}
	}
	slices.SortStableFunc(a.Groups, func(x, y Group) int { return cmp.Or(x.Gap-y.Gap, y.Count-x.Count) })
	return nil
}

func (a *Answers) group(places map[item.Typed]int, all []item.Typed, students int) {
	for _, typed := range all {
		if text.Tidy(typed.Text) == "" {
			continue
		}
		alike := item.Typed{Gap: typed.Gap, Alike: typed.Alike}
		if _, seen := places[alike]; !seen {
			places[alike], a.Groups = len(a.Groups), append(a.Groups, Group{Typed: typed})
		}
		a.Groups[places[alike]].Count += students
	}
}
