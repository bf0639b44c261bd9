package insight

import (
	"cmp"
	"context"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/bayesnet"
	"github.com/ogive/ogive/platform/access"
)

// ClassResult is who knows what, in one assignment.
type ClassResult struct {
	Assignment delivery.Assignment `json:"assignment"`
	Tree       tree.Tree           `json:"tree"`
	Students   []StudentResult     `json:"students"`
	Concepts   []ConceptResult     `json:"concepts" doc:"Weakest first; those that nobody was asked come last."`
	Counts     blueprint.Counting  `json:"counts,omitempty" enum:"latest,first,best" doc:"Which attempt is shown."`
	Scale      Scale               `json:"scale,omitzero"`
}

// StudentResult is one row of the heat map.
type StudentResult struct {
	ID       int64              `json:"id"`
	Name     string             `json:"name"`
	Former   bool               `json:"former" doc:"They have left the class."`
	Attempts []delivery.Attempt `json:"attempts" doc:"Oldest first."`
	ShownID  int64              `json:"shown_attempt_id" doc:"The attempt that the profile is from, or 0."`
	Profile  Profile            `json:"profile"`
}

// ConceptResult counts a class's verdicts on one concept.
type ConceptResult struct {
	ConceptID int64    `json:"concept_id"`
	Mastery   *float64 `json:"mastery,omitempty" doc:"The mean over the students who were asked."`
	Known     int      `json:"known"`
	Unknown   int      `json:"unknown"`
	Undecided int      `json:"undecided"`
	Unasked   int      `json:"unasked"`
}

// Class reports on an assignment.
func (s *Service) Class(ctx context.Context, actor access.Actor, assignmentID int64) (ClassResult, error) {
	read := s.db.Read(ctx)
	assignment, err := delivery.ReadableAssignment(read, actor, assignmentID)
	if err != nil {
		return ClassResult{}, err
	}
	return s.classResult(ctx, assignment)
}

// Assignment is Class for a caller that has checked permission.
func (s *Service) Assignment(ctx context.Context, id int64) (ClassResult, error) {
	assignment, err := delivery.LoadAssignment(s.db.Read(ctx), id)
	if err != nil {
		return ClassResult{}, err
	}
	return s.classResult(ctx, assignment)
}

func (s *Service) classResult(ctx context.Context, assignment delivery.Assignment) (ClassResult, error) {
	read, assignmentID := s.db.Read(ctx), assignment.ID
	students, err := roster.LoadStudents(read, assignment.ClassID)
	if err != nil {
		return ClassResult{}, err
	}
	assignees, err := delivery.Assignees(read, assignmentID)
	if err != nil {
		return ClassResult{}, err
	}
	attempts, err := delivery.Attempts(read, assignmentID)
	if err != nil {
		return ClassResult{}, err
	}
	test, err := blueprint.Load(read, assignment.TestID)
	if err != nil {
		return ClassResult{}, err
	}
	result := ClassResult{Assignment: assignment, Scale: scaleOf(test.Settings), Counts: test.Settings.Exam.Counts}
	trees, err := s.treesOf(ctx, assignment, attempts)
	if err != nil {
		return ClassResult{}, err
	}
	result.Tree = trees.union
	byStudent := map[int64][]delivery.Attempt{}
	for _, id := range assignees {
		byStudent[id] = nil
	}
	for _, attempt := range attempts {
		byStudent[attempt.StudentID] = append(byStudent[attempt.StudentID], attempt)
	}
	for _, student := range students {
		if own, included := byStudent[student.ID]; included {
			shown := trees.shownAttempt(own, test)
			result.Students = append(result.Students, StudentResult{student.ID, student.Name, student.Former, own, shown.ID, trees.profileOf(shown)})
		}
	}
	result.Concepts = conceptResults(result.Tree, result.Students)
	return result, nil
}

// shownAttempt is the finished attempt that counts, or else the one under way.
// Practice builds on earlier results, so its latest attempt always says most.
func (t trees) shownAttempt(attempts []delivery.Attempt, test blueprint.Test) (shown delivery.Attempt) {
	for _, attempt := range attempts {
		switch counts := test.Settings.Exam.Counts; {
		case shown.FinishedAt == nil || test.Kind == blueprint.Practice:
			shown = attempt
		case attempt.FinishedAt == nil || counts == blueprint.First:
		case counts != blueprint.Best || t.merit(attempt) >= t.merit(shown):
			shown = attempt
		}
	}
	return shown
}

// merit ranks the attempts at one test. One that was cut short before it showed enough comes last.
func (t trees) merit(attempt delivery.Attempt) float64 {
	switch profile := ProfileOf(t.byPool[attempt.PoolID], attempt.Outcome); {
	case profile.Points != nil:
		return profile.Points.Share()
	case profile.Ability != nil && profile.Ability.SE <= MaxError:
		return profile.Ability.Expected
	case profile.Overall.Band != "":
		return *profile.Overall.Mastery
	}
	return -1
}

// MaxError is the standard error at which half of an ability is still guesswork: a reliability of 0.5.
const MaxError = 0.71

// trees are the curricula that an assignment's attempts were taken on.
type trees struct {
	byPool map[int64]tree.Tree
	// union has every node of them, as it was last named.
	union tree.Tree
}

func (s *Service) treesOf(ctx context.Context, assignment delivery.Assignment, attempts []delivery.Attempt) (trees, error) {
	latest, err := blueprint.LatestPoolID(s.db.Read(ctx), assignment.TestID)
	if err != nil {
		return trees{}, err
	}
	poolIDs := []int64{latest}
	for _, attempt := range slices.Backward(attempts) {
		poolIDs = append(poolIDs, attempt.PoolID)
	}
	t, seen := trees{byPool: map[int64]tree.Tree{}}, map[int64]bool{}
	for _, id := range poolIDs {
		if t.byPool[id] != nil {
			continue
		}
		if t.byPool[id], err = s.delivery.Tree(ctx, id); err != nil {
			return trees{}, err
		}
		for _, node := range t.byPool[id] {
			if !seen[node.ID] {
				t.union, seen[node.ID] = append(t.union, node), true
			}
		}
	}
	t.union = tree.Arrange(t.union)
	return t, nil
}

// profileOf weighs an attempt on its own tree, so that the class's page agrees
// with the student's, and lays the standings out on the union.
func (t trees) profileOf(attempt delivery.Attempt) Profile {
	own := t.byPool[attempt.PoolID]
	weighed, laidOut := ProfileOf(own, attempt.Outcome), ProfileOf(t.union, delivery.Outcome{})
	standings := make(map[int64]Standing, len(own))
	for i, node := range own {
		standings[node.ID] = weighed.Nodes[i]
	}
	for i, node := range t.union {
		if standing, ok := standings[node.ID]; ok {
			laidOut.Nodes[i] = standing
		}
	}
	laidOut.Overall, laidOut.Ability, laidOut.Points = weighed.Overall, weighed.Ability, weighed.Points
	return laidOut
}

func conceptResults(nodes tree.Tree, students []StudentResult) []ConceptResult {
	var results []ConceptResult
	for i, node := range nodes {
		if node.Level != tree.Concept {
			continue
		}
		counts, total := map[bayesnet.Status]int{}, 0.0
		for _, student := range students {
			standing := student.Profile.Nodes[i]
			if counts[standing.Status]++; standing.Mastery != nil {
				total += *standing.Mastery
			}
		}
		result := ConceptResult{node.ID, nil, counts[bayesnet.Known], counts[bayesnet.Unknown], counts[bayesnet.Undecided], counts[bayesnet.Unasked]}
		if asked := len(students) - result.Unasked; asked > 0 {
			result.Mastery = new(total / float64(asked))
		}
		results = append(results, result)
	}
	aboveAll := new(2.0)
	slices.SortStableFunc(results, func(a, b ConceptResult) int {
		return cmp.Compare(*cmp.Or(a.Mastery, aboveAll), *cmp.Or(b.Mastery, aboveAll))
	})
	return results
}
