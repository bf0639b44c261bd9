package qti

import (
	"math"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

// response holds the values of each response variable.
type response map[string][]string

// outcome is what an item's rules make of a response. Feedback is HTML.
type outcome struct {
	score    float64
	feedback []string
}

// choice is a value of a response, with how it reads.
type choice struct{ value, text string }

// A probe is an answer, with the credit that the item's own rules give it.
type probe struct {
	answer item.Answer
	credit float64
}

// A prober works out an item from how its rules behave.
type prober struct {
	*parcel.Entry
	rules func(response) outcome
	// allFeedback is everything that the rules could show.
	allFeedback []string
	hints       []string
	keepOrder   bool

	// floor and top are the scores of no answer and of the key.
	floor, top float64
	placed     []string
	// onKey and onNothing are the feedback for the key and for no answer.
	onKey, onNothing []string
}

// nonsense is a typed answer that no item accepts.
const nonsense = "\ue0ff"

// anchor sets the scale, and reports whether the key scores at all.
func (p *prober) anchor(key response) bool {
	best, nothing := p.rules(key), p.rules(response{})
	p.floor, p.top, p.onKey, p.onNothing = nothing.score, best.score, best.feedback, nothing.feedback
	if !(p.top > p.floor) {
		p.Refuse("No answer has full credit.")
	}
	return p.Refusal == nil
}

// gain is a response's share of the full score. It may be negative.
func (p *prober) gain(r response) float64 {
	return math.Round((p.rules(r).score-p.floor)/(p.top-p.floor)*1e9) / 1e9
}

func (p *prober) credit(r response) float64 { return min(max(p.gain(r), 0), 1) }

func without(list []string, others ...[]string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool {
		return slices.ContainsFunc(others, func(other []string) bool { return slices.Contains(other, s) })
	})
}

func shared(list, other []string) []string { return without(list, without(list, other)) }

// place joins feedback, and remembers that it was kept.
func (p *prober) place(feedback []string) string {
	p.placed = append(p.placed, without(feedback, p.placed)...)
	return parcel.Join(feedback...)
}

// finishFeedback keeps what no particular answer took. onWrong is the feedback that all wrong answers get.
func (p *prober) finishFeedback(onWrong []string) {
	p.Feedback = p.place(without(shared(p.onKey, onWrong), p.placed))
	p.Outcomes(p.place(without(p.onKey, p.placed)), p.place(without(onWrong, p.placed)))
	if slices.ContainsFunc(without(p.allFeedback, p.placed), func(s string) bool { return markup.Clean(s) != "" }) {
		p.Note("Some feedback depends on conditions that Ogive does not have, and is left out.")
	}
}

// mostProbes bounds the comparison, since scoring an item with many parts is slow.
const mostProbes = 300

// fit takes the first body that scores every probe as the rules do or, failing
// that, the first that gives full credit to the same ones.
func (p *prober) fit(kind item.Type, probes []probe, bodies ...item.Body) bool {
	var sameKey item.Body
	for _, body := range bodies {
		parcel.ApplyHints(body, p.hints)
		exact, keyed := true, true
		for i := 0; i < len(probes) && keyed; i += len(probes)/mostProbes + 1 {
			if score, err := body.Score(probes[i].answer); err == nil {
				exact = exact && parcel.Near(score, probes[i].credit)
				keyed = parcel.Near(score, 1) == parcel.Near(probes[i].credit, 1)
			}
		}
		if keyed && exact {
			p.Set(kind, body)
			return true
		}
		if keyed && sameKey == nil {
			sameKey = body
		}
	}
	if sameKey != nil {
		p.Note("The key is the same, but partial credit is worked out differently.")
		p.Set(kind, sameKey)
	}
	return sameKey != nil
}

func (p *prober) refuseScoring() { p.Refuse("Ogive cannot reproduce how it is scored.") }

// several reads a choice of any number of options. most is how many may be picked, or 0.
func (p *prober) several(id string, choices []choice, key []string, most int) {
	if len(choices) > item.MaxOptions {
		p.Refuse("Give between 2 and {{limit}} options.", "limit", item.MaxOptions)
		return
	}
	toggled := func(set []string, value string) []string {
		if slices.Contains(set, value) {
			return without(set, []string{value})
		}
		return append(slices.Clone(set), value)
	}
	for _, c := range choices {
		if other := toggled(key, c.value); (most == 0 || len(other) <= most) && p.rules(response{id: other}).score > p.rules(response{id: key}).score {
			key = other
		}
	}
	if !p.anchor(response{id: key}) {
		return
	}
	onWrong := p.rules(response{id: {nonsense}}).feedback
	answers, plain := make([]parcel.Answer, len(choices)), make([]parcel.Answer, len(choices))
	for i, c := range choices {
		alone := response{id: {c.value}}
		a := parcel.Answer{Text: c.text, Credit: parcel.Round(p.gain(response{id: toggled(key, c.value)}) - 1)}
		// A penalty shows only where the score is at neither of its bounds.
		for size := 1; size < len(key) && !slices.Contains(key, c.value); size++ {
			a.Credit = min(a.Credit, p.gain(response{id: toggled(key[:size], c.value)})-p.gain(response{id: key[:size]}))
		}
		own := without(p.rules(alone).feedback, onWrong)
		if len(key) > 1 || !slices.Contains(key, c.value) {
			own = shared(own, p.rules(response{id: append(without(key, alone[id]), c.value)}).feedback)
		}
		a.Feedback = p.place(own)
		if plain[i] = (parcel.Answer{Text: a.Text, Feedback: a.Feedback, Credit: -1 / float64(len(key))}); slices.Contains(key, c.value) {
			a.Credit, plain[i].Credit = max(p.gain(alone), 0), -plain[i].Credit
		}
		answers[i] = a
	}
	var probes []probe
	for _, set := range subsets(len(choices), func(i int) bool { return slices.Contains(key, choices[i].value) }) {
		values := make([]string, len(set))
		for i, option := range set {
			values[i] = choices[option].value
		}
		// What the other system did not let a student pick must not earn full credit here.
		if probes = append(probes, probe{item.Answer{Choices: set}, p.credit(response{id: values})}); most > 0 && len(set) > most {
			probes[len(probes)-1].credit = min(probes[len(probes)-1].credit, 0.5)
		}
	}
	whole, weighted := parcel.Several(plain, p.keepOrder), parcel.Several(answers, p.keepOrder)
	whole.Partial = false
	for i := range weighted.List {
		weighted.List[i].Correct = whole.List[i].Correct
	}
	bodies := []item.Body{whole, weighted, parcel.Several(plain, p.keepOrder)}
	if slices.ContainsFunc(probes, func(pr probe) bool { return pr.credit > 0 && pr.credit < 1 }) {
		bodies = append(bodies[1:], whole)
	}
	if !p.fit(item.MultiChoice, probes, bodies...) {
		p.refuseScoring()
		return
	}
	p.finishFeedback(onWrong)
}

// subsets lists all sets of a few options. Of many, it lists those of one and those near the key.
func subsets(n int, inKey func(int) bool) (sets [][]int) {
	add := func(has func(int) bool) {
		var set []int
		for i := range n {
			if has(i) {
				set = append(set, i)
			}
		}
		sets = append(sets, set)
	}
	if n <= 8 {
		for mask := 1; mask < 1<<n; mask++ {
			add(func(i int) bool { return mask>>i&1 == 1 })
		}
		return sets
	}
	add(inKey)
	for first := range n {
		add(func(i int) bool { return i == first })
		for second := range first + 1 {
			add(func(i int) bool { return inKey(i) != (i == first || i == second) })
		}
	}
	return sets
}

func (p *prober) ordering(id string, choices []choice, key []string) {
	var steps []string
	for _, value := range key {
		if i := slices.IndexFunc(choices, func(c choice) bool { return c.value == value }); i >= 0 {
			steps = append(steps, choices[i].text)
		}
	}
	if !p.anchor(response{id: key}) {
		return
	}
	if len(steps) != len(choices) || len(steps) != len(key) || len(steps) > item.MaxParts {
		p.Refuse("Only some of its steps belong in the order. In Ogive, all of them do.")
		return
	}
	var probes []probe
	for first := range steps {
		for second := first + 1; second < min(first+4, len(steps)); second++ {
			order, values := (&item.OrderingBody{List: steps}).Key().Choices, slices.Clone(key)
			order[first], order[second], values[first], values[second] = second, first, key[second], key[first]
			if steps[first] != steps[second] {
				probes = append(probes, probe{item.Answer{Choices: order}, p.credit(response{id: values})})
			}
		}
	}
	if !p.fit(item.Ordering, probes, &item.OrderingBody{List: steps}, &item.OrderingBody{List: steps, Partial: true}) {
		p.refuseScoring()
		return
	}
	p.finishFeedback(p.rules(response{id: {nonsense}}).feedback)
}

// unmarked reads an item that no rule scores.
func (p *prober) unmarked(kind item.Type, body item.Body) {
	p.Set(kind, body)
	p.Feedback = p.place(p.allFeedback)
}

// single makes a single choice, or a true or false question if those are its options.
func (p *prober) single(answers []parcel.Answer) {
	says := func(word string) int {
		return slices.IndexFunc(answers, func(a parcel.Answer) bool { return strings.EqualFold(markup.Plain(a.Text), word) })
	}
	if len(answers) == 2 && says("true") >= 0 && says("false") >= 0 && min(answers[0].Credit, answers[1].Credit) == 0 {
		yes, no := answers[says("true")], answers[says("false")]
		p.Set(item.TrueFalse, &item.TrueFalseBody{IsTrue: new(yes.Credit > 0), IfTrue: yes.Feedback, IfFalse: no.Feedback})
		return
	}
	p.Single(answers, p.keepOrder)
}
