package mark

import (
	"strings"

	"github.com/ogive/ogive/domain/text"
)

// words are what teachers and other gradebooks write in place of a mark.
// Single letters are left out: E and F are also grades.
var words = func() map[string]State {
	all := map[string]State{}
	for state, list := range map[State]string{
		Blank: "-|--|---|–|—|.|/|n/a|na|null|none",
		Excused: "ex|exc|excused|exempt|exempted|disp|dispensé|dispensée|dispensado|dispensada|exento|exenta|justificado|justificada|entschuldigt|entsch|befreit|" +
			"esonerato|esonerata|vrijgesteld|zwolniony|zwolniona|muaf|miễn|осв|освобожден|معفى|免除|免考|면제",
		Absent: "abs|absent|absente|ausente|aus|assente|ass|abwesend|fehlt|gefehlt|krank|afwezig|falta|faltou|np|no presentado|nieobecny|nb|girmedi|vắng|" +
			"н|غائب|欠席|欠|缺考|缺|결석|missing|not submitted|sick",
		Unmarked:   "unm|unmarked|ungraded|not graded|needs grading|needs marking|in progress|submitted|turned in|pending",
		Incomplete: "inc|incomplete|incompleto|incomplet|unvollständig",
	} {
		for word := range strings.SplitSeq(list, "|") {
			all[text.Key(word)] = state
		}
	}
	return all
}()

// StateOf recognises a word such as "Excused" or "ABS".
func StateOf(word string) (State, bool) {
	key := text.Key(word)
	if len(key) > 1 {
		key = strings.TrimSuffix(key, ".")
	}
	state, ok := words[key]
	return state, ok
}
