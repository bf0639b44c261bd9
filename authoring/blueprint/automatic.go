package blueprint

import (
	"cmp"
	"context"
	"slices"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
)

// Target is what a form is assembled to.
type Target struct {
	BankID     int64   `json:"bank_id"`
	NodeIDs    []int64 `json:"node_ids" maxItems:"20000"`
	Count      int     `json:"count" minimum:"1" maximum:"500"`
	Difficulty float64 `json:"difficulty" minimum:"-3" maximum:"3" required:"false" doc:"The b to aim at: -1 is easy and 1 hard."`
	Without    []int64 `json:"without,omitempty" maxItems:"500" doc:"Items that the form has already."`
	ExamOnly   bool    `json:"exam_only,omitzero"`
}

// Propose picks items for a form, in the curriculum's order. Concepts get
// questions in proportion to their weights (by Sainte-Laguë), and each gives
// those that tell most about a student at the target difficulty.
func (s *Service) Propose(ctx context.Context, actor access.Actor, target Target) ([]int64, error) {
	draft := Draft{BankID: target.BankID, Kind: Ability, Settings: Settings{NodeIDs: target.NodeIDs, MaxLength: target.Count}}
	if target.ExamOnly {
		draft.Settings.Exam.Reserve = ReserveExamOnly
	}
	pool, readiness, err := s.assemble(ctx, actor, draft.withDefaults())
	if err == nil {
		err = readiness.Refusal()
	}
	if err != nil {
		return nil, err
	}
	usable := slices.DeleteFunc(pool.Items, func(it PoolItem) bool { return slices.Contains(target.Without, it.ItemID) })
	if len(usable) < target.Count {
		return nil, fault.Invalid("count", "Items left in these topics: {{items}}. Ask for fewer, or choose more topics.", "items", len(usable))
	}
	information, byConcept := map[int64]float64{}, map[int64][]int64{}
	for _, it := range usable {
		information[it.ItemID] = it.Model().Information(target.Difficulty)
	}
	slices.SortStableFunc(usable, func(a, b PoolItem) int { return cmp.Compare(information[b.ItemID], information[a.ItemID]) })
	for _, it := range usable {
		byConcept[it.mainConcept()] = append(byConcept[it.mainConcept()], it.ItemID)
	}
	concepts, shares, given := pool.Tree.Concepts(), pool.Tree.OverallShares(), map[int64]int{}
	for range target.Count {
		neediest, most := int64(0), -1.0
		for _, concept := range concepts {
			if claim := shares[concept.ID] / float64(2*given[concept.ID]+1); claim > most && given[concept.ID] < len(byConcept[concept.ID]) {
				neediest, most = concept.ID, claim
			}
		}
		given[neediest]++
	}
	var chosen []int64
	for _, concept := range concepts {
		chosen = append(chosen, byConcept[concept.ID][:given[concept.ID]]...)
	}
	return chosen, nil
}

func (it PoolItem) mainConcept() int64 {
	return slices.MaxFunc(it.Links, func(a, b item.Link) int { return cmp.Compare(a.Importance, b.Importance) }).ConceptID
}
