package blueprint

import (
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/bayesnet"
)

// ClassPrior is what a diagnosis expects of a student before any answer. Its
// zero value expects nothing.
type ClassPrior struct {
	Weights []float64 `json:"weights,omitempty"`
	// Offsets are by concept.
	Offsets map[int64]float64 `json:"offsets,omitempty"`
}

// Over returns the prior on a list of concepts.
func (c ClassPrior) Over(concepts []tree.Node) bayesnet.Prior {
	if c.Weights == nil {
		return bayesnet.SharedLevel(len(concepts))
	}
	fitted := bayesnet.ClassPrior{Weights: c.Weights}
	for _, concept := range concepts {
		fitted.Offsets = append(fitted.Offsets, c.Offsets[concept.ID])
	}
	return fitted.Prior()
}

type classPriorRow struct {
	BankID int64      `gorm:"primaryKey;autoIncrement:false"`
	Prior  ClassPrior `gorm:"serializer:json"`
}

func (classPriorRow) TableName() string { return "class_priors" }

// LoadClassPrior returns the prior that a bank's diagnoses use. The caller checks permission.
func LoadClassPrior(read *gorm.DB, bankID int64) (ClassPrior, error) {
	var row classPriorRow
	err := read.Where("bank_id = ?", bankID).Limit(1).Find(&row).Error
	return row.Prior, err
}

// SetClassPrior puts a prior in use. The caller has called bank.BeginEdit.
func SetClassPrior(tx *gorm.DB, bankID int64, prior ClassPrior) error {
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&classPriorRow{bankID, prior}).Error
}

// UseCalibrated replaces authored values by those calibrated for the pool's kind of test.
func (p *Pool) UseCalibrated(read *gorm.DB, bankID int64) error {
	ids := make([]int64, len(p.Items))
	for i, it := range p.Items {
		ids[i] = it.ItemID
	}
	calibrated, err := items.LoadCalibrated(read, bankID, ids...)
	for i, it := range p.Items {
		switch c, ok := calibrated[it.ItemID]; {
		case ok && p.Kind == Ability:
			p.Items[i].Curve, p.Items[i].Steps, p.Items[i].Calibrated = c.Ability.Curve, c.Ability.Steps, true
		case c.Diagnosis != nil && p.Kind != Ability:
			p.Items[i].Curve.C, p.Items[i].Curve.S, p.Items[i].Calibrated = c.Diagnosis.C, c.Diagnosis.S, true
		}
	}
	if err == nil && (p.Kind == Diagnostic || p.Kind == Fixed) {
		p.ClassPrior, err = LoadClassPrior(read, bankID)
	}
	return err
}

// WholeBank returns a pool of all that a bank can serve, with authored values.
// If items are named, it has only those. The caller checks permission.
func WholeBank(read *gorm.DB, bankID int64, only ...int64) (Pool, error) {
	whole, err := curriculum.Load(read, bankID)
	if err != nil {
		return Pool{}, err
	}
	pool := Pool{Tree: whole}
	if only == nil {
		_, err = pool.fill(read, bankID, whole)
		return pool, err
	}
	candidates, err := items.ServableAmong(read, bankID, only)
	pool.admit(candidates, whole)
	return pool, err
}

// Templates returns the pool's items as questions whose guess and slip may vary.
func (p Pool) Templates() []bayesnet.Template {
	places := p.conceptPlaces()
	templates := make([]bayesnet.Template, len(p.Items))
	for i, it := range p.Items {
		templates[i] = bayesnet.Template{Authored: bayesnet.Rates{Guess: it.Curve.C, Slip: it.Curve.S}, Build: func(rates bayesnet.Rates) (bayesnet.Question, error) {
			varied := it
			varied.Curve.C, varied.Curve.S = rates.Guess, rates.Slip
			return varied.question(places)
		}}
	}
	return templates
}
