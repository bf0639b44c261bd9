package insight

import (
	"cmp"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/bayesnet"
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

func classResult(history delivery.History, students []roster.Student) ClassResult {
	trees := treesOf(history)
	result := ClassResult{Assignment: history.Assignment, Tree: trees.union, Scale: scaleOf(history.Settings), Counts: history.Settings.Exam.Counts}
	for _, student := range students {
		if own, included := history.Attempts[student.ID]; included {
			shown := trees.shownAttempt(own, history.Kind, result.Counts)
			result.Students = append(result.Students, StudentResult{student.ID, student.Name, student.Former, own, shown.ID, trees.profileOf(shown)})
		}
	}
	return result
}

// shownAttempt is the finished attempt that counts, or else the one under way.
// Practice builds on earlier results, so its latest attempt always says most.
func (t trees) shownAttempt(attempts []delivery.Attempt, kind blueprint.Kind, counts blueprint.Counting) (shown delivery.Attempt) {
	for _, attempt := range attempts {
		switch {
		case shown.FinishedAt == nil || kind == blueprint.Practice:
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
	// blank is the profile on the union of someone who was asked nothing.
	blank Profile
}

func treesOf(history delivery.History) trees {
	t, seen := trees{byPool: history.Trees}, map[int64]bool{}
	for _, id := range history.PoolIDs {
		for _, node := range t.byPool[id] {
			if !seen[node.ID] {
				t.union, seen[node.ID] = append(t.union, node), true
			}
		}
	}
	t.union = tree.Arrange(t.union)
	t.blank = ProfileOf(t.union, delivery.Outcome{})
	return t
}

// profileOf weighs an attempt on its own tree, so that the class's page agrees
// with the student's, and lays the standings out on the union.
func (t trees) profileOf(attempt delivery.Attempt) Profile {
	own := t.byPool[attempt.PoolID]
	weighed := ProfileOf(own, attempt.Outcome)
	if slices.EqualFunc(own, t.union, func(a, b tree.Node) bool { return a.ID == b.ID }) {
		return weighed
	}
	laidOut := Profile{Nodes: slices.Clone(t.blank.Nodes)}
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
