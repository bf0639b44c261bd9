package rubric

import (
	"fmt"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/fuzzy"
)

// Template is a working rubric to start from.
type Template struct {
	Key        string       `json:"key"`
	Name       text.Message `json:"name"`
	About      text.Message `json:"about"`
	Definition Definition   `json:"definition"`
}

// Templates returns the rubrics to start from. Beside fair rules, each has only
// rules that pull towards the bottom as work gets worse, or towards the top as it
// gets better, and so no better mark can lower its grade.
func Templates() []Template {
	essay := starter(weighted{"Content", 4}, weighted{"Structure", 3}, weighted{"Language", 3})
	essay.Rules = append(essay.Rules, extreme("poor", false, 1, "c1", "c2"), extreme("good", false, 0.5, "c1", "c2", "c3"))

	talk := starter(weighted{"Content", 4}, weighted{"Delivery", 3}, weighted{"Visual aids", 1}, weighted{"Answering questions", 2})
	talk.Rules = append(talk.Rules, extreme("good", false, 1, "c1", "c4"))

	term := starter(weighted{"Homework", 2}, weighted{"Tests", 3}, weighted{"Final exam", 5})
	term.Rules = append(term.Rules, extreme("poor", true, 0.5, "c2", "c3"), extreme("good", false, 1, "c2", "c3"))

	return []Template{
		{"essay", text.Say("Essay"), text.Say("Content counts most, and fine language does not rescue an essay that has neither content nor structure."), essay},
		{"presentation", text.Say("Presentation"), text.Say("A student who knows the subject and can answer for it loses less by plain slides."), talk},
		{"term", text.Say("Term grade"), text.Say("Strong tests with a strong exam lift the grade, and failing either of them pulls it down."), term},
		{"blank", text.Say("Blank rubric"), text.Say("Two criteria that count alike, for you to rename and add to."), starter(weighted{"First criterion", 1}, weighted{"Second criterion", 1})},
	}
}

type weighted struct {
	name   string
	weight float64
}

// starter has marks and grades out of 100, in three terms.
func starter(criteria ...weighted) Definition {
	d := Definition{Max: 100}
	peaks, starts := []float64{0, 60, 100}, []float64{0, 50, 80}
	terms := []Term{{ID: "poor", Name: "Poor"}, {ID: "average", Name: "Average"}, {ID: "good", Name: "Good"}}
	for t, shape := range fuzzy.Partition(0, 100, peaks).Terms {
		terms[t].Shape = shape
		d.Levels = append(d.Levels, Level{Term: terms[t], From: starts[t], Value: peaks[t]})
	}
	for i, c := range criteria {
		d.Criteria = append(d.Criteria, Criterion{ID: fmt.Sprint("c", i+1), Name: c.name, Max: 100, Weight: c.weight, Terms: terms})
	}
	return d.with(fuzzy.Fair(d.system(), d.weights()))
}

// extreme concludes the level that has the term's name.
func extreme(term string, or bool, weight float64, criteria ...string) Rule {
	rule := Rule{Or: or, Then: term, Weight: weight}
	for _, id := range criteria {
		rule.If = append(rule.If, Condition{Criterion: id, Terms: map[string]float64{term: 1}})
	}
	return rule
}
