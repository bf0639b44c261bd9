package corpus

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

const (
	// batchSize keeps each write short, so that an import never holds up an exam.
	batchSize   = 2000
	mostSkipped = 1000
	mostTypes   = 500
	shownFirst  = 8
)

// Upload is the files of one corpus.
type Upload struct {
	Name  string            `json:"name,omitempty" doc:"By default, that of the first file."`
	Files []corpusfile.File `json:"files" minItems:"1" maxItems:"10000"`
}

// Preview is what an import would give.
type Preview struct {
	Contents
	First []Sentence `json:"first" doc:"The first sentences, or the first with errors."`
}

func read(actor access.Actor, upload Upload) (*corpusfile.Contents, Contents, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return nil, Contents{}, err
	}
	file, err := corpusfile.Read(upload.Files...)
	if err != nil {
		return nil, Contents{}, err
	}
	c := Contents{Format: file.Format, Documents: file.Documents, Sentences: len(file.Sentences), Errors: file.Errors, LeftOut: len(file.Skipped),
		Types: []ErrorType{}, Skipped: append([]corpusfile.Skip{}, file.Skipped[:min(len(file.Skipped), mostSkipped)]...)}
	counts := map[string]int{}
	var sample strings.Builder
	for i, sentence := range file.Sentences {
		for e := range sentence.Edits {
			sentence.Edits[e].Type = text.Shorten(sentence.Edits[e].Type, fault.MaxName)
			counts[sentence.Edits[e].Type]++
		}
		if i%(1+len(file.Sentences)/200) == 0 {
			sample.WriteString(sentence.Text + " ")
		}
	}
	if len(counts) > mostTypes {
		return nil, Contents{}, fault.Invalid("file", "A corpus has at most {{limit}} types of error.", "limit", mostTypes)
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		c.Types = append(c.Types, ErrorType{name, counts[name]})
	}
	slices.SortStableFunc(c.Types, func(a, b ErrorType) int { return b.Errors - a.Errors })
	c.English = english.Load().Recognises(sample.String())
	return file, c, nil
}

// Preview reads an upload and stores nothing.
func (*Service) Preview(actor access.Actor, upload Upload) (Preview, error) {
	file, contents, err := read(actor, upload)
	if err != nil {
		return Preview{}, err
	}
	preview := Preview{Contents: contents}
	for i, sentence := range file.Sentences {
		if len(preview.First) < shownFirst && (len(sentence.Edits) > 0 || file.Errors == 0) {
			preview.First = append(preview.First, show(Row{Position: i, Sentence: sentence}, Filter{}, nil))
		}
	}
	return preview, nil
}

type errorRow struct {
	CorpusID int64
	Type     string
	Position int
}

func (errorRow) TableName() string { return "corpus_errors" }

// Import stores an upload. It shows whole or not at all.
func (s *Service) Import(ctx context.Context, actor access.Actor, upload Upload) (Corpus, error) {
	file, contents, err := read(actor, upload)
	if err != nil {
		return Corpus{}, err
	}
	base, _, _ := strings.Cut(path.Base(upload.Files[0].Name), ".")
	name, err := fault.Name("name", cmp.Or(text.Tidy(upload.Name), text.Shorten(base, fault.MaxName)))
	if err != nil {
		return Corpus{}, err
	}
	// An import that a crash cut off is cleared by the next.
	abandoned, err := db.All[int64](s.db.Read(ctx).Table("corpora").Select("id").Where("NOT ready AND created_at < ?", s.db.Now().Add(-time.Hour)))
	for _, id := range abandoned {
		err = cmp.Or(err, s.purge(ctx, id))
	}
	c := Corpus{Settings: Settings{Name: name}, Contents: contents, NameKey: text.Key(name), OwnerID: actor.ID, OwnerName: actor.Name, Own: true}
	if err = cmp.Or(err, s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Create(&c).Error })); err != nil {
		return Corpus{}, err
	}
	for first := 0; first < len(file.Sentences) && err == nil; first += batchSize {
		err = s.store(ctx, c.ID, first, file.Sentences[first:min(first+batchSize, len(file.Sentences))])
	}
	if err == nil {
		err = s.db.Write(ctx, func(tx *gorm.DB) error {
			if err := tx.Model(&c).Update("ready", true).Error; err != nil {
				return err
			}
			return cmp.Or(audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "corpus.imported", Message: text.Say("Imported the corpus {{name}}.", "name", name)}), s.changed(tx, actor))
		})
	}
	if err != nil {
		return Corpus{}, errors.Join(err, s.purge(context.WithoutCancel(ctx), c.ID))
	}
	return c, nil
}

func (s *Service) store(ctx context.Context, id int64, first int, sentences []corpusfile.Sentence) error {
	rows := make([]Row, len(sentences))
	var types []errorRow
	for i, sentence := range sentences {
		searched, own := sentence.Text, len(types)
		for _, edit := range sentence.Edits {
			searched += " " + edit.Correction
			if row := (errorRow{id, edit.Type, first + i}); !slices.Contains(types[own:], row) {
				types = append(types, row)
			}
		}
		if sentence.Edits == nil {
			sentence.Edits = []corpusfile.Edit{}
		}
		rows[i] = Row{id, first + i, " " + strings.Join(searchWords(searched), " ") + " ", sentence}
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := db.Insert(tx, rows); err != nil {
			return err
		}
		return db.Insert(tx, types)
	})
}
