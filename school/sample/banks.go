package sample

import (
	"context"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
)

// syllabus is a bank as it is written in this package.
type syllabus struct {
	name, outline string
	// items are listed under the concepts that they test, joined by " + ".
	items []group
}

type group struct {
	concepts string
	items    []written
}

type written struct {
	difficulty float64
	question   item.Question
}

// Difficulties, as the editor's presets set them.
const (
	easy   = -1.0
	medium = 0.0
	hard   = 1.0
)

var (
	fraction = regexp.MustCompile(`(\d+|\?)/(\d+|\?)`)
	emphasis = regexp.MustCompile(`\*([^*]+)\*`)
)

// rich sets 3/4 as a fraction and *word* in bold.
func rich(plain string) string {
	marked := fraction.ReplaceAllString(html.EscapeString(plain), `\(\dfrac{$1}{$2}\)`)
	return "<p>" + emphasis.ReplaceAllString(marked, "<strong>$1</strong>") + "</p>"
}

func write(difficulty float64, t item.Type, stem, feedback string, body item.Body) written {
	return written{difficulty, item.Question{Type: t, Stem: rich(stem), Feedback: rich(feedback), Body: body}}
}

// optionList reads options divided by "|". Those after a "+" are correct.
func optionList(options string) (list item.OptionList) {
	for option := range strings.SplitSeq(options, "|") {
		shown, correct := strings.CutPrefix(option, "+")
		list.List = append(list.List, item.Option{Text: rich(shown), Correct: correct})
	}
	return list
}

func pick(difficulty float64, stem, options, feedback string) written {
	return write(difficulty, item.Choice, stem, feedback, &item.ChoiceBody{OptionList: optionList(options)})
}

func pickAll(difficulty float64, stem, options, feedback string) written {
	return write(difficulty, item.MultiChoice, stem, feedback, &item.MultiChoiceBody{OptionList: optionList(options)})
}

func typed(difficulty float64, stem, accepted, feedback string) written {
	return write(difficulty, item.ShortText, stem, feedback, &item.ShortTextBody{Accepted: strings.Split(accepted, "|")})
}

func judge(difficulty float64, stem string, isTrue bool, feedback string) written {
	return write(difficulty, item.TrueFalse, stem, feedback, &item.TrueFalseBody{IsTrue: &isTrue})
}

// subject is a stored bank.
type subject struct {
	bank bank.Bank
	tree tree.Tree
	// knows says which concepts each simulated student knows, by student and concept.
	knows map[[2]int64]bool
}

func (b *builder) addBanks(ctx context.Context) error {
	for _, content := range []syllabus{english, fractions} {
		s, err := b.addBank(ctx, content)
		if err != nil {
			return fmt.Errorf("%s: %w", content.name, err)
		}
		b.subjects = append(b.subjects, s)
		if err := b.share(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) share(ctx context.Context, s *subject) error {
	for _, viewer := range []access.Actor{b.reviewer, b.head} {
		if err := b.Banks.Share(ctx, b.teacher, s.bank.ID, viewer.ID, bank.View); err != nil {
			return err
		}
	}
	return b.Banks.Share(ctx, b.teacher, s.bank.ID, b.colleague.ID, bank.Edit)
}

func (b *builder) addBank(ctx context.Context, content syllabus) (*subject, error) {
	created, err := b.Banks.Create(ctx, b.teacher, bank.Draft{Name: content.name})
	if err != nil {
		return nil, err
	}
	nodes, err := b.Curriculum.AddOutline(ctx, b.teacher, created.ID, 0, content.outline)
	if err != nil {
		return nil, err
	}
	s := &subject{bank: created, tree: tree.Arrange(nodes)}
	ids := map[string]int64{}
	for _, concept := range s.tree.Concepts() {
		ids[concept.Name] = concept.ID
	}
	for _, g := range content.items {
		var links []item.Link
		for name := range strings.SplitSeq(g.concepts, " + ") {
			links = append(links, item.Link{ConceptID: ids[name], Importance: 2})
		}
		for _, w := range g.items {
			draft := items.Draft{Content: w.question.Encode(), Parameters: item.Parameters{B: &w.difficulty}, Links: links, AllNeeded: true}
			if _, err := b.Items.Create(ctx, b.teacher, created.ID, draft); err != nil {
				return nil, fmt.Errorf("%s: %w", w.question.Stem, err)
			}
		}
	}
	return s, nil
}
