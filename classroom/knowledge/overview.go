package knowledge

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Concept names a concept.
type Concept struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Topic string `json:"topic"`
}

// conceptsIn lists a tree's concepts in reading order.
func conceptsIn(nodes tree.Tree) (concepts []Concept) {
	names := make(map[int64]string, len(nodes))
	for _, node := range nodes {
		if names[node.ID] = node.Name; node.Level == tree.Concept {
			concepts = append(concepts, Concept{node.ID, node.Name, names[node.ParentID]})
		}
	}
	return concepts
}

// Training is how a bank's model is trained.
type Training struct {
	Versions   []Version       `json:"versions" doc:"The one in use, and then earlier ones."`
	Running    bool            `json:"running"`
	JobID      int64           `json:"job_id,omitzero" doc:"The caller's own job, if that is what is running or ran last."`
	Curve      []tracing.Trial `json:"curve" doc:"Each model and epoch of the latest training, so far."`
	NewAnswers int             `json:"new_answers"`
	Needed     int             `json:"needed" doc:"The new answers at which a training begins by itself."`
}

// versions ends with the starter.
func versions(read *gorm.DB, bankID int64, limit int) ([]Version, error) {
	found, err := db.All[Version](read.Table("knowledge_models").Select("version, summary, created_at").
		Where("bank_id = ? AND version > 0 AND id <= (SELECT model_id FROM knowledge_banks WHERE bank_id = ?)", bankID, bankID).Order("version DESC").Limit(limit))
	return append(found, Version{Summary: Summary{Chosen: tracing.Trial{Kind: tracing.Starter}}}), err
}

// bankNow also begins a training that is due, as one that had to wait for another bank's.
func (s *Service) bankNow(ctx context.Context, bankID int64) (bankRow, error) {
	row, err := loadBank(s.db.Read(ctx), bankID)
	if err != nil || row.NewAnswers < row.Needed {
		return row, err
	}
	if err := s.db.Write(ctx, func(tx *gorm.DB) error { return s.trainIfDue(tx, bankID, 0) }); err != nil {
		return row, err
	}
	return loadBank(s.db.Read(ctx), bankID)
}

// Training returns the state of a bank's model.
func (s *Service) Training(ctx context.Context, actor access.Actor, bankID int64) (Training, error) {
	const shown = 20
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return Training{}, err
	}
	row, err := s.bankNow(ctx, bankID)
	if err != nil {
		return Training{}, err
	}
	// The job is read first: if it ends meanwhile, its version is in the list.
	job, err := jobOf(read, row.TrainingJobID)
	if err != nil {
		return Training{}, err
	}
	t := Training{Running: !job.Over(), Curve: row.Curve, NewAnswers: row.NewAnswers, Needed: row.Needed}
	if job.OwnerID == actor.ID {
		t.JobID = job.ID
	}
	t.Versions, err = versions(read, bankID, shown)
	return t, err
}

// Structure is how a bank's concepts and items hang together, as far as the answers show.
type Structure struct {
	Concepts      []Concept   `json:"concepts"`
	Influences    []Influence `json:"influences" doc:"The strongest first."`
	Prerequisites []Link      `json:"prerequisites" doc:"Those that a teacher has accepted."`
	Retags        []Retag     `json:"retags"`
	Clustered     int         `json:"clustered" doc:"Items that enough students have answered to be compared."`
	Groups        int         `json:"groups" doc:"The groups that those items fall into."`
}

// Structure returns the findings of the model in use, without those that have been dealt with.
func (s *Service) Structure(ctx context.Context, actor access.Actor, bankID int64) (Structure, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return Structure{}, err
	}
	nodes, err := curriculum.Load(read, bankID)
	if err != nil {
		return Structure{}, err
	}
	var row modelRow
	err = read.Select("findings").Where("id = (SELECT model_id FROM knowledge_banks WHERE bank_id = ?)", bankID).Limit(1).Find(&row).Error
	if err != nil {
		return Structure{}, err
	}
	decisions, err := loadDecisions(read, bankID)
	if err != nil {
		return Structure{}, err
	}
	st := Structure{Concepts: conceptsIn(nodes), Clustered: row.Findings.Clustered, Groups: row.Findings.Groups}
	inUse, decided := map[int64]bool{}, map[Link]bool{}
	for _, concept := range st.Concepts {
		inUse[concept.ID] = true
	}
	for _, d := range decisions {
		decided[d.Link], decided[d.reversed()] = true, true
		if d.Accepted && inUse[d.BeforeID] && inUse[d.AfterID] {
			st.Prerequisites = append(st.Prerequisites, d.Link)
		}
	}
	for _, influence := range row.Findings.Influences {
		if influence.Offered = influence.Offered && !decided[influence.Link]; inUse[influence.BeforeID] && inUse[influence.AfterID] {
			st.Influences = append(st.Influences, influence)
		}
	}
	st.Retags, err = openRetags(read, row.Findings.Retags, inUse)
	return st, err
}
