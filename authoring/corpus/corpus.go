// Package corpus stores texts and corpora of learners' errors, for teachers to
// browse and to make items from. The package corpusfile reads their files.
package corpus

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct {
	db      *db.DB
	changed func(tx *gorm.DB, actor access.Actor) error
}

// New returns the service. changed is called in each write that adds a corpus or takes one away.
func New(database *db.DB, changed func(tx *gorm.DB, actor access.Actor) error) *Service {
	return &Service{database, changed}
}

// ErrorType is a kind of error, as the corpus names it.
type ErrorType struct {
	Name   string `json:"name" doc:"Empty for errors without a type."`
	Errors int    `json:"errors"`
}

// Contents says what a corpus holds.
type Contents struct {
	Format    string            `json:"format" enum:"text,brat,m2,sheet"`
	English   bool              `json:"english"`
	Documents int               `json:"documents"`
	Sentences int               `json:"sentences"`
	Errors    int               `json:"errors"`
	LeftOut   int               `json:"left_out"`
	Types     []ErrorType       `json:"types" gorm:"serializer:json" doc:"The most frequent first. Empty in lists."`
	Skipped   []corpusfile.Skip `json:"skipped" gorm:"serializer:json" doc:"The first 1,000 of those left out. Empty in lists."`
}

// Settings are what the owner of a corpus can change.
type Settings struct {
	Name     string `json:"name"`
	Shared   bool   `json:"shared" doc:"Every colleague who writes items can read it."`
	Archived bool   `json:"archived"`
}

// Corpus is one upload.
type Corpus struct {
	ID int64 `json:"id"`
	Settings
	Contents
	NameKey   string    `json:"-"`
	OwnerID   int64     `json:"-"`
	OwnerName string    `json:"owner_name" gorm:"->"`
	Own       bool      `json:"own" gorm:"-"`
	Ready     bool      `json:"-"`
	CreatedAt time.Time `json:"created_at"`
}

// TableName is for GORM.
func (Corpus) TableName() string { return "corpora" }

func (c *Corpus) ownedBy(actor access.Actor) bool {
	return c.OwnerID == actor.ID || actor.Can(access.AllBanks)
}

func visible(read *gorm.DB, actor access.Actor) *gorm.DB {
	query := read.Model(&Corpus{}).Joins("JOIN users owner ON owner.id = owner_id").Where("ready")
	if actor.Can(access.AllBanks) {
		return query
	}
	return query.Where("owner_id = ? OR shared AND NOT corpora.archived", actor.ID)
}

// List returns the corpora that the actor may read, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, archived bool, listing db.Listing) (db.Page[Corpus], error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return db.Page[Corpus]{}, err
	}
	query := visible(s.db.Read(ctx), actor).Where("corpora.archived = ?", archived).Order("corpora.id DESC").
		Select("corpora.id, corpora.name, owner_id, owner.name AS owner_name, shared, corpora.archived, format, english, documents, sentences, errors, left_out, corpora.created_at")
	page, err := db.Paginate[Corpus](query, "corpora.name_key", listing)
	for i := range page.Rows {
		page.Rows[i].Own = page.Rows[i].ownedBy(actor)
	}
	return page, err
}

// Readable returns a corpus that the actor may read.
func Readable(read *gorm.DB, actor access.Actor, id int64) (Corpus, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return Corpus{}, err
	}
	c, err := db.One[Corpus](visible(read, actor).Select("corpora.*, owner.name AS owner_name").Where("corpora.id = ?", id))
	c.Own = c.ownedBy(actor)
	return c, err
}

// Get returns one corpus.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Corpus, error) {
	return Readable(s.db.Read(ctx), actor, id)
}

func owned(tx *gorm.DB, actor access.Actor, id int64) (Corpus, error) {
	c, err := Readable(tx, actor, id)
	if err == nil && !c.Own {
		err = fault.Forbidden()
	}
	return c, err
}

// Update renames, shares, archives or restores a corpus. The suggester forgets an archived one.
func (s *Service) Update(ctx context.Context, actor access.Actor, id int64, settings Settings) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		stored, err := owned(tx, actor, id)
		if err != nil {
			return err
		}
		if settings.Name, err = fault.Name("name", settings.Name); err != nil {
			return err
		}
		err = tx.Select("name", "name_key", "shared", "archived").Updates(&Corpus{ID: id, Settings: settings, NameKey: text.Key(settings.Name)}).Error
		if err == nil && settings.Shared && !stored.Shared {
			err = audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "corpus.shared", Message: text.Say("Shared the corpus {{name}}.", "name", settings.Name)})
		}
		if err != nil || stored.Archived == settings.Archived {
			return err
		}
		return s.changed(tx, actor)
	})
}

// Delete removes an archived corpus for good, since it may hold children's writing. Items made from it stay.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id int64) error {
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		stored, err := owned(tx, actor, id)
		if err != nil {
			return err
		}
		if !stored.Archived {
			return fault.Conflict("Archive the corpus first.")
		}
		if err := tx.Model(&Corpus{ID: id}).Update("ready", false).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "corpus.deleted", Message: text.Say("Deleted the corpus {{name}}.", "name", stored.Name)})
	})
	if err != nil {
		return err
	}
	return s.purge(context.WithoutCancel(ctx), id)
}

// purge removes a corpus that is not ready, in short writes.
func (s *Service) purge(ctx context.Context, id int64) error {
	for _, table := range []string{"corpus_errors", "corpus_sentences"} {
		for removed := int64(1); removed > 0; {
			if err := s.db.Write(ctx, func(tx *gorm.DB) error {
				result := tx.Exec("DELETE FROM "+table+" WHERE corpus_id = ? AND position < ? + (SELECT MIN(position) FROM "+table+" WHERE corpus_id = ?)", id, 5*batchSize, id)
				removed = result.RowsAffected
				return result.Error
			}); err != nil {
				return err
			}
		}
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Delete(&Corpus{ID: id}).Error })
}
