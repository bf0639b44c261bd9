package parcel

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
	"github.com/ogive/ogive/platform/media"
)

// Flatten turns what only Ogive has into what other systems have, and reports
// whether the question can be written at all.
func (e *Entry) Flatten() bool {
	switch b := e.Body.(type) {
	case *item.SpeakingBody:
		e.Refuse("This format has no spoken answers.")
	case *item.ListeningBody:
		if b.Audio == "" {
			e.Refuse("This format has no synthetic voice. Record the word first.")
		}
		e.Note("It becomes a single choice with a recording.")
		e.Stem = Join(e.Stem, `<audio src="`+b.Audio+`"></audio>`)
		e.Set(item.Choice, &b.ChoiceBody)
	case *item.EssayBody:
		if b.RubricID != 0 {
			e.Note("Its rubric is left out.")
		}
	}
	if e.Passage != nil {
		e.Note("Its passage is written before the question.")
		e.Stem, e.Passage = Join(e.Passage.Text, e.Stem), nil
	}
	return e.Refusal == nil
}

type setting struct {
	name string
	on   *bool
	// reversed is for a field that says the opposite of the name.
	reversed bool
}

const (
	// HintPrefix starts the name of every hint.
	HintPrefix = "ogive-"
	// AllOrNothing is the hint for an item without partial credit.
	AllOrNothing = HintPrefix + "all-or-nothing"
)

func settingsOf(body item.Body) (settings []setting) {
	matching := func(m *item.Matching, suffix string) {
		settings = append(settings, setting{name: "case-matters" + suffix, on: &m.CaseMatters},
			setting{name: "spacing-matters" + suffix, on: &m.SpacingMatters}, setting{name: "apostrophes-matter" + suffix, on: &m.ApostrophesMatter})
	}
	const whole = "all-or-nothing"
	switch b := body.(type) {
	case *item.MultiChoiceBody:
		settings = append(settings, setting{whole, &b.Partial, true})
	case *item.MatchBody:
		settings = append(settings, setting{name: whole, on: &b.AllOrNothing})
	case *item.ShortTextBody:
		matching(&b.Matching, "")
	case *item.GapFillBody:
		settings = append(settings, setting{name: whole, on: &b.AllOrNothing})
		for i := range b.Gaps {
			matching(&b.Gaps[i].Matching, fmt.Sprint("-", i+1))
		}
	}
	return settings
}

// Hints name the settings of a body that most formats lack. They travel as
// tags, which other systems ignore, so that the item scores the same if it comes back.
func Hints(body item.Body) (hints []string) {
	for _, s := range settingsOf(body) {
		if *s.on != s.reversed {
			hints = append(hints, HintPrefix+s.name)
		}
	}
	return hints
}

// ApplyHints turns on the settings that tags name, and returns the other tags.
func ApplyHints(body item.Body, tags []string) []string {
	if len(tags) == 0 {
		return nil
	}
	tags = slices.Clone(tags)
	for _, s := range settingsOf(body) {
		if i := slices.Index(tags, HintPrefix+s.name); i >= 0 {
			*s.on, tags = !s.reversed, slices.Delete(tags, i, i+1)
		}
	}
	if b, ok := body.(*item.MultiChoiceBody); ok && !b.Partial {
		for i := range b.List {
			b.List[i].Credit = nil
		}
	}
	return tags
}

// MoodleTags returns the question's tags and hints, and says where Moodle will score differently.
func (e *Entry) MoodleTags() []string {
	hints := Hints(e.Body)
	if slices.Contains(hints, AllOrNothing) {
		e.Note("Moodle gives partial credit for it. Here it is all or nothing, and will be again if it is imported back.")
	}
	return append(hints, e.Tags...)
}

// Relink replaces the address of each picture and recording in some HTML.
func (p *Parcel) Relink(content string, address func(media.File) string) string {
	return item.MediaAddress.ReplaceAllStringFunc(content, func(stored string) string {
		if file, ok := p.Media[stored[len(item.MediaPath):]]; ok {
			return address(file)
		}
		return stored
	})
}

// FileName is what a picture or recording is called in an export.
func FileName(file media.File) string { return file.ID + file.Extension }

// Zip packs files, in the order of their names.
func Zip(files map[string][]byte) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// BankAnswers returns a gap of a word bank as a drop-down of all the bank's words.
func (e *Entry) BankAnswers(body *item.GapFillBody, gap item.Gap) []Answer {
	e.Note("Its word bank becomes a drop-down in each gap.")
	answers := slices.Clone(gap.Answers)
	for _, word := range body.Bank() {
		if !slices.ContainsFunc(answers, func(a Answer) bool { return a.Text == word }) {
			answers = append(answers, Answer{Text: word})
		}
	}
	return answers
}

// PlainPairs lists the pairs and then the extra options, for a format whose options are plain text.
func (e *Entry) PlainPairs(body *item.MatchBody) []item.Pair {
	pairs := slices.Clone(body.Pairs)
	for _, extra := range body.Extras {
		pairs = append(pairs, item.Pair{Right: extra})
	}
	options, _ := body.Options()
	seen := map[string]bool{}
	for _, option := range options {
		if plain := markup.Plain(option); seen[plain] || item.MediaAddress.MatchString(option) {
			e.Refuse("In this format, the things to match with are plain text.")
		} else {
			seen[plain] = true
		}
		if !IsPlain(option) {
			e.Note("The things to match with lose their formatting.")
		}
	}
	return pairs
}

// IsPlain reports whether HTML is one paragraph without formatting.
func IsPlain(content string) bool {
	return !strings.Contains(strings.TrimSuffix(strings.TrimPrefix(content, "<p>"), "</p>"), "<")
}
