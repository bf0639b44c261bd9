// Package calibration learns a bank's item parameters from its answers, and
// shows what the answers say about each item.
//
// A run only proposes. Its values come into use when a teacher applies them,
// and then only for attempts that begin later.
package calibration

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

// Service is the package's entry point.
type Service struct {
	// CountSimulated lets simulated attempts count, which only the sample school does.
	CountSimulated bool

	db        *db.DB
	calibrate jobs.Kind[int64]
}

// New returns the service.
func New(database *db.DB, queue *jobs.Service) *Service {
	s := &Service{db: database}
	s.calibrate = jobs.Define(queue, "bank.calibrate", func(ctx context.Context, job *jobs.Run, id int64) (int64, error) {
		return id, s.work(ctx, id, job.Progress)
	}).InScopeOf(access.WriteBanks)
	return s
}

// State is where a run stands.
type State string

// The states. A run that has no results yet, or never got any, is pending.
const (
	Pending    State = "pending"
	Proposed   State = "proposed"
	Applied    State = "applied"
	RolledBack State = "rolled_back"
)

// Run is one calibration of a bank.
type Run struct {
	ID                int64     `json:"id"`
	BankID            int64     `json:"bank_id"`
	JobID             int64     `json:"-"`
	Automatic         bool      `json:"automatic" doc:"It began by itself, once enough new answers had come."`
	State             State     `json:"state" enum:"pending,proposed,applied,rolled_back"`
	Summary           Summary   `json:"summary" gorm:"serializer:json"`
	ClassPriorApplied bool      `json:"class_prior_applied"`
	CreatedAt         time.Time `json:"created_at"`

	Fitted             fitted               `json:"-" gorm:"serializer:json"`
	PreviousClassPrior blueprint.ClassPrior `json:"-" gorm:"serializer:json"`

	AppliedItems int  `json:"applied_items" gorm:"->"`
	Superseded   bool `json:"superseded" gorm:"->" doc:"A later run is applied, so this one can be neither applied nor rolled back."`
}

// TableName is for GORM.
func (Run) TableName() string { return "calibrations" }

// Summary is what a run found about the bank as a whole.
type Summary struct {
	Sittings    int     `json:"sittings" doc:"Attempts, and rows of answer sheets."`
	Answers     int     `json:"answers"`
	Items       int     `json:"items"`
	Attention   int     `json:"attention" doc:"Items with something to look at."`
	Anchors     int     `json:"anchors" doc:"Calibrated items that held the scale."`
	Reliability float64 `json:"reliability"`
	Converged   bool    `json:"converged"`
	Simulated   bool    `json:"simulated" doc:"Some answers were drawn by a program."`
	// Newcomers needs anchors.
	Newcomers *Newcomers `json:"newcomers,omitempty" doc:"Those who answered since the last applied run."`
	Known     []Known    `json:"known" doc:"The class prior of diagnostic tests."`
}

// Newcomers describes new students on the scale of scores.
type Newcomers struct {
	Sittings int `json:"sittings"`
	Mean     int `json:"mean"`
	SD       int `json:"sd"`
}

// Known is the chance that a student knows a concept, before any answer.
type Known struct {
	Concept string  `json:"concept"`
	Old     float64 `json:"old"`
	New     float64 `json:"new"`
}

// fitted is what later runs and diagnoses take from a run.
type fitted struct {
	// Cohorts are by cohortKey.
	Cohorts    map[string]irt.Normal `json:"cohorts,omitempty"`
	ClassPrior blueprint.ClassPrior  `json:"class_prior"`
}

func described(read *gorm.DB) *gorm.DB {
	return read.Model(&Run{}).Select(`calibrations.*,
		(SELECT COUNT(*) FROM calibration_items WHERE calibration_id = calibrations.id AND applied) AS applied_items,
		EXISTS (SELECT 1 FROM calibrations later WHERE later.bank_id = calibrations.bank_id AND later.id > calibrations.id AND later.state = ?) AS superseded`, Applied)
}

// Overview is the state of a bank's calibration.
type Overview struct {
	Runs       []Run `json:"runs" doc:"The latest that have results, newest first."`
	Running    bool  `json:"running"`
	JobID      int64 `json:"job_id,omitzero" doc:"The caller's own job, if that is what is running or last failed."`
	NewAnswers int   `json:"new_answers" doc:"From attempts that have finished since the last run."`
	Needed     int   `json:"needed" doc:"The new answers at which a run begins by itself."`
}

// Overview returns the state of a bank's calibration.
func (s *Service) Overview(ctx context.Context, actor access.Actor, bankID int64) (Overview, error) {
	const shown = 30
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return Overview{}, err
	}
	// The job is read first: if it ends meanwhile, its run is in the list.
	job, err := pendingJob(read, bankID)
	if err != nil {
		return Overview{}, err
	}
	count := counter{Needed: fewestNewAnswers}
	if err := read.Where("bank_id = ?", bankID).Limit(1).Find(&count).Error; err != nil {
		return Overview{}, err
	}
	o := Overview{Running: !job.Over(), NewAnswers: count.NewAnswers, Needed: count.Needed}
	if job.OwnerID == actor.ID {
		o.JobID = job.ID
	}
	o.Runs, err = db.All[Run](described(read).Where("bank_id = ? AND state <> ?", bankID, Pending).Order("id DESC").Limit(shown))
	return o, err
}

// pendingJob returns the job of the run that has no results, or else one that is over.
func pendingJob(read *gorm.DB, bankID int64) (jobs.Job, error) {
	ids, err := db.All[int64](read.Model(&Run{}).Select("job_id").Where("bank_id = ? AND state = ? AND job_id <> 0", bankID, Pending))
	if err != nil || len(ids) == 0 {
		return jobs.Job{State: jobs.Done}, err
	}
	return jobs.Load(read, ids[0])
}

// Get returns a run that has results.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Run, error) {
	return loadRun(s.db.Read(ctx), actor, id)
}

func loadRun(read *gorm.DB, actor access.Actor, id int64) (Run, error) {
	if err := actor.Require(access.ReadBanks); err != nil {
		return Run{}, err
	}
	run, err := db.One[Run](described(read).Where("id = ? AND state <> ?", id, Pending))
	if err != nil {
		return Run{}, err
	}
	return run, bank.Require(read, actor, run.BankID, bank.View)
}

// Start begins a run in the background.
func (s *Service) Start(ctx context.Context, actor access.Actor, bankID int64) (job jobs.Job, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.Require(tx, actor, bankID, bank.Edit); err != nil {
			return err
		}
		if _, err := addAnswers(tx, bankID, 0); err != nil {
			return err
		}
		if job, err = s.begin(tx, Run{BankID: bankID}, actor.ID); err == nil && job.ID == 0 {
			return fault.Conflict("This bank is being calibrated already.")
		}
		return err
	})
	return job, err
}

// RunNow calibrates a bank without a job, and returns the run. The caller checks permission.
func (s *Service) RunNow(ctx context.Context, bankID int64) (int64, error) {
	run := Run{BankID: bankID, State: Pending}
	if err := s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Create(&run).Error }); err != nil {
		return 0, err
	}
	return run.ID, s.work(ctx, run.ID, nil)
}

// begin returns no job if one is under way. The caller holds the bank's counter.
func (s *Service) begin(tx *gorm.DB, run Run, ownerID int64) (jobs.Job, error) {
	if earlier, err := pendingJob(tx, run.BankID); err != nil || !earlier.Over() {
		return jobs.Job{}, err
	}
	if err := tx.Where("bank_id = ? AND state = ?", run.BankID, Pending).Delete(&Run{}).Error; err != nil {
		return jobs.Job{}, err
	}
	if err := tx.Model(&counter{}).Where("bank_id = ?", run.BankID).Update("new_answers", 0).Error; err != nil {
		return jobs.Job{}, err
	}
	run.State = Pending
	if err := tx.Create(&run).Error; err != nil {
		return jobs.Job{}, err
	}
	job, err := s.calibrate.Enqueue(tx, ownerID, run.ID)
	if err != nil {
		return job, err
	}
	return job, tx.Model(&run).Update("job_id", job.ID).Error
}
