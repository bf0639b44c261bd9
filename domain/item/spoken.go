package item

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// The types that use sound.
var (
	// Listening plays a word, and the student picks its picture.
	Listening = register("listening", func() Body { return &ListeningBody{} })
	// Speaking shows a picture, and the student says its word.
	Speaking = register("speaking", func() Body { return &SpeakingBody{} })
)

// MediaPath is where a stored picture or recording is served: this, then its id.
const MediaPath = "/api/v1/media/"

// MediaAddress matches the address of a stored picture or recording, and captures its id.
var MediaAddress = regexp.MustCompile(MediaPath + `([0-9a-f]{64})`)

func checkLanguage(lang string) error {
	if _, err := language.Parse(lang); err != nil {
		return fault.Invalid("content.body", "Choose the language that is spoken.")
	}
	return nil
}

// ListeningBody is a single choice about something heard.
type ListeningBody struct {
	ChoiceBody
	Audio string `json:"audio,omitempty" doc:"The address of the recording."`
	Say   string `json:"say,omitempty" doc:"What a synthetic voice says when there is no recording."`
	Lang  string `json:"lang" doc:"A language tag, such as en-GB."`
}

// Tidy implements Body.
func (b *ListeningBody) Tidy(clean func(string) string) {
	b.ChoiceBody.Tidy(clean)
	b.Audio, b.Say = MediaAddress.FindString(b.Audio), text.Shorten(text.Tidy(b.Say), MaxTypedChars)
}

// Check implements Body.
func (b *ListeningBody) Check() error {
	if b.Audio == "" && b.Say == "" {
		return fault.Invalid("content.body", "Record the word, or type it for the synthetic voice.")
	}
	if err := checkLanguage(b.Lang); err != nil {
		return err
	}
	return b.ChoiceBody.Check()
}

// Score implements Body. A device may have no synthetic voice, but any can play a recording.
func (b *ListeningBody) Score(answer Answer) (float64, error) {
	if answer.Unheard && b.Audio == "" {
		return 0, Unheard
	}
	return b.ChoiceBody.Score(answer)
}

// Lines implements Body.
func (b *ListeningBody) Lines() []string {
	return append([]string{"♪ " + html.EscapeString(b.Say) + `<audio src="` + b.Audio + `"></audio>`}, b.ChoiceBody.Lines()...)
}

func (b *ListeningBody) prompt(p *Prompt, _ Order) {
	if p.Audio, p.Lang = b.Audio, b.Lang; b.Audio == "" {
		p.Say = b.Say
	}
}

// use keeps the synthetic voice out of graded tests, since the browser needs the word as text.
func (b *ListeningBody) use() Use {
	if b.Audio == "" {
		return InPractice
	}
	return Anywhere
}

// SpeakingBody accepts any of several words. An answer is what a recogniser
// heard, or a recording for the teacher, or nothing.
type SpeakingBody struct {
	ByHand
	Accepted []string `json:"accepted"`
	Lang     string   `json:"lang" doc:"A language tag, such as en-GB."`
}

// Tidy implements Body.
func (b *SpeakingBody) Tidy(clean func(string) string) {
	b.Accepted, b.Guidance = tidyTexts(b.Accepted), clean(b.Guidance)
}

func (b *SpeakingBody) variants() []Variant { return (&ShortTextBody{Accepted: b.Accepted}).Variants() }

// Check implements Body.
func (b *SpeakingBody) Check() error {
	if err := checkVariants(b.variants()); err != nil {
		return err
	}
	return checkLanguage(b.Lang)
}

// Options implements Body.
func (b *SpeakingBody) Options() ([]string, bool) { return nil, false }

// spoken drops what cannot be heard: capitals and punctuation.
func spoken(s string) string {
	return text.Tidy(strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) {
			return ' '
		}
		return r
	}, text.FoldCase(s)))
}

// Score implements Body. A recogniser that heard something else may have
// misheard, so with a recording the teacher decides, and without one nobody can.
func (b *SpeakingBody) Score(answer Answer) (float64, error) {
	if err := tooLong(answer.Texts...); err != nil {
		return 0, err
	}
	for _, heard := range answer.Texts {
		if slices.ContainsFunc(b.Accepted, func(word string) bool { return spoken(word) == spoken(heard) }) {
			return 1, nil
		}
	}
	if answer.Recording != "" {
		return 0, Waiting
	}
	return 0, Unheard
}

// Key implements Body.
func (b *SpeakingBody) Key() Answer { return Answer{Texts: b.Accepted[:min(len(b.Accepted), 1)]} }

// Guess implements Body.
func (b *SpeakingBody) Guess() float64 { return typedGuess }

// Lines implements Body.
func (b *SpeakingBody) Lines() []string { return append(variantLines(b.variants()), b.Guidance) }

func (b *SpeakingBody) prompt(p *Prompt, _ Order) { p.Lang = b.Lang }
