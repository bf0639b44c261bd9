package knowledge

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

const (
	// A training begins by itself after this many new answers, or after a quarter as many as
	// the bank had at the last one, whichever is more.
	fewestNewAnswers = 200
	// MaxTrainingAnswers bounds a training's time and memory. Past it, a random sample of the students is used.
	MaxTrainingAnswers = 500_000
)

// Version is one training of a bank's model.
type Version struct {
	Version   int       `json:"version" doc:"Counts from 1. Version 0 is the starter, which needs no training."`
	Summary   Summary   `json:"summary" gorm:"serializer:json"`
	CreatedAt time.Time `json:"created_at,omitzero"`
}

// Summary says which model a training chose, and why.
type Summary struct {
	Chosen   tracing.Trial   `json:"chosen" doc:"Its score is on students whom it was not trained on. It has no answers if there were too few students."`
	Trials   []tracing.Trial `json:"trials"`
	Students int             `json:"students"`
	Answers  int             `json:"answers"`
}

type modelRow struct {
	ID, BankID int64
	Version
	Findings findings `gorm:"serializer:json"`
	Weights  []byte
}

func (modelRow) TableName() string { return "knowledge_models" }

// AttemptFinished counts an attempt's answers, and begins a training once there are enough.
func (s *Service) AttemptFinished(tx *gorm.DB, testID int64, attempt delivery.Attempt) error {
	if attempt.Simulated {
		return nil
	}
	bankID, err := bankOf(tx, testID)
	if err != nil {
		return err
	}
	return s.trainIfDue(tx, bankID, attempt.Answered)
}

func bankOf(read *gorm.DB, testID int64) (int64, error) {
	return db.One[int64](read.Table("tests").Select("bank_id").Where("id = ?", testID))
}

// trainIfDue waits while any bank trains, so that other jobs keep a worker.
func (s *Service) trainIfDue(tx *gorm.DB, bankID int64, answers int) error {
	row, err := addAnswers(tx, bankID, answers)
	if err != nil || row.NewAnswers < row.Needed {
		return err
	}
	unended, err := db.All[int64](tx.Table("knowledge_banks").Select("jobs.id").Joins("JOIN jobs ON jobs.id = training_job_id").Where("state IN ?", []jobs.State{jobs.Queued, jobs.Running}))
	if err != nil {
		return err
	}
	for _, id := range unended {
		if job, err := jobs.Load(tx, id); err != nil || !job.Over() {
			return err
		}
	}
	ownerID, err := ownerOf(tx, bankID)
	if err == nil {
		_, err = s.begin(tx, bankID, ownerID)
	}
	return err
}

func (s *Service) begin(tx *gorm.DB, bankID, ownerID int64) (jobs.Job, error) {
	job, err := s.training.Enqueue(tx, ownerID, bankID)
	if err != nil {
		return job, err
	}
	return job, tx.Model(&bankRow{}).Where("bank_id = ?", bankID).Updates(map[string]any{"training_job_id": job.ID, "new_answers": 0, "curve": "[]"}).Error
}

// Train begins a training in the background.
func (s *Service) Train(ctx context.Context, actor access.Actor, bankID int64) (job jobs.Job, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.Require(tx, actor, bankID, bank.Edit); err != nil {
			return err
		}
		row, err := addAnswers(tx, bankID, 0)
		if err != nil {
			return err
		}
		if job, err = jobOf(tx, row.TrainingJobID); err != nil {
			return err
		} else if !job.Over() {
			return fault.Conflict("This bank’s model is being trained already.")
		}
		job, err = s.begin(tx, bankID, actor.ID)
		return err
	})
	return job, err
}

// TrainNow trains without a job. The caller checks permission.
func (s *Service) TrainNow(ctx context.Context, bankID int64) error {
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		_, err := addAnswers(tx, bankID, 0)
		return err
	})
	if err != nil {
		return err
	}
	return s.train(ctx, bankID, func(float64, text.Message) {}, func(*gorm.DB) error { return nil })
}

// train changes nothing that is in use until its last write, which hold may refuse.
func (s *Service) train(ctx context.Context, bankID int64, report func(float64, text.Message), hold func(*gorm.DB) error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	read := s.db.Read(ctx)
	report(0, text.Say("Reading the answers"))
	everyone, sample, total, err := sampleStudents(read, bankID)
	if err != nil {
		return err
	}
	students, items, err := histories(read, bankID, sample)
	if err != nil {
		return err
	}
	result, err := s.fit(ctx, bankID, students, report)
	if errors.Is(err, tracing.ErrNoAnswers) {
		return fault.Conflict("There are no answers to learn from yet. Give a test or some practice first.")
	} else if err != nil {
		return err
	}
	report(0.7, text.Say("Comparing concepts and items"))
	m := &model{Format: format, Tracer: result.Model, Typical: typicalEases(items), bankID: bankID}
	row := modelRow{BankID: bankID, Version: Version{Summary: Summary{Chosen: result.Chosen, Trials: result.Trials, Students: len(students)}}}
	for _, history := range students {
		row.Summary.Answers += len(history)
	}
	if row.Findings, err = m.find(ctx, read, students); err != nil {
		return err
	}
	if row.Weights, err = encode(m); err != nil {
		return err
	}
	if err := s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Create(&row).Error }); err != nil {
		return err
	}
	m.id = row.ID
	err = s.followAll(ctx, m, everyone, func(done float64) { report(0.75+0.25*done, text.Say("Updating the students")) })
	if err == nil {
		err = s.putInUse(ctx, m, total, hold)
	}
	return errors.Join(err, s.dropUnused(context.WithoutCancel(ctx), bankID, m.id))
}

func sampleStudents(read *gorm.DB, bankID int64) (everyone, sample []int64, answers int, err error) {
	students, err := answerers(read, bankID)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(students), func(i, j int) { students[i], students[j] = students[j], students[i] })
	for _, student := range students {
		if everyone = append(everyone, student.ID); answers < MaxTrainingAnswers {
			sample = everyone
		}
		answers += student.Answers
	}
	return everyone, sample, answers, err
}

// fit stores the curve as it grows, so that any node can show it.
func (s *Service) fit(ctx context.Context, bankID int64, students []tracing.History, report func(float64, text.Message)) (tracing.Result, error) {
	var curve []tracing.Trial
	var unstored error
	report(0.05, text.Say("Trying the models"))
	result, err := tracing.Train(ctx, students, tracing.Options{Seed: 1, Workers: max(1, runtime.GOMAXPROCS(0)-1), Progress: func(trial tracing.Trial) {
		// Nobody knows how many epochs there will be.
		curve = append(curve, trial)
		report(0.7-0.65*8/float64(8+len(curve)), text.Say("Trying the models"))
		unstored = s.db.Write(ctx, func(tx *gorm.DB) error {
			return tx.Select("curve").Where("bank_id = ?", bankID).Updates(&bankRow{Curve: curve}).Error
		})
	}})
	return result, errors.Join(err, unstored)
}

func (s *Service) putInUse(ctx context.Context, m *model, answers int, hold func(*gorm.DB) error) error {
	s.models.Add(m.id, m)
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := hold(tx); err != nil {
			return err
		}
		err := tx.Model(&bankRow{}).Where("bank_id = ?", m.bankID).Updates(map[string]any{"model_id": m.id, "needed": max(fewestNewAnswers, answers/4)}).Error
		if err != nil {
			return err
		}
		return db.Changed(tx.Exec("UPDATE knowledge_models SET version = 1 + (SELECT MAX(version) FROM knowledge_models WHERE bank_id = ?) WHERE id = ?", m.bankID, m.id))
	})
}

// dropUnused clears away what models up to this one, but for the one in use, have left.
func (s *Service) dropUnused(ctx context.Context, bankID, upTo int64) error {
	const inUse = "(SELECT model_id FROM knowledge_banks WHERE bank_id = @bank)"
	ids := map[string]any{"bank": bankID, "last": upTo}
	for _, statement := range []string{
		"DELETE FROM knowledge_models WHERE bank_id = @bank AND id <= @last AND version = 0",
		"UPDATE knowledge_models SET weights = NULL, findings = '{}' WHERE bank_id = @bank AND id <= @last AND weights IS NOT NULL AND id <> " + inUse,
		`DELETE FROM knowledge_states WHERE (student_id, bank_id, model_id) IN (SELECT student_id, bank_id, model_id FROM knowledge_states
			WHERE bank_id = @bank AND model_id <= @last AND model_id <> ` + inUse + " LIMIT 100)",
	} {
		for changed := int64(1); changed > 0; {
			err := s.db.Write(ctx, func(tx *gorm.DB) error {
				result := tx.Exec(statement, ids)
				changed = result.RowsAffected
				return result.Error
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
