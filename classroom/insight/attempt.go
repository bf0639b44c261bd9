package insight

import (
	"cmp"
	"context"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/bayesnet"
	"github.com/ogive/ogive/platform/access"
)

// AttemptResult is what one attempt showed. It holds no item and no key.
type AttemptResult struct {
	Attempt      delivery.Attempt `json:"attempt"`
	StudentName  string           `json:"student_name"`
	TestName     string           `json:"test_name"`
	ClassName    string           `json:"class_name"`
	Kind         blueprint.Kind   `json:"kind"`
	AsStaff      bool             `json:"as_staff" doc:"The caller may also see the answers and the class's results."`
	KeysReleased bool             `json:"keys_released" doc:"The student who asks may see the attempt's steps."`
	Tree         tree.Tree        `json:"tree"`
	Profile      Profile          `json:"profile"`
	ToPractise   []int64          `json:"to_practise" doc:"Asked concepts that are probably not known, those with most to gain first."`
	Scale        Scale            `json:"scale,omitzero"`
}

// Scale is how the scores of an ability test are read.
type Scale struct {
	Levels    []blueprint.Level `json:"levels,omitempty"`
	PassScore int               `json:"pass_score,omitzero"`
}

func scaleOf(settings blueprint.Settings) Scale {
	return Scale{settings.Ability.Levels, settings.Ability.PassScore}
}

// Attempt reports on one attempt.
func (s *Service) Attempt(ctx context.Context, actor access.Actor, id int64) (AttemptResult, error) {
	record, err := s.delivery.Record(ctx, actor, id)
	if err != nil {
		return AttemptResult{}, err
	}
	profile := ProfileOf(record.Tree, record.Outcome)
	return AttemptResult{
		Attempt: record.Attempt, StudentName: record.StudentName, AsStaff: record.AsStaff, KeysReleased: record.Released.Keys,
		TestName: record.Assignment.TestName, ClassName: record.Assignment.ClassName, Kind: record.Assignment.Kind,
		Tree: record.Tree, Profile: profile, ToPractise: toPractise(record.Tree, profile), Scale: scaleOf(record.Settings),
	}, nil
}

func toPractise(nodes tree.Tree, profile Profile) []int64 {
	// An undecided concept is listed only if it falls short of the top band.
	const likelyKnown = 0.8
	shares, gains := nodes.OverallShares(), map[int64]float64{}
	var ids []int64
	for i, standing := range profile.Nodes {
		if standing.Status == bayesnet.Unknown || standing.Status == bayesnet.Undecided && *standing.Mastery <= likelyKnown {
			id := nodes[i].ID
			ids, gains[id] = append(ids, id), shares[id]*(1-*standing.Mastery)
		}
	}
	slices.SortStableFunc(ids, func(a, b int64) int { return cmp.Compare(gains[b], gains[a]) })
	return ids
}
