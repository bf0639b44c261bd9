package gradebook

import (
	"cmp"
	"context"
	"slices"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Report is what a student and their parents may see of a term: only what is released.
type Report struct {
	StudentID   int64          `json:"student_id"`
	StudentName string         `json:"student_name"`
	ClassName   string         `json:"class_name"`
	TermID      int64          `json:"term_id"`
	TermName    string         `json:"term_name"`
	Marks       []ReportMark   `json:"marks"`
	Total       *mark.Total    `json:"total,omitzero"`
	Previous    *PreviousTotal `json:"previous,omitzero"`
	Topics      []Topic        `json:"topics" doc:"From the released tests, strongest first."`
	Comment     string         `json:"comment"`
}

// ReportMark is one released mark.
type ReportMark struct {
	ColumnID  int64   `json:"column_id"`
	Name      string  `json:"name"`
	Category  string  `json:"category"`
	Mark      string  `json:"mark"`
	MaxPoints float64 `json:"max_points"`
	Counts    bool    `json:"counts"`
}

// PreviousTotal compares a total with the released one of the term before.
type PreviousTotal struct {
	TermName string     `json:"term_name"`
	Total    mark.Total `json:"total"`
	Change   float64    `json:"change" doc:"In percentage points."`
}

// Topic is a student's mastery of a topic.
type Topic struct {
	Name    string  `json:"name"`
	Mastery float64 `json:"mastery" doc:"From 0 to 1."`
	Band    string  `json:"band" enum:"beginning,developing,secure"`
}

// Reports returns a report for each present student of a term's class.
func (s *Service) Reports(ctx context.Context, actor access.Actor, termID int64) ([]Report, error) {
	term, err := ReadableTerm(s.db.Read(ctx), actor, termID)
	if err != nil {
		return nil, err
	}
	return s.reports(ctx, []Term{term})
}

// OwnReports returns the terms in which the actor, as a student, has anything released, newest first.
func (s *Service) OwnReports(ctx context.Context, actor access.Actor) ([]Report, error) {
	if err := actor.Require(access.TakeTests); err != nil {
		return nil, err
	}
	terms, err := db.All[Term](s.db.Read(ctx).Where(`class_id IN (SELECT class_id FROM enrolments WHERE student_id = ? AND left_at IS NULL)
		AND (totals_released OR EXISTS (SELECT 1 FROM gradebook_columns WHERE term_id = gradebook_terms.id AND released AND NOT archived))`, actor.ID).Order("id DESC"))
	if err != nil {
		return nil, err
	}
	return s.reports(ctx, terms, actor.ID)
}

func (s *Service) reports(ctx context.Context, terms []Term, only ...int64) ([]Report, error) {
	read, classIDs := s.db.Read(ctx), make([]int64, len(terms))
	for i, term := range terms {
		classIDs[i] = term.ClassID
	}
	classes, err := db.All[roster.Class](read.Where("id IN ?", classIDs))
	if err != nil {
		return nil, err
	}
	inOrder, err := db.All[Term](read.Where("class_id IN ?", classIDs).Order("class_id, id"))
	if err != nil {
		return nil, err
	}
	// A total is compared with that of the term before, if that is released.
	needed, before := slices.Clone(terms), map[int64]int64{}
	for i, term := range inOrder {
		if i > 0 && inOrder[i-1].ClassID == term.ClassID && inOrder[i-1].TotalsReleased && slices.ContainsFunc(terms, func(t Term) bool { return t.ID == term.ID }) {
			needed, before[term.ID] = append(needed, inOrder[i-1]), inOrder[i-1].ID
		}
	}
	books, err := s.load(ctx, needed, only, func(source Source) bool { return source.Individual || source.HeldOnRelease })
	if err != nil {
		return nil, err
	}
	var all []Report
	for _, term := range terms {
		class := classes[slices.IndexFunc(classes, func(c roster.Class) bool { return c.ID == term.ClassID })]
		all = append(all, reportsOf(books[term.ID], cmp.Or(books[before[term.ID]], &Book{}), class, only)...)
	}
	return all, nil
}

func reportsOf(book, previous *Book, class roster.Class, only []int64) []Report {
	term, topics := book.Term, book.topics()
	var reports []Report
	for place, student := range book.Students {
		if student.Former || len(only) > 0 && !slices.Contains(only, student.ID) {
			continue
		}
		report := Report{StudentID: student.ID, StudentName: student.Name, ClassName: class.Name, TermID: term.ID, TermName: term.Name, Topics: topics[student.ID]}
		for _, column := range book.Columns {
			category, _ := term.Scheme.Category(column.CategoryID)
			m, counts := book.Cell(student.ID, column.ID).Mark, column.Counts && (len(term.Scheme.Categories) == 0 || category.Weight > 0)
			// Optional work that was not done is nothing to report.
			if column.Released && (counts || m.State != mark.Blank && m.State != mark.Excused) {
				report.Marks = append(report.Marks, ReportMark{column.ID, column.Name, category.Name, m.String(), column.MaxPoints, counts})
			}
		}
		if book.Term.TotalsReleased {
			report.Total, report.Comment = new(book.total(place, true)), book.comments[place]
			report.Previous = previous.compare(student.ID, *report.Total)
		}
		reports = append(reports, report)
	}
	return reports
}

func (b *Book) compare(studentID int64, now mark.Total) *PreviousTotal {
	place, ok := b.places[studentID]
	if !ok || now.Percent == nil {
		return nil
	}
	then := b.total(place, true)
	if then.Percent == nil {
		return nil
	}
	return &PreviousTotal{b.Term.Name, then, mark.Round(*now.Percent-*then.Percent, 2)}
}

// topics takes each topic from the last released test that asked enough about it.
func (b *Book) topics() map[int64][]Topic {
	found, seen := map[int64][]Topic{}, map[[2]int64]bool{}
	for _, column := range slices.Backward(b.Columns) {
		if column.Source != TestSource || !column.Released {
			continue
		}
		result := b.Test(column)
		for _, student := range result.Students {
			if b.Cell(student.ID, column.ID).Mark.State != mark.Scored {
				continue
			}
			for i, standing := range student.Profile.Nodes {
				node := result.Tree[i]
				if key := [2]int64{student.ID, node.ID}; node.Level == tree.Topic && standing.Band != "" && standing.Mastery != nil && !seen[key] {
					found[student.ID], seen[key] = append(found[student.ID], Topic{node.Name, *standing.Mastery, string(standing.Band)}), true
				}
			}
		}
	}
	for _, topics := range found {
		slices.SortStableFunc(topics, func(a, b Topic) int { return cmp.Compare(b.Mastery, a.Mastery) })
	}
	return found
}
