package grading

import (
	"context"
	"math"
	"slices"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
)

// feeder reads the marks of criteria from one term.
type feeder struct {
	book  *gradebook.Book
	picks map[int64]picks
}

// read returns a criterion's mark for each of the book's students, in the criterion's range.
func (f *feeder) read(g *rubric.Grader, i int, feed Feed) (marks []mark.Mark, err error) {
	criterion, outOf := g.Criteria[i], 1.0
	switch feed.Kind {
	case Picked:
		for _, student := range f.book.Students {
			m := mark.Of(g.MarkOf(i, f.picks[student.ID][criterion.ID]))
			if math.IsNaN(m.Points) {
				m = mark.Mark{State: mark.Unmarked}
			}
			marks = append(marks, m)
		}
		return marks, nil
	case FromTopic:
		marks, err = f.mastery(feed.ID)
	case FromColumn:
		var column gradebook.Column
		if column, marks, err = f.book.Marks(feed.ID); column.MaxPoints == criterion.Max {
			return marks, err
		}
		outOf = column.MaxPoints
	}
	for place := range marks {
		marks[place].Points = criterion.Min + marks[place].Points/outOf*(criterion.Max-criterion.Min)
	}
	return marks, err
}

// mastery comes from the last of the term's tests that the student finished and
// that asked enough about the topic. Without one the mark is missing, or excused
// if the student is excused from every test on the topic.
func (f *feeder) mastery(nodeID int64) ([]mark.Mark, error) {
	found, tested := map[int64]mark.Mark{}, false
	for _, column := range f.book.Columns {
		if column.Source != gradebook.TestSource {
			continue
		}
		result := f.book.Test(column)
		node := slices.IndexFunc(result.Tree, func(n tree.Node) bool { return n.ID == nodeID })
		if node < 0 {
			continue
		}
		// The test's column may stand after this one, and not be computed yet.
		if _, _, err := f.book.Marks(column.ID); err != nil {
			return nil, err
		}
		tested = true
		for _, student := range result.Students {
			state, standing := f.book.Cell(student.ID, column.ID).Mark.State, student.Profile.Nodes[node]
			if _, seen := found[student.ID]; state == mark.Scored && standing.Band != "" && standing.Mastery != nil {
				found[student.ID] = mark.Of(*standing.Mastery)
			} else if !seen && state != mark.Excused {
				found[student.ID] = mark.Mark{State: mark.Incomplete}
			}
		}
	}
	marks := make([]mark.Mark, len(f.book.Students))
	for place, student := range f.book.Students {
		var seen bool
		if marks[place], seen = found[student.ID]; !seen && tested {
			marks[place].State = mark.Excused
		}
	}
	return marks, nil
}

// Choice is something that can feed a criterion.
type Choice struct {
	Feed      Feed    `json:"feed"`
	Name      string  `json:"name"`
	Group     string  `json:"group" enum:"marks,test,rubric,topic"`
	MaxPoints float64 `json:"max_points"`
}

// Choices lists a term's columns, and the units and topics of its tests.
func (s *Service) Choices(ctx context.Context, actor access.Actor, termID int64) ([]Choice, error) {
	book, err := s.gradebook.Open(ctx, actor, termID)
	if err != nil {
		return nil, err
	}
	return choicesIn(book), nil
}

func choicesIn(book *gradebook.Book) []Choice {
	var columns, topics []Choice
	seen := map[int64]bool{}
	for _, column := range book.Columns {
		choice := Choice{Feed{FromColumn, column.ID}, column.Name, "marks", column.MaxPoints}
		if column.Source == Source || column.Source == gradebook.TestSource {
			choice.Group = column.Source
		}
		if columns = append(columns, choice); column.Source != gradebook.TestSource {
			continue
		}
		for _, node := range book.Test(column).Tree {
			if node.Level != tree.Concept && !seen[node.ID] {
				topics, seen[node.ID] = append(topics, Choice{Feed{FromTopic, node.ID}, node.Name, "topic", 100}), true
			}
		}
	}
	return append(columns, topics...)
}
