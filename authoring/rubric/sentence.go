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
	var words []string
	for _, word := range criterion.Words {
		if weight := condition.Words[word.ID]; weight == 1 {
			words = append(words, word.Name)
		} else if weight > 0 {
			words = append(words, fmt.Sprintf("%g %s", weight, word.Name))
		}
	}
	phrase, verb := strings.Join(words, " OR "), " is "
	if len(words) > 1 {
		phrase = "(" + phrase + ")"
	}
	if condition.Not {
		verb = " is NOT "
	}
	return criterion.Name + verb + phrase
}
