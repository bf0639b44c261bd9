package distractor

import (
	"context"
	"hash/fnv"
	"runtime"
	"slices"

	"github.com/ogive/ogive/domain/text"
)

const (
	folds = 8
	// The ranker is fitted on about this many gaps, and only if there are the fewest.
	mostGaps, fewestGaps = 38_000, 200
	mostGapsForTrees     = 22_000
	mostTrees            = 240
	// Of a gap's wrong candidates, the ranker sees the best by the prior, and one in so many of the rest.
	hardest, oneIn = 16, 8
)

// Material is what there is to learn from.
type Material struct {
	Examples []Example
	// Sentences are correct text.
	Sentences []string
}

// Settings steer learning.
type Settings struct {
	Seed uint64
	// Workers is how many cores to use, or 0 for all.
	Workers int
	// Recurrent trains the recurrent model however few the errors, to rank by it alone.
	Recurrent bool
	Progress  func(done float64, stage text.Message)
}

// Report says what was learnt, and how well it does on held-out gaps.
type Report struct {
	Options   int `json:"options" doc:"Gaps of items, with their wrong options."`
	Errors    int `json:"errors"`
	Answers   int `json:"answers"`
	Reviews   int `json:"reviews"`
	Sentences int `json:"sentences"`
	HeldOut   int `json:"held_out" doc:"Gaps on which the shares were measured. 0 means too few for a ranker."`
	// Each share is of gaps whose top three hold a known distractor or error.
	Fresh         float64  `json:"fresh" doc:"The share of held-out gaps with a known distractor in the top three, on a fresh install."`
	Learnt        float64  `json:"learnt" doc:"The same after learning, without the recurrent model."`
	WithRecurrent *float64 `json:"with_recurrent,omitempty" doc:"The same with it. It is used only if this is higher."`
}

func (r *Report) count(l lesson) {
	switch l.Source {
	case Option:
		r.Options++
	case Error:
		r.Errors++
	case Answer:
		r.Answers += max(l.Times, 1)
	default:
		r.Reviews++
	}
}

func lessonsOf(examples []Example) (lessons []lesson) {
	for i := range examples {
		l := lesson{Example: &examples[i], key: fold(examples[i].Key)}
		for _, word := range l.Words {
			if word = fold(word); word != "" && word != l.key && !slices.Contains(l.words, word) {
				l.words = append(l.words, word)
			}
		}
		group := fnv.New32a()
		if group.Write([]byte(l.Group)); l.Group == "" {
			group.Write([]byte(l.Sentence()))
		}
		if l.fold = int(group.Sum32() >> 8 % folds); l.key != "" && l.words != nil {
			l.seen = caseOf(l.Gap)
			l.seen.Wrong = l.words
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// Learn builds a model. It fails only if the context ends.
func Learn(ctx context.Context, material Material, settings Settings) (*Model, Report, error) {
	if settings.Workers == 0 {
		settings.Workers = runtime.GOMAXPROCS(0)
	}
	if settings.Progress == nil {
		settings.Progress = func(float64, text.Message) {}
	}
	settings.Progress(0, text.Say("Counting confusions"))
	lessons := lessonsOf(material.Examples)
	m, report := &Model{Memory: remember(lessons, func(lesson) bool { return true })}, Report{Sentences: len(material.Sentences)}
	for _, sentence := range material.Sentences {
		m.Usage.add(sentence, !IsEnglish(sentence))
	}
	for _, l := range lessons {
		report.count(l)
		if sentence := l.Sentence(); l.Source == Option || len(material.Sentences) == 0 {
			m.Usage.add(sentence, !IsEnglish(sentence))
		}
	}
	t := trainer{ctx: ctx, Settings: settings, model: m, lessons: lessons}
	err := t.train(&report)
	return m, report, err
}
