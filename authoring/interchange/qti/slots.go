package qti

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
)

// A slot takes one value: it is a single choice, a gap, or a part to match.
type slot struct {
	id   string
	kind item.GapKind
	// label is the part to match.
	label string
	// choices are the options or, where students type, the answers that the rules mention.
	choices []choice
	// key is the value that earns most. A reader gives the one that the file declares.
	key string
	// numbers are those at which the score may change.
	numbers []float64
	// route is for slots that do not simply add their value to the response id.
	route func(value string) (id, routed string)

	weight   float64
	answers  []parcel.Answer
	matching item.Matching
	// otherwise is what a typed answer gets that the rules do not mention.
	otherwise parcel.Answer
}

func (s *slot) typed() bool { return s.kind == item.TypedGap || s.kind == item.NumberGap }

type slots []*slot

func (list slots) keys() []string {
	keys := make([]string, len(list))
	for i, s := range list {
		keys[i] = s.key
	}
	return keys
}

func (list slots) response(values []string) response {
	r := response{}
	for i, value := range values {
		if id := list[i].id; value != "" {
			if list[i].route != nil {
				id, value = list[i].route(value)
			}
			r[id] = append(r[id], value)
		}
	}
	return r
}

func replaced(values []string, i int, value string) []string {
	values = slices.Clone(values)
	values[i] = value
	return values
}

func (list slots) keyWith(i int, value string) response {
	return list.response(replaced(list.keys(), i, value))
}

// findKey improves on the declared key, one slot at a time.
func (p *prober) findKey(list slots) bool {
	trials := 0
	for _, s := range list {
		if s.kind == item.NumberGap {
			s.choices = samples(s.numbers)
		}
		trials += len(s.choices)
	}
	if len(list) > item.MaxParts || trials > item.MaxParts*item.MaxAccepted {
		p.Refuse("It has more parts or answers than an item can hold.")
		return false
	}
	best := p.rules(list.response(list.keys())).score
	for i, s := range list {
		for _, c := range s.choices {
			if score := p.rules(list.keyWith(i, c.value)).score; score > best+1e-9 {
				s.key, best = c.value, score
			}
		}
	}
	return p.anchor(list.response(list.keys()))
}

// measure finds the weight of each slot, and the credit and feedback of each
// value. It returns the feedback that does not depend on any one slot.
func (p *prober) measure(list slots) (onWrong []string) {
	blank := make([]string, len(list))
	onWrong = p.rules(list.response(slices.Repeat([]string{nonsense}, len(list)))).feedback
	if len(list) == 1 && !list[0].typed() {
		// Every answer is one of the options, so each takes all that they do not share.
		onWrong = p.onKey
		for _, c := range list[0].choices {
			onWrong = shared(onWrong, p.rules(list.keyWith(0, c.value)).feedback)
		}
	}
	for i, s := range list {
		rest := p.credit(list.keyWith(i, ""))
		s.weight = 1 - rest
		creditOf := func(value string) float64 {
			return math.Round(max(p.credit(list.keyWith(i, value))-rest, 0)/max(s.weight, 1e-9)*1e6) / 1e6
		}
		for _, c := range s.choices {
			own := without(p.rules(list.response(replaced(blank, i, c.value))).feedback, onWrong)
			a := parcel.Answer{Text: c.text, Credit: creditOf(c.value), Feedback: parcel.Join(own...)}
			if s.label == "" {
				p.place(own)
			}
			s.answers = append(s.answers, a)
			if other := otherCase(c.value); s.kind == item.TypedGap && other != c.value && creditOf(other) != a.Credit {
				s.matching.CaseMatters = true
			}
		}
		if s.kind == item.TypedGap {
			s.otherwise = parcel.Answer{Text: "*", Credit: creditOf(nonsense)}
		}
	}
	return onWrong
}

func otherCase(s string) string {
	if upper := strings.ToUpper(s); upper != s {
		return upper
	}
	return strings.ToLower(s)
}

// trials lists the values to compare: the key with one slot changed, or two swapped.
func (list slots) trials() (trials [][]string) {
	keys := list.keys()
	trials = append(trials, keys)
	for i, s := range list {
		trials = append(trials, replaced(keys, i, ""))
		for j, c := range s.choices {
			// Ogive knows options by their text, so of twins only the best is tried.
			if !slices.ContainsFunc(s.answers, func(a parcel.Answer) bool { return a.Text == c.text && a.Credit > s.answers[j].Credit }) {
				trials = append(trials, replaced(keys, i, c.value))
			}
			if s.kind == item.TypedGap {
				trials = append(trials, replaced(keys, i, otherCase(c.value)))
			}
		}
		if next := (i + 1) % len(list); s.kind == item.TypedGap && list[next].kind == item.TypedGap {
			trials = append(trials, replaced(replaced(keys, i, keys[next]), next, keys[i]))
		}
	}
	return trials
}

func (s *slot) textOf(value string) string {
	if i := slices.IndexFunc(s.choices, func(c choice) bool { return c.value == value }); i >= 0 {
		return s.choices[i].text
	}
	return value
}

func (p *prober) probes(list slots, answer func(texts []string) item.Answer) (probes []probe) {
	for _, values := range list.trials() {
		texts := make([]string, len(values))
		for i, value := range values {
			texts[i] = list[i].textOf(value)
		}
		probes = append(probes, probe{answer(texts), p.credit(list.response(values))})
	}
	return probes
}

func (s *slot) gap() item.Gap {
	gap := item.Gap{Kind: s.kind, Answers: s.answers, Matching: s.matching}
	switch {
	case s.kind == item.NumberGap:
		gap.Answers, gap.Numbers = nil, s.intervals()
	case s.kind != item.SelectGap:
		gap.Answers = slices.DeleteFunc(slices.Clone(s.answers), func(a parcel.Answer) bool { return a.Credit == s.otherwise.Credit && a.Feedback == "" })
		if s.otherwise.Credit > 0 {
			gap.Answers, gap.Wildcards = append(parcel.Unstarred(gap.Answers, item.Matching{}), s.otherwise), true
		}
	}
	return gap
}

// alone reads an item that is one choice or one box to type in.
func (p *prober) alone(s *slot) {
	list := slots{s}
	if !p.findKey(list) {
		return
	}
	onWrong := p.measure(list)
	if !s.typed() {
		if slices.ContainsFunc(s.choices, func(c choice) bool { return p.gain(list.keyWith(0, c.value)) < 0 }) {
			p.Note("A wrong answer scores 0 here. It took points away.")
		}
		p.single(s.answers)
		p.finishFeedback(onWrong)
		return
	}
	if gap := s.gap(); s.kind == item.NumberGap {
		p.Set(item.Numeric, &item.NumericBody{Answers: gap.Numbers})
	} else {
		p.Typed(gap.Answers, gap.Matching)
	}
	if !p.fit(p.Type, p.probes(list, func(texts []string) item.Answer { return item.Answer{Text: texts[0]} }), p.Body) {
		p.byHand(list)
	}
	p.finishFeedback(onWrong)
}

// byHand keeps a typed question whose rules Ogive cannot follow, and leaves the marking to a teacher.
func (p *prober) byHand(list slots) {
	var lines []string
	for _, s := range list {
		if s.kind != item.TypedGap {
			p.refuseScoring()
		}
		var accepted []string
		for _, c := range s.choices {
			accepted = append(accepted, parcel.FromPlain(c.text))
		}
		lines = append(lines, strings.Join(accepted, " / "))
	}
	p.Note("Ogive cannot reproduce how it is scored, so a teacher marks it. Its answers are in the marker’s guidance.")
	p.Set(item.Essay, &item.EssayBody{ByHand: item.ByHand{Guidance: parcel.Join(lines...)}})
}

// gaps reads a text with a parcel.Gap for each slot.
func (p *prober) gaps(text string, list slots) {
	if !p.findKey(list) {
		return
	}
	onWrong := p.measure(list)
	lightest := slices.MinFunc(list, func(a, b *slot) int { return cmp.Compare(a.weight, b.weight) }).weight
	body := item.GapFillBody{Text: parcel.GapText(text)}
	for _, s := range list {
		gap := s.gap()
		if ratio := math.Round(s.weight/max(lightest, 1e-6)*1000) / 1000; !parcel.Near(ratio, 1) {
			gap.Weight = min(ratio, item.MaxImportance)
		}
		body.Gaps = append(body.Gaps, gap)
	}
	for _, s := range list {
		for _, c := range s.choices {
			if s.kind == item.BankGap && !slices.Contains(body.Bank(), c.text) {
				body.Extras = append(body.Extras, c.text)
			}
		}
	}
	whole := body
	whole.AllOrNothing = true
	if lightest < 1e-6 || !p.fit(item.GapFill, p.probes(list, func(texts []string) item.Answer { return item.Answer{Texts: texts} }), &body, &whole) {
		p.Stem = parcel.Join(p.Stem, item.GapMarker.ReplaceAllString(body.Text, "_____"))
		p.byHand(list)
	}
	p.finishFeedback(onWrong)
}

// matching reads slots that have labels and share their options.
func (p *prober) matching(list slots) {
	if !p.findKey(list) {
		return
	}
	if scored := slices.DeleteFunc(slices.Clone(list), func(s *slot) bool { return s.key == "" }); len(scored) < len(list) {
		p.Note("A part that has no match is left out.")
		list = scored
	}
	onWrong := p.measure(list)
	var body item.MatchBody
	for _, s := range list {
		body.Pairs = append(body.Pairs, item.Pair{Left: s.label, Right: s.textOf(s.key)})
	}
	options, _ := body.Options()
	for _, s := range list {
		for _, c := range s.choices {
			if !slices.Contains(options, c.text) {
				options, body.Extras = append(options, c.text), append(body.Extras, c.text)
			}
		}
	}
	whole := body
	whole.AllOrNothing = true
	probes := p.probes(list, func(texts []string) (answer item.Answer) {
		for _, text := range texts {
			answer.Choices = append(answer.Choices, slices.Index(options, text))
		}
		return answer
	})
	if !p.fit(item.Match, probes, &body, &whole) {
		p.refuseScoring()
		return
	}
	p.finishFeedback(onWrong)
}
