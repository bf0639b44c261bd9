// Package exercise turns a text or a corpus into drafts of gap-fill items,
// keeps a teacher's review of each, and adds those accepted to a bank.
package exercise

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/suggestion"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Limits of one exercise.
const (
	MaxDrafts    = 100
	MaxTextChars = 20_000
)

// Service is the package's entry point.
type Service struct {
	db        *db.DB
	suggester *suggestion.Service
}

// New returns the service.
func New(database *db.DB, suggester *suggestion.Service) *Service {
	return &Service{database, suggester}
}

// Format is how a student fills a gap.
type Format string

// The formats.
const (
	Choice   Format = "choice"
	Typed    Format = "typed"
	WordBank Format = "bank"
	// WordForm is typed, from a word that is shown in brackets.
	WordForm Format = "form"
)

// State is where a draft stands.
type State string

// The states.
const (
	Pending  State = "pending"
	Accepted State = "accepted"
	Rejected State = "rejected"
)

// Mapping says which concept the gaps of one class test.
type Mapping struct {
	Class     string `json:"class"`
	ConceptID int64  `json:"concept_id,omitzero"`
	Name      string `json:"name,omitempty" doc:"Without an id, the concept to find or make. By default, the class."`
}

// Exercise is the drafts that were made in one go.
type Exercise struct {
	ID        int64     `json:"id"`
	OwnerID   int64     `json:"-"`
	CorpusID  *int64    `json:"corpus_id,omitzero"`
	BankID    *int64    `json:"bank_id,omitzero" doc:"Where its items went or, before that, those of the owner's last exercise."`
	Name      string    `json:"name"`
	NameKey   string    `json:"-"`
	Format    Format    `json:"format" enum:"choice,typed,bank,form"`
	Passage   string    `json:"passage,omitempty" doc:"The text, if the gaps make one item. Absent in lists."`
	English   bool      `json:"english"`
	Concepts  []Mapping `json:"concepts" gorm:"serializer:json" doc:"As last used with that bank."`
	Archived  bool      `json:"archived"`
	CreatedAt time.Time `json:"created_at"`

	Gaps    int     `json:"gaps" gorm:"->"`
	Pending int     `json:"pending" gorm:"->"`
	Added   int     `json:"added" gorm:"->" doc:"Gaps that are in a bank."`
	Drafts  []Draft `json:"drafts" gorm:"-" doc:"Empty in lists."`
}

// Source is where a gap came from. Students never see it.
type Source struct {
	Name     string `json:"name"`
	Document string `json:"document,omitempty"`
	Original string `json:"original,omitempty" doc:"The sentence as the learner wrote it."`
}

// Proposal is what Ogive made, and stays as it is.
type Proposal struct {
	Key         string                  `json:"key"`
	Class       string                  `json:"class" doc:"A word class or a type of error."`
	Start       int                     `json:"start" doc:"In a passage, the byte at which the key starts."`
	Source      Source                  `json:"source"`
	Suggestions []distractor.Suggestion `json:"suggestions"`
}

// Review is what a teacher can change.
type Review struct {
	Before      string   `json:"before" maxLength:"5000" doc:"Fixed in a passage, like after."`
	After       string   `json:"after" maxLength:"5000"`
	Hint        string   `json:"hint,omitempty" maxLength:"100" doc:"The word to form the key from."`
	Distractors []string `json:"distractors" maxItems:"8"`
	AlsoCorrect []string `json:"also_correct" maxItems:"30"`
	Dropped     []string `json:"dropped" maxItems:"50" doc:"Suggestions that were swapped away."`
	Difficulty  float64  `json:"difficulty" minimum:"-6" maximum:"6"`
}

// Draft is one gap. It reaches no student until it is accepted and added to a bank.
type Draft struct {
	ExerciseID int64    `json:"-"`
	Position   int      `json:"position"`
	State      State    `json:"state" enum:"pending,accepted,rejected"`
	Review     Review   `json:"review" gorm:"serializer:json"`
	Proposal   Proposal `json:"proposal" gorm:"serializer:json"`
	Sentence   int      `json:"-"`
	ItemID     *int64   `json:"item_id,omitzero"`
	Names      []string `json:"names" gorm:"-" doc:"Words of a learner's sentence that may be personal names."`
}

// TableName is for GORM.
func (Draft) TableName() string { return "exercise_drafts" }

func owned(read *gorm.DB, actor access.Actor) *gorm.DB {
	if actor.Can(access.AllBanks) {
		return read.Model(&Exercise{})
	}
	return read.Model(&Exercise{}).Where("owner_id = ?", actor.ID)
}

const counts = `(SELECT COUNT(*) FROM exercise_drafts WHERE exercise_id = exercises.id) AS gaps,
	(SELECT COUNT(*) FROM exercise_drafts WHERE exercise_id = exercises.id AND state = 'pending') AS pending,
	(SELECT COUNT(item_id) FROM exercise_drafts WHERE exercise_id = exercises.id) AS added`

// List returns the actor's exercises, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, archived bool, listing db.Listing) (db.Page[Exercise], error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return db.Page[Exercise]{}, err
	}
	query := owned(s.db.Read(ctx), actor).Select("id, corpus_id, bank_id, name, format, english, archived, created_at, "+counts).Where("archived = ?", archived).Order("id DESC")
	return db.Paginate[Exercise](query, "name_key", listing)
}

// load returns an exercise with its drafts. query may lock it.
func load(read, query *gorm.DB, actor access.Actor, id int64) (Exercise, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return Exercise{}, err
	}
	e, err := db.One[Exercise](owned(query, actor).Select("exercises.*, "+counts).Where("id = ?", id))
	if err == nil {
		e.Drafts, err = db.All[Draft](read.Where("exercise_id = ?", id).Order("position"))
	}
	return e, err
}

// Get returns an exercise with its drafts.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Exercise, error) {
	read := s.db.Read(ctx)
	e, err := load(read, read, actor, id)
	for i := range e.Drafts {
		e.Drafts[i].findNames()
	}
	return e, err
}

// Change renames, archives or restores an exercise.
type Change struct {
	Name     string `json:"name"`
	Archived bool   `json:"archived"`
}

// Update applies a change. The exercise's items stay in their bank.
func (s *Service) Update(ctx context.Context, actor access.Actor, id int64, change Change) error {
	if err := actor.Require(access.WriteBanks); err != nil {
		return err
	}
	name, err := fault.Name("name", change.Name)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return db.Changed(owned(tx, actor).Where("id = ?", id).Updates(map[string]any{"name": name, "name_key": text.Key(name), "archived": change.Archived}))
	})
}
