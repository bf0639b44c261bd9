package corpus

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Row is a stored sentence.
type Row struct {
	CorpusID  int64
	Position  int
	SearchKey string
	corpusfile.Sentence
}

// TableName is for GORM.
func (Row) TableName() string { return "corpus_sentences" }

// Filter narrows a corpus to some types of error.
type Filter struct {
	Types []string `query:"type,explode" json:"types,omitempty" maxItems:"500"`
}

// Allows reports whether an error is of a wanted type.
func (f Filter) Allows(errorType string) bool {
	return len(f.Types) == 0 || slices.Contains(f.Types, errorType)
}

// Piece is a run of a sentence.
type Piece struct {
	Text       string  `json:"text"`
	Found      bool    `json:"found,omitzero" doc:"It matches the search."`
	Error      bool    `json:"error,omitzero"`
	Type       string  `json:"type,omitempty"`
	Correction *string `json:"correction,omitzero" doc:"Empty if the text is to go, and absent if the corpus does not say."`
}

// Sentence is a sentence as it is shown.
type Sentence struct {
	Position int     `json:"position"`
	Document string  `json:"document"`
	Pieces   []Piece `json:"pieces"`
}

func searchWords(s string) []string {
	words := prose.Folded(s)
	for i, word := range words {
		if strings.ContainsFunc(word, func(r rune) bool { return r > '~' }) {
			words[i] = strings.Trim(text.Key(word), " ")
		}
	}
	return words
}

// phrase is a search for words in a row. With a final *, the last may go on.
type phrase struct {
	words []string
	open  bool
}

func newPhrase(search string) *phrase {
	if words := searchWords(search); len(words) > 0 {
		return &phrase{words, strings.HasSuffix(strings.TrimSpace(search), "*")}
	}
	return nil
}

// Find returns the places of a search's words in a sentence.
func Find(sentence, search string) []prose.Span { return newPhrase(search).in(sentence) }

func (p *phrase) in(sentence string) (found []prose.Span) {
	if p == nil {
		return nil
	}
	spans, words, last := prose.Words(sentence), searchWords(sentence), len(p.words)-1
	for i := 0; i+last < len(words); i++ {
		if slices.Equal(words[i:i+last], p.words[:last]) && (words[i+last] == p.words[last] || p.open && strings.HasPrefix(words[i+last], p.words[last])) {
			found = append(found, prose.Span{Start: spans[i].Start, End: spans[i+last].End})
			i += last
		}
	}
	return found
}

// Matching starts a query on a corpus's sentences, in order. The caller checks permission.
func Matching(read *gorm.DB, id int64, filter Filter, search string) *gorm.DB {
	query := read.Model(&Row{}).Where("corpus_id = ?", id).Order("position")
	if len(filter.Types) > 0 {
		query = query.Where("position IN (SELECT position FROM corpus_errors WHERE corpus_id = ? AND type IN ?)", id, filter.Types)
	}
	if p := newPhrase(search); p != nil {
		// Words hold neither % nor _.
		pattern := "% " + strings.Join(p.words, " ")
		if !p.open {
			pattern += " "
		}
		query = query.Where("search_key LIKE ?", pattern+"%")
	}
	return query
}

// Browse lists sentences, with their errors of the wanted types and the words searched for.
func (s *Service) Browse(ctx context.Context, actor access.Actor, id int64, filter Filter, listing db.Listing) (page db.Page[Sentence], err error) {
	const countedAhead = 1000
	read := s.db.Read(ctx)
	c, err := Readable(read, actor, id)
	if err != nil {
		return page, err
	}
	offset, size := listing.Window()
	positions, err := db.All[int](Matching(read, id, filter, listing.Search).Select("position").Limit(offset + size + countedAhead))
	if page.Total, page.AtLeast = int64(len(positions)), len(positions) == offset+size+countedAhead; len(filter.Types) == 0 && newPhrase(listing.Search) == nil {
		page.Total, page.AtLeast = int64(c.Sentences), false
	}
	if err != nil || offset >= len(positions) {
		return page, err
	}
	rows, err := db.All[Row](read.Where("corpus_id = ? AND position IN ?", id, positions[offset:min(offset+size, len(positions))]).Order("position"))
	for _, row := range rows {
		page.Rows = append(page.Rows, show(row, filter, Find(row.Text, listing.Search)))
	}
	return page, err
}

// show marks the outer of errors that overlap.
func show(row Row, filter Filter, found []prose.Span) Sentence {
	shown, at := Sentence{Position: row.Position, Document: row.Document}, 0
	plain := func(to int) {
		for _, span := range found {
			if start, end := max(span.Start, at), min(span.End, to); start < end {
				shown.Pieces, at = append(shown.Pieces, Piece{Text: row.Text[at:start]}, Piece{Text: row.Text[start:end], Found: true}), end
			}
		}
		shown.Pieces = append(shown.Pieces, Piece{Text: row.Text[at:to]})
	}
	for _, edit := range row.Edits {
		if edit.Start < at || !filter.Allows(edit.Type) {
			continue
		}
		plain(edit.Start)
		piece := Piece{Text: row.Text[edit.Start:edit.End], Error: true, Type: edit.Type}
		if piece.Found = slices.ContainsFunc(found, func(s prose.Span) bool { return s.Start < edit.End && edit.Start < s.End }); !edit.Open {
			piece.Correction = &edit.Correction
		}
		shown.Pieces, at = append(shown.Pieces, piece), edit.End
	}
	plain(len(row.Text))
	shown.Pieces = slices.DeleteFunc(shown.Pieces, func(p Piece) bool { return p.Text == "" && !p.Error })
	return shown
}

// Each visits the sentences of every corpus in use, those of the newest first, until visit returns false.
func Each(read *gorm.DB, visit func(corpusfile.Sentence) bool) error {
	corpora, err := db.All[Corpus](read.Select("id, sentences").Where("ready AND NOT archived").Order("id DESC"))
	for _, c := range corpora {
		for first := 0; first < c.Sentences; first += batchSize {
			rows, err := db.All[Row](read.Omit("search_key").Where("corpus_id = ? AND position >= ?", c.ID, first).Order("position").Limit(batchSize))
			if err != nil {
				return err
			}
			for _, row := range rows {
				if !visit(row.Sentence) {
					return nil
				}
			}
		}
	}
	return err
}
