package rubric

import (
	"fmt"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/fuzzy"
)

// Template is a working rubric to start from. The names in its definition are in the catalogues.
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
	name   text.Template
	weight float64
}

// starter has marks and grades out of 100, in three words.
func starter(criteria ...weighted) Definition {
	d := Definition{Max: 100}
	peaks, starts := []float64{0, 60, 100}, []float64{0, 50, 80}
	words := []Word{plain("poor", "Poor"), plain("average", "Average"), plain("good", "Good")}
	for t, shape := range fuzzy.Partition(0, 100, peaks).Terms {
		words[t].Shape = shape
		d.Levels = append(d.Levels, Level{Word: words[t], From: starts[t], Value: peaks[t]})
	}
	for i, c := range criteria {
		d.Criteria = append(d.Criteria, Criterion{ID: fmt.Sprint("c", i+1), Name: string(c.name), Max: 100, Weight: c.weight, Words: words})
	}
	return d.with(fuzzy.Fair(d.system(), d.weights()))
}

func plain(id string, name text.Template) Word { return Word{ID: id, Name: string(name)} }

// extreme concludes the level that has the word's name.
func extreme(word string, or bool, weight float64, criteria ...string) Rule {
	rule := Rule{Or: or, Then: word, Weight: weight}
	for _, id := range criteria {
		rule.If = append(rule.If, Condition{Criterion: id, Words: map[string]float64{word: 1}})
	}
	return rule
}
