// Package aiken reads the Aiken format: a question, lettered options and an ANSWER line.
package aiken

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/ogive/ogive/authoring/interchange/parcel"
)

var (
	option   = regexp.MustCompile(`^\(?([A-Za-z])[.)]\s*(.*)$`)
	answer   = regexp.MustCompile(`(?i)^(?:correct\s+)?answer\s*[:：]\s*(.*)$`)
	feedback = regexp.MustCompile(`(?i)^(?:feedback|explanation)\s*:\s*(.*)$`)
	letters  = regexp.MustCompile(`^\(?([A-Z](?:\s*[,;]\s*[A-Z])*)(?:[.)].*)?$`)
	signs    = regexp.MustCompile(`(?im)^[ \t]*\(?[a-z][.)].*\n\s*(?:correct\s+)?answer\s*[:：]`)
)

// Evidence counts what looks like Aiken in a text.
func Evidence(source string) int { return len(signs.FindAllStringIndex(source, -1)) }

type question struct {
	line    int
	stem    []string
	options []parcel.Answer
	// stray is the first line whose letter is out of turn.
	stray int
}

type reader struct {
	parcel *parcel.Parcel
	question
	// last is the question that a Feedback line would belong to.
	last *parcel.Entry
}

// Read adds the questions of an Aiken text. Every line ends up in a question or in a refusal.
func Read(p *parcel.Parcel, source string) {
	p.Format = "aiken"
	r := reader{parcel: p}
	afterBlank := false
	for i, line := range strings.Split(source, "\n") {
		if line = strings.TrimSpace(line); line != "" && !p.Full() {
			r.read(i+1, line, afterBlank)
		}
		afterBlank = line == ""
	}
	r.abandon()
}

func (r *reader) read(number int, line string, afterBlank bool) {
	if found := feedback.FindStringSubmatch(line); found != nil && r.line == 0 && r.last != nil {
		r.last.Feedback = parcel.Join(r.last.Feedback, parcel.FromPlain(found[1]))
		return
	}
	key, lettered := answer.FindStringSubmatch(line), option.FindStringSubmatch(line)
	inTurn := lettered != nil && int(unicode.ToUpper(rune(lettered[1][0]))-'A') == len(r.options)
	// A question may itself start like an option, as "E. coli is…" does.
	isOption := lettered != nil && (inTurn && r.stem != nil || r.options != nil && !afterBlank)
	if key == nil && !isOption && (r.options != nil || afterBlank) {
		r.abandon()
	}
	if r.line == 0 {
		r.line = number
	}
	switch {
	case key != nil:
		r.finish(strings.TrimSpace(key[1]))
	case isOption:
		if !inTurn && r.stray == 0 {
			r.stray = number
		}
		r.options = append(r.options, parcel.Answer{Text: parcel.FromPlain(lettered[2])})
	default:
		r.stem = append(r.stem, line)
	}
}

func (r *reader) add() (*parcel.Entry, question) {
	q := r.question
	r.last, r.question = r.parcel.Add(parcel.Line(q.line)), question{}
	r.last.Stem = parcel.FromPlain(strings.Join(q.stem, "\n"))
	return r.last, q
}

func (r *reader) abandon() {
	if r.line == 0 {
		return
	}
	if e, q := r.add(); q.options == nil {
		e.Refuse("This text is not followed by options A, B… and an ANSWER line.")
	} else {
		e.Refuse("It has no ANSWER line after its options.")
	}
}

func (r *reader) finish(key string) {
	e, q := r.add()
	found := letters.FindStringSubmatch(strings.ToUpper(key))
	switch {
	case q.stem == nil:
		e.Refuse("This ANSWER line has no question before it.")
	case len(q.options) < 2:
		e.Refuse("It needs at least two options, lettered A, B and so on.")
	case q.stray != 0:
		e.Refuse("The letter of the option on line {{line}} is out of order.", "line", q.stray)
	case found == nil:
		e.Refuse("The answer “{{answer}}” is not the letter of an option.", "answer", parcel.Excerpt(key))
	}
	if e.Refusal != nil {
		return
	}
	correct := strings.FieldsFunc(found[1], func(r rune) bool { return !unicode.IsLetter(r) })
	for _, letter := range correct {
		if place := int(letter[0] - 'A'); place < len(q.options) {
			q.options[place].Credit = 1 / float64(len(correct))
		} else {
			e.Refuse("The answer “{{answer}}” is not the letter of an option.", "answer", letter)
		}
	}
	if len(correct) == 1 {
		e.Single(q.options, false)
		return
	}
	e.Multiple(q.options, false)
	parcel.ApplyHints(e.Body, []string{parcel.AllOrNothing})
}
