package distractor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

// AddSentence adds a corpus's sentence and its errors.
func (m *Material) AddSentence(s corpusfile.Sentence) {
	corrected, _ := s.Corrected()
	m.Sentences = append(m.Sentences, corrected)
	group := s.Document
	if strings.Contains(group, ".") {
		group = "" // A whole file is no unit to hold out.
	}
	for i := range s.Edits {
		// Misspellings are never offered, and would crowd out the confusions.
		if slip, ok := s.Slip(i); ok && slip.Right != "" && !strings.Contains(strings.ToLower(slip.Type), "spell") {
			m.Examples = append(m.Examples, Example{Gap: Gap{slip.Before, slip.Right, slip.After}, Source: Error, Words: []string{slip.Wrong}, Group: group})
		}
	}
}

// AddPlaces adds the wrong options of an item.
func (m *Material) AddPlaces(places []Place) {
	for _, place := range places {
		if len(place.Wrong) > 0 {
			m.Examples = append(m.Examples, Example{Gap: place.Gap, Source: Option, Words: place.Wrong})
		}
	}
}

// Place is a gap of an item, with its other options.
type Place struct {
	Gap
	Wrong, Right []string
}

// Places returns the gaps of an item, in order. A choice or a short answer has one.
func Places(q item.Question) []Place {
	ofStem := func(right, wrong []string) []Place {
		if len(right) == 0 {
			return nil
		}
		gap, _ := Cut(markup.Plain(q.Stem), right[0])
		return []Place{{gap.near(), wrong, right}}
	}
	switch body := q.Body.(type) {
	case *item.ShortTextBody:
		return ofStem(body.Accepted, nil)
	case *item.GapFillBody:
		return gapPlaces(body)
	case *item.ChoiceBody:
		var right, wrong []string
		for _, option := range body.List {
			if option.Correct {
				right = append(right, markup.Plain(option.Text))
			} else {
				wrong = append(wrong, markup.Plain(option.Text))
			}
		}
		return ofStem(right, wrong)
	}
	return nil
}

func gapPlaces(body *item.GapFillBody) []Place {
	around, keys := item.GapMarker.Split(markup.Plain(body.Text), -1), body.Key().Texts
	if len(around) != len(keys)+1 {
		return nil
	}
	var whole strings.Builder
	starts := make([]int, len(keys))
	for i, key := range keys {
		whole.WriteString(around[i])
		starts[i] = whole.Len()
		whole.WriteString(key)
	}
	filled, places := whole.String()+around[len(keys)], make([]Place, len(keys))
	for i, gap := range body.Gaps {
		places[i].Gap = Gap{filled[:starts[i]], keys[i], filled[starts[i]+len(keys[i]):]}.near()
		for _, answer := range gap.Answers {
			if answer.Credit == 0 {
				places[i].Wrong = append(places[i].Wrong, answer.Text)
			} else {
				places[i].Right = append(places[i].Right, answer.Text)
			}
		}
		if gap.Kind == item.BankGap && len(keys) == 1 {
			places[i].Wrong = slices.Concat(places[i].Wrong, body.Extras)
		}
	}
	return places
}

// near keeps the context that matters, cut at spaces.
func (g Gap) near() Gap {
	const reach = 160
	if from := len(g.Before) - reach; from > 0 {
		_, rest, _ := strings.Cut(g.Before[from:], " ")
		g.Before = cmp.Or(rest, strings.ToValidUTF8(g.Before[from:], ""))
	}
	if len(g.After) > reach {
		g.After = g.After[:max(strings.LastIndexByte(g.After[:reach], ' '), 0)]
	}
	return g
}
