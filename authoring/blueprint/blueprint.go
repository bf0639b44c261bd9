// Package blueprint defines tests: which part of a bank they draw on, and by
// what rules. Giving them to students is the package delivery.
package blueprint

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/bayesnet"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Kind is what a test is for.
type Kind string

// The kinds of test.
const (
	// Diagnostic finds out which concepts a student knows, and shows no keys.
	Diagnostic Kind = "diagnostic"
	// Practice gives feedback at once, and goes on until mastery.
	Practice Kind = "practice"
	// Ability measures each student on one scale, and shows no keys.
	Ability Kind = "ability"
	// Fixed is a form that students move about in and hand in, for points.
	Fixed Kind = "fixed"
)

// Kinds lists the kinds of test.
var Kinds = []Kind{Diagnostic, Practice, Ability, Fixed}

// Limits of one test.
const (
	MaxLength   = 500
	MaxConcepts = 2000
)

// RecommendedLength is the usual number of questions in recommended practice.
const RecommendedLength = 12

// Settings are a test's rules.
type Settings struct {
	NodeIDs   []int64            `json:"node_ids" maxItems:"20000" required:"false" doc:"The units, topics or concepts to test. For a fixed form they are worked out."`
	MaxLength int                `json:"max_length" required:"false" doc:"The most questions in one attempt. Practice may leave it out."`
	Selection bayesnet.Selection `json:"selection,omitempty" enum:"information,conditional" doc:"By default, information."`
	Policy    tracing.Policy     `json:"policy,omitempty" enum:"expectimax,mixing,blocking" doc:"Makes practice recommended: its items follow all of the student's answers in the bank."`
	Retakes   bool               `json:"retakes" required:"false" doc:"Students may take the test again. Practice always allows it."`
	Essays    int                `json:"essays,omitzero" minimum:"0" maximum:"20" doc:"How many essays to ask at the end, drawn at random."`
	Ability   AbilitySettings    `json:"ability,omitzero" doc:"Only for an ability test."`
	Form      FormSettings       `json:"form,omitzero" doc:"Only for a fixed form."`
	Exam      ExamSettings       `json:"exam,omitzero"`
}

// Draft is a test as it is submitted.
type Draft struct {
	BankID   int64    `json:"bank_id"`
	Name     string   `json:"name"`
	Kind     Kind     `json:"kind"`
	Settings Settings `json:"settings" gorm:"serializer:json"`
}

// Test is a stored test.
type Test struct {
	ID int64 `json:"id"`
	Draft
	OwnerID   int64     `json:"owner_id"`
	NameKey   string    `json:"-"`
	Revision  int64     `json:"-"`
	Archived  bool      `json:"archived"`
	CreatedAt time.Time `json:"created_at"`
	BankName  string    `json:"bank_name" gorm:"->"`
}

func (d Draft) withDefaults() Draft {
	d.Settings.Selection = cmp.Or(d.Settings.Selection, bayesnet.Information)
	if d.Kind != Practice {
		d.Settings.Policy = ""
	} else if d.Settings.Policy != "" {
		d.Settings.MaxLength = cmp.Or(d.Settings.MaxLength, RecommendedLength)
	}
	if d.Kind == Practice {
		d.Settings.MaxLength, d.Settings.Retakes = cmp.Or(d.Settings.MaxLength, MaxLength), true
	}
	if d.Kind == Fixed {
		d.Settings.MaxLength, d.Settings.Essays = MaxLength, 0
	}
	d.Settings.Form, d.Settings.Exam = d.Settings.Form.withDefaults(), d.Settings.Exam.withDefaults(d.Kind)
	if d.Settings.Ability = d.Settings.Ability.withDefaults(d.Settings.MaxLength); d.Kind != Ability {
		d.Settings.Ability = AbilitySettings{}
	}
	return d
}

func owned(read *gorm.DB, actor access.Actor) *gorm.DB {
	query := read.Model(&Test{}).Select("tests.*, banks.name AS bank_name").Joins("JOIN banks ON banks.id = tests.bank_id")
	if actor.Can(access.AllClasses) {
		return query
	}
	return query.Where("tests.owner_id = ?", actor.ID)
}

// List returns the actor's tests, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, archived bool, listing db.Listing) (db.Page[Test], error) {
	if err := actor.Require(access.AssignTests); err != nil {
		return db.Page[Test]{}, err
	}
	return db.Paginate[Test](owned(s.db.Read(ctx), actor).Where("tests.archived = ?", archived).Order("tests.id DESC"), "tests.name_key", listing)
}

// Get returns one of the actor's tests.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Test, error) {
	return Owned(s.db.Read(ctx), actor, id)
}

// Owned returns a test that the actor may change and assign.
func Owned(read *gorm.DB, actor access.Actor, id int64) (Test, error) {
	if err := actor.Require(access.AssignTests); err != nil {
		return Test{}, err
	}
	return db.One[Test](owned(read, actor).Where("tests.id = ?", id))
}

// Load returns any test. The caller checks permission.
func Load(read *gorm.DB, id int64) (Test, error) {
	return db.One[Test](read.Where("id = ?", id))
}

// Check says whether the bank can carry a test, before it is saved.
func (s *Service) Check(ctx context.Context, actor access.Actor, draft Draft) (Readiness, error) {
	_, readiness, err := s.assemble(ctx, actor, draft.withDefaults())
	return readiness, err
}

func (s *Service) assemble(ctx context.Context, actor access.Actor, draft Draft) (Pool, Readiness, error) {
	if err := actor.Require(access.AssignTests); err != nil {
		return Pool{}, Readiness{}, err
	}
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, draft.BankID, bank.View); err != nil {
		return Pool{}, Readiness{}, err
	}
	if draft.Kind != Fixed && len(draft.Settings.Form.Sections) > 0 {
		return Pool{}, Readiness{}, fault.Invalid("settings.form", "Only a fixed form has sections.")
	}
	return assemble(read, draft)
}

// Save changes a test, or creates one if id is 0. It refuses a test that could
// ask nothing. Attempts that have begun keep the rules that they began with.
func (s *Service) Save(ctx context.Context, actor access.Actor, id int64, draft Draft) (Test, error) {
	draft = draft.withDefaults()
	pool, readiness, err := s.assemble(ctx, actor, draft)
	if err != nil {
		return Test{}, err
	}
	if draft.Name, err = fault.Name("name", draft.Name); err != nil {
		return Test{}, err
	}
	if err := readiness.Refusal(); err != nil {
		return Test{}, err
	}
	test := Test{OwnerID: actor.ID}
	draft.Settings = pool.Settings
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if id != 0 {
			if test, err = Owned(db.Locked(tx), actor, id); err != nil {
				return err
			}
			if test.BankID != draft.BankID || test.Kind != draft.Kind {
				return fault.Conflict("A test keeps its bank and its kind. Create another test instead.")
			}
		}
		test.Draft, test.NameKey = draft, text.Key(draft.Name)
		test.Revision++
		if err := tx.Save(&test).Error; err != nil {
			return err
		}
		if err := tx.Where("test_id = ?", test.ID).Delete(&heldItem{}).Error; err != nil {
			return err
		}
		if err := storePool(tx, test, pool); err != nil {
			return err
		}
		return SetHolding(tx, test.ID, true)
	})
	if err != nil {
		return Test{}, err
	}
	return s.Get(ctx, actor, test.ID)
}

// SetArchived withdraws a test from students, or brings it back. Results stay.
func (s *Service) SetArchived(ctx context.Context, actor access.Actor, id int64, archived bool) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if _, err := Owned(tx, actor, id); err != nil {
			return err
		}
		return tx.Model(&Test{ID: id}).Update("archived", archived).Error
	})
}
