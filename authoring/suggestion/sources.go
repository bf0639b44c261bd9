package suggestion

import (
	"slices"
	"strings"
	"unicode"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
)

// The newest items and sentences are learnt from, up to these many.
const mostItems, mostSentences = 100_000, 200_000

// WrongAnswer is an answer without full credit, and how many students gave it.
type WrongAnswer struct {
	ItemID      int64
	ItemVersion int
	Answer      item.Answer `gorm:"serializer:json"`
	Students    int
}

// Sources are what other features know.
type Sources struct {
	WrongAnswers func(read *gorm.DB, itemIDs []int64) ([]WrongAnswer, error)
	// Reviews are what teachers said of suggestions.
	Reviews func(read *gorm.DB) ([]distractor.Example, error)
}

func (s Sources) gather(read *gorm.DB) (m distractor.Material, err error) {
	if m.Examples, err = s.Reviews(read); err != nil {
		return m, err
	}
	if err := corpus.Each(read, func(sentence corpusfile.Sentence) bool {
		m.AddSentence(sentence)
		return len(m.Sentences) < mostSentences
	}); err != nil {
		return m, err
	}
	ids, err := db.All[int64](read.Table("items").Select("id").Order("id DESC").Limit(mostItems).
		Where("status = 'approved' AND type IN ? AND bank_id IN (SELECT id FROM banks WHERE NOT archived)", []item.Type{item.Choice, item.GapFill, item.ShortText}))
	for some := range slices.Chunk(ids, 1000) {
		if err := s.addItems(read, some, &m); err != nil {
			return m, err
		}
	}
	return m, err
}

func (s Sources) addItems(read *gorm.DB, ids []int64, m *distractor.Material) error {
	loaded, err := items.Load(read, ids)
	if err != nil {
		return err
	}
	type asked struct {
		item.Body
		places []distractor.Place
	}
	questions, wordy := map[items.Ref]asked{}, []int64{}
	for _, it := range loaded {
		question, err := it.Content.Decode()
		if err != nil {
			return err
		}
		// Sums and formulas teach nothing about words.
		if places := distractor.Places(question); slices.ContainsFunc(places, func(p distractor.Place) bool { return isWordy(p.Key) }) {
			m.AddPlaces(places)
			questions[items.Ref{ItemID: it.ID, Version: it.Version}], wordy = asked{question.Body, places}, append(wordy, it.ID)
		}
	}
	answers, err := s.WrongAnswers(read, wordy)
	type sighting struct {
		items.Ref
		place int
		word  string
	}
	seen := map[sighting]int{}
	for _, wrong := range answers {
		ref := items.Ref{ItemID: wrong.ItemID, Version: wrong.ItemVersion}
		q, current := questions[ref]
		if !current {
			continue
		}
		for i, word := range given(q.Body, wrong.Answer) {
			if i >= len(q.places) || word == "" || slices.ContainsFunc(q.places[i].Right, func(right string) bool { return item.Matching{}.Accepts(right, word) }) {
				continue
			}
			at, ok := seen[sighting{ref, i, word}]
			if !ok {
				at = len(m.Examples)
				seen[sighting{ref, i, word}] = at
				m.Examples = append(m.Examples, distractor.Example{Gap: q.places[i].Gap, Source: distractor.Answer, Words: []string{word}})
			}
			m.Examples[at].Times += wrong.Students
		}
	}
	return err
}

func isWordy(key string) bool {
	return strings.ContainsFunc(key, unicode.IsLetter) && !strings.ContainsAny(key, `0123456789\=`)
}

// given returns what an answer put in each gap.
func given(body item.Body, answer item.Answer) []string {
	if options, _ := body.Options(); len(answer.Choices) == 1 && answer.Choices[0] >= 0 && answer.Choices[0] < len(options) {
		return []string{markup.Plain(options[answer.Choices[0]])}
	}
	return append(answer.Texts, answer.Text)
}
