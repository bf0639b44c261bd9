package knowledge

import (
	"context"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// goals has one for each of the tree's concepts that is askable. A nil askable allows all.
func (m *model) goals(nodes tree.Tree, needs map[int64][]int64, askable func(conceptID int64) bool) (goals []tracing.Goal) {
	shares := nodes.OverallShares()
	for _, concept := range nodes.Concepts() {
		if askable == nil || askable(concept.ID) {
			goals = append(goals, tracing.Goal{Typical: m.typical(concept.ID), Weight: shares[concept.ID], Needs: needs[concept.ID]})
		}
	}
	return goals
}

// A menu is a pool's items as the model sees them.
type menu struct {
	bankID    int64
	items     catalogue
	byConcept map[int64][]*tracing.Item
}

func (s *Service) menuOf(ctx context.Context, poolID int64, pool blueprint.Pool) (*menu, error) {
	if kept, ok := s.menus.Get(poolID); ok {
		return kept, nil
	}
	bankID, err := bankOf(s.db.Read(ctx), pool.TestID)
	if err != nil {
		return nil, err
	}
	made := &menu{bankID, catalogue{}, map[int64][]*tracing.Item{}}
	for _, served := range pool.Items {
		it := &tracing.Item{ID: served.ItemID, Concepts: conceptsOf(served.Links), Ease: easeOf(served.Curve)}
		made.items[it.ID] = it
		for _, id := range it.Concepts {
			made.byConcept[id] = append(made.byConcept[id], it)
		}
	}
	s.menus.Add(poolID, made)
	return made, nil
}

// Choose picks the next item of recommended practice.
func (s *Service) Choose(ctx context.Context, choice delivery.Choice) (int64, bool, error) {
	menu, err := s.menuOf(ctx, choice.Attempt.PoolID, choice.Pool)
	if err != nil {
		return 0, false, err
	}
	m, err := s.modelOf(ctx, menu.bankID)
	if err != nil {
		return 0, false, err
	}
	const storeEvery = 20
	t, _, err := s.traceOf(ctx, m, choice.Attempt.StudentID, choice.Attempt.Answered%storeEvery == 0)
	if err != nil {
		return 0, false, err
	}
	if r := choice.Unstored; r != nil && r.Unscored == "" && menu.items[r.ItemID] != nil {
		m.Tracer.Observe(t.State, tracing.Answer{Item: menu.items[r.ItemID], Correct: r.Score >= 1})
	}
	needs, err := loadNeeds(s.db.Read(ctx), menu.bankID)
	if err != nil {
		return 0, false, err
	}
	barred := func(it *tracing.Item) bool { return choice.Barred[it.ID] }
	goals := m.goals(choice.Pool.Tree, needs, func(id int64) bool {
		return slices.ContainsFunc(menu.byConcept[id], func(it *tracing.Item) bool { return !barred(it) })
	})
	if len(goals) == 0 {
		return 0, false, nil
	}
	best := goals[m.Tracer.Recommend(t.State, goals, choice.Attempt.Policy)[0].Goal]
	open := slices.DeleteFunc(slices.Clone(menu.byConcept[best.Typical.MainConcept()]), barred)
	return open[m.Tracer.Pick(t.State, open, choice.Random)].ID, true, nil
}

// Practicable lists the banks in which a student can begin recommended practice.
func (s *Service) Practicable(ctx context.Context, actor access.Actor) ([]Subject, error) {
	tasks, err := s.delivery.OpenPractice(ctx, actor)
	if err != nil {
		return nil, err
	}
	ids := make([]int64, len(tasks))
	for i, task := range tasks {
		ids[i] = task.BankID
	}
	return db.All[Subject](s.db.Read(ctx).Table("banks").Select("id, name").Where("id IN ?", ids).Order("name_key, id"))
}

// Practise begins a student's recommended practice in a bank, or returns to it.
//
// Practice shows keys, so it draws only on what a teacher has opened to the student for practice:
// of those assignments, the one with the concept that the student should practise first.
func (s *Service) Practise(ctx context.Context, actor access.Actor, bankID int64) (delivery.State, error) {
	tasks, err := s.delivery.OpenPractice(ctx, actor)
	if err != nil {
		return delivery.State{}, err
	}
	if tasks = slices.DeleteFunc(tasks, func(t delivery.Task) bool { return t.BankID != bankID }); len(tasks) == 0 {
		return delivery.State{}, fault.NotFound()
	}
	at, err := s.bestTask(ctx, actor.ID, bankID, tasks)
	if err != nil {
		return delivery.State{}, err
	}
	return s.delivery.StartRecommended(ctx, actor, tasks[at])
}

func (s *Service) bestTask(ctx context.Context, studentID, bankID int64, tasks []delivery.Task) (int, error) {
	if len(tasks) == 1 {
		return 0, nil
	}
	read := s.db.Read(ctx)
	begun, err := db.All[int64](read.Table("attempts").Select("id").Where("student_id = ? AND finished_at IS NULL AND policy <> ''", studentID))
	if at := slices.IndexFunc(tasks, func(t delivery.Task) bool { return slices.Contains(begun, t.UnfinishedID) }); err != nil || at >= 0 {
		return at, err
	}
	nodes, err := curriculum.Load(read, bankID)
	if err != nil {
		return 0, err
	}
	needs, err := loadNeeds(read, bankID)
	if err != nil {
		return 0, err
	}
	m, err := s.modelOf(ctx, bankID)
	if err != nil {
		return 0, err
	}
	t, _, err := s.traceOf(ctx, m, studentID, true)
	if err != nil {
		return 0, err
	}
	var opened []int64
	for _, task := range tasks {
		opened = append(opened, task.Settings.NodeIDs...)
	}
	goals := m.goals(nodes.Select(opened), needs, nil)
	if len(goals) == 0 {
		return 0, nil
	}
	// A task covers the concept if it names it, its topic or its unit.
	path := nodes.Select(goals[m.Tracer.Recommend(t.State, goals, tracing.DefaultPolicy)[0].Goal].Typical.Concepts)
	return slices.IndexFunc(tasks, func(task delivery.Task) bool { return len(path.Select(task.Settings.NodeIDs)) > 0 }), nil
}
