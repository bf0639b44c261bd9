// Package rubric holds teachers' fuzzy rubrics: what they say, their versions,
// their checks, and learning them from past grades. A rubric belongs to no class;
// classroom/grading applies it to one.
package rubric

import (
	"context"
	"reflect"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Summary is a rubric as it is listed.
type Summary struct {
	ID        int64     `json:"id"`
	Name      string    `json:"name"`
	NameKey   string    `json:"-"`
	OwnerID   int64     `json:"-"`
	Version   int       `json:"version" doc:"The latest, counted from 1."`
	Shared    bool      `json:"shared"`
	Archived  bool      `json:"archived"`
	UpdatedAt time.Time `json:"updated_at"`

	OwnerName string `json:"owner_name" gorm:"->"`
	Own       bool   `json:"own" gorm:"->" doc:"The caller may change it."`
	Blocked   bool   `json:"blocked" gorm:"->" doc:"The latest version needs repair before it can grade."`
}

// TableName is for GORM.
func (Summary) TableName() string { return "rubrics" }

// Rubric is a rubric with its latest definition.
type Rubric struct {
	Summary
	Definition Definition `json:"definition"`
}

// Version is a definition as it was saved. It never changes.
type Version struct {
	RubricID   int64      `json:"rubric_id"`
	Version    int        `json:"version"`
	Definition Definition `json:"definition" gorm:"serializer:json"`
	Blocked    bool       `json:"blocked"`
	CreatedAt  time.Time  `json:"created_at"`
}

// TableName is for GORM.
func (Version) TableName() string { return "rubric_versions" }

// Draft is a rubric as it is submitted.
type Draft struct {
	Name       string     `json:"name"`
	Definition Definition `json:"definition"`
	Shared     bool       `json:"shared" required:"false" doc:"Colleagues may use and copy it."`
	Archived   bool       `json:"archived" required:"false"`
	Version    int        `json:"version,omitempty" doc:"The version that was edited. Saving is refused if there is a later one."`
}

func visible(read *gorm.DB, actor access.Actor) *gorm.DB {
	return read.Model(&Summary{}).Where("rubrics.owner_id = ? OR rubrics.shared", actor.ID).
		Joins("JOIN users owner ON owner.id = rubrics.owner_id").
		Joins("JOIN rubric_versions latest ON latest.rubric_id = rubrics.id AND latest.version = rubrics.version").
		Select("rubrics.*, owner.name AS owner_name, rubrics.owner_id = ? AS own, latest.blocked", actor.ID)
}

// Require returns a rubric that the actor may use: their own, or a shared one.
func Require(read *gorm.DB, actor access.Actor, id int64) (Summary, error) {
	if err := actor.Require(access.WriteRubrics); err != nil {
		return Summary{}, err
	}
	return db.One[Summary](visible(read, actor).Where("rubrics.id = ?", id))
}

// LoadVersion returns one version of a rubric. The caller checks permission.
func LoadVersion(read *gorm.DB, id int64, version int) (Version, error) {
	return db.One[Version](read.Where("rubric_id = ? AND version = ?", id, version))
}

// Grader returns what grades by this version, unless it needs repair.
func (v Version) Grader() (*Grader, error) {
	if v.Blocked {
		return nil, fault.Conflict("In this learned rubric, better work can get a lower grade. Open it and repair it first.")
	}
	return NewGrader(v.Definition)
}

// List returns the actor's rubrics and the shared ones.
func (s *Service) List(ctx context.Context, actor access.Actor, archived bool, listing db.Listing) (db.Page[Summary], error) {
	if err := actor.Require(access.WriteRubrics); err != nil {
		return db.Page[Summary]{}, err
	}
	query := visible(s.db.Read(ctx), actor).Where("rubrics.archived = ?", archived).Order("rubrics.name_key, rubrics.id")
	return db.Paginate[Summary](query, "rubrics.name_key", listing)
}

// Get returns one rubric.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Rubric, error) {
	return load(s.db.Read(ctx), actor, id)
}

func load(read *gorm.DB, actor access.Actor, id int64) (Rubric, error) {
	summary, err := Require(read, actor, id)
	if err != nil {
		return Rubric{}, err
	}
	latest, err := LoadVersion(read, id, summary.Version)
	return Rubric{summary, latest.Definition}, err
}

// Versions returns a rubric's versions, newest first.
func (s *Service) Versions(ctx context.Context, actor access.Actor, id int64, listing db.Listing) (db.Page[Version], error) {
	read := s.db.Read(ctx)
	if _, err := Require(read, actor, id); err != nil {
		return db.Page[Version]{}, err
	}
	return db.Paginate[Version](read.Model(&Version{}).Where("rubric_id = ?", id).Order("version DESC"), "CAST(version AS TEXT)", listing)
}

// Save creates a rubric when id is 0, and otherwise updates one. A changed
// definition becomes a new version, which no class follows until it is accepted there.
func (s *Service) Save(ctx context.Context, actor access.Actor, id int64, draft Draft) (saved Rubric, err error) {
	g, err := s.Open(actor, draft.Definition)
	if err != nil {
		return saved, err
	}
	name, err := fault.Name("name", draft.Name)
	if err != nil {
		return saved, err
	}
	next := Version{Definition: g.Definition, Blocked: g.Check().Blocked}
	err = s.db.Write(ctx, func(tx *gorm.DB) (err error) {
		current := Rubric{Summary: Summary{OwnerID: actor.ID}}
		if id != 0 {
			if current, err = beginEdit(tx, actor, id, draft.Version); err != nil {
				return err
			}
		}
		row, changed := current.Summary, id == 0 || !current.Definition.same(next.Definition)
		row.Name, row.NameKey, row.Shared, row.Archived = name, text.Key(name), draft.Shared, draft.Archived
		if changed {
			row.Version++
		}
		if err := tx.Save(&row).Error; err != nil {
			return err
		}
		if next.RubricID, next.Version = row.ID, row.Version; changed {
			if err := tx.Create(&next).Error; err != nil {
				return err
			}
		}
		saved, err = load(tx, actor, row.ID)
		return err
	})
	return saved, err
}

// same compares what two definitions say, whether their empty lists are nil or not.
func (d Definition) same(other Definition) bool {
	names := func(d Definition) (all []any) {
		for _, level := range d.Levels {
			all = append(all, level.Word)
		}
		return append(all, d.Criteria, d.Learned)
	}
	return reflect.DeepEqual(d.system(), other.system()) && reflect.DeepEqual(names(d), names(other))
}

func beginEdit(tx *gorm.DB, actor access.Actor, id int64, edited int) (Rubric, error) {
	if _, err := db.One[Summary](db.Locked(tx).Where("id = ?", id)); err != nil {
		return Rubric{}, err
	}
	switch current, err := load(tx, actor, id); {
	case err != nil:
		return current, err
	case !current.Own:
		return current, fault.Forbidden()
	case edited != 0 && edited != current.Version:
		return current, fault.Conflict("This rubric was saved elsewhere while you were editing it. Save yours as a copy, or reload the page.")
	default:
		return current, nil
	}
}

// Open returns a grader for a definition that may be unsaved, to check or repair it.
func (s *Service) Open(actor access.Actor, d Definition) (*Grader, error) {
	if err := actor.Require(access.WriteRubrics); err != nil {
		return nil, err
	}
	return NewGrader(d)
}

// Templates returns the rubrics to start from.
func (s *Service) Templates(actor access.Actor) ([]Template, error) {
	return Templates(), actor.Require(access.WriteRubrics)
}
