// Package knowledge follows what each student knows across all their answers in a bank, and
// says what to practise next.
//
// A bank has one model in use, which trains itself again as answers come. A student's state
// under it is stored, and is brought up to date when someone looks at it: in the request if
// that is quick, and otherwise by a job.
package knowledge

import (
	"bytes"
	"context"
	"encoding/gob"
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

// Service is the package's entry point.
type Service struct {
	db       *db.DB
	delivery *delivery.Service
	training jobs.Kind[int64]
	updating jobs.Kind[update]
	// turn lets one training run at a time on this node.
	turn chan struct{}

	// Models and pools never change, so they are safe to keep.
	models  *lru.Cache[int64, *model]
	menus   *lru.Cache[int64, *menu]
	loading singleflight.Group
}

// New returns the service.
func New(database *db.DB, attempts *delivery.Service, queue *jobs.Service) *Service {
	const modelsKept, menusKept = 24, 128
	s := &Service{db: database, delivery: attempts, turn: make(chan struct{}, 1)}
	// These fail only for a size below 1.
	s.models, _ = lru.New[int64, *model](modelsKept)
	s.menus, _ = lru.New[int64, *menu](menusKept)
	s.training = jobs.Define(queue, "knowledge.train", func(ctx context.Context, job *jobs.Run, bankID int64) (any, error) {
		return nil, s.train(ctx, bankID, job.Progress, job.Hold)
	}).InScopeOf(access.WriteBanks)
	s.updating = jobs.Define(queue, "knowledge.update", func(ctx context.Context, _ *jobs.Run, u update) (any, error) {
		m, err := s.modelOf(ctx, u.BankID)
		if err != nil {
			return nil, err
		}
		return nil, s.followAll(ctx, m, u.StudentIDs, func(float64) {})
	})
	return s
}

// bankRow is where a bank's tracing stands.
type bankRow struct {
	BankID, ModelID, TrainingJobID, UpdatingJobID int64
	NewAnswers, Needed                            int
	Curve                                         []tracing.Trial `gorm:"serializer:json"`
}

func (bankRow) TableName() string { return "knowledge_banks" }

func loadBank(read *gorm.DB, bankID int64) (bankRow, error) {
	row := bankRow{BankID: bankID, Needed: fewestNewAnswers}
	err := read.Where("bank_id = ?", bankID).Limit(1).Find(&row).Error
	return row, err
}

// addAnswers also makes those who might begin a job of one bank take turns.
func addAnswers(tx *gorm.DB, bankID int64, answers int) (bankRow, error) {
	return db.One[bankRow](tx.Raw(`INSERT INTO knowledge_banks (bank_id, new_answers, needed) VALUES (?, ?, ?)
		ON CONFLICT (bank_id) DO UPDATE SET new_answers = knowledge_banks.new_answers + excluded.new_answers RETURNING *`,
		bankID, answers, fewestNewAnswers))
}

// format rises when a change to the engine gives stored weights another meaning.
const format = 1

// A model is stored whole, with encoding/gob.
type model struct {
	Format int
	Tracer *tracing.Model
	// Typical is the mean authored ease of each concept's items.
	Typical map[int64]float32

	id, bankID int64
}

// typical is the item on which a concept's knowledge is measured.
func (m *model) typical(conceptID int64) *tracing.Item {
	ease, ok := m.Typical[conceptID]
	if !ok {
		ease = usualEase
	}
	return &tracing.Item{Concepts: []int64{conceptID}, Ease: ease}
}

func (s *Service) modelOf(ctx context.Context, bankID int64) (*model, error) {
	ctx = context.WithoutCancel(ctx) // Others may be waiting for the same model.
	read := s.db.Read(ctx)
	row, err := loadBank(read, bankID)
	if err != nil || row.ModelID == 0 {
		return &model{Tracer: tracing.NewStarter(), bankID: bankID}, err
	}
	if m, ok := s.models.Get(row.ModelID); ok {
		return m, nil
	}
	shared, err, _ := s.loading.Do(strconv.FormatInt(row.ModelID, 10), func() (any, error) {
		stored, err := db.One[modelRow](read.Select("weights").Where("id = ?", row.ModelID))
		if err != nil {
			return nil, err
		}
		m := &model{id: row.ModelID, bankID: bankID}
		if decode(stored.Weights, m) != nil || m.Format != format {
			// The starter serves until the answers have been learnt again, which is now due.
			return nil, s.db.Write(ctx, func(tx *gorm.DB) error {
				return tx.Exec("UPDATE knowledge_banks SET model_id = 0, new_answers = needed WHERE model_id = ?", m.id).Error
			})
		}
		s.models.Add(m.id, m)
		return m, nil
	})
	if shared == nil && err == nil {
		return s.modelOf(ctx, bankID) // The bank has another by now.
	}
	m, _ := shared.(*model)
	return m, err
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(value)
	return out.Bytes(), err
}

func decode(data []byte, into any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(into) }

// MergeStudents drops both accounts' states, which are then worked out from the joined answers.
func MergeStudents(tx *gorm.DB, keepID, duplicateID int64) error {
	return tx.Where("student_id IN ?", []int64{keepID, duplicateID}).Delete(&stateRow{}).Error
}
