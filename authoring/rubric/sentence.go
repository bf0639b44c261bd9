package rubric

import (
	"fmt"
	"strings"
)

// Sentence returns a rule in English.
func (d Definition) Sentence(rule Rule) string {
	var conditions []string
	for _, condition := range rule.If {
		conditions = append(conditions, d.clause(condition))
	}
	joint, opening := " AND ", "OTHERWISE"
	if rule.Or {
		joint = " OR "
	}
	if conditions != nil {
		opening = "IF " + strings.Join(conditions, joint) + " THEN"
	}
	sentence := opening + " the grade is " + d.Levels[d.levelIndex(rule.Then)].Name
	if rule.Weight != 1 {
		sentence += fmt.Sprintf(" (weight %g)", rule.Weight)
	}
	return sentence
}

func (d Definition) clause(condition Condition) string {
	criterion := d.Criteria[d.CriterionIndex(condition.Criterion)]
	var terms []string
	for _, term := range criterion.Terms {
		if weight := condition.Terms[term.ID]; weight == 1 {
			terms = append(terms, term.Name)
		} else if weight > 0 {
			terms = append(terms, fmt.Sprintf("%g %s", weight, term.Name))
		}
	}
	words, verb := strings.Join(terms, " OR "), " is "
	if len(terms) > 1 {
		words = "(" + words + ")"
	}
	if condition.Not {
		verb = " is NOT "
	}
	return criterion.Name + verb + words
}
