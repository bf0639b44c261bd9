package answersheet

import (
	"cmp"
	"slices"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/sheet"
)

// Key is the right option of each item, by the text.Key of its name.
type Key map[string]string

// ReadKey reads the columns item and key, or one row of keys under the items' names.
func ReadKey(file []byte) (Key, error) {
	table, err := sheet.OpenTable(file)
	if err != nil {
		return nil, err
	}
	item, right := table.Column(itemHeaders...), table.Column("key", "answer", "correct", "correct answer", "option")
	key, rows := Key{}, 0
	err = table.Each(func(row sheet.Row) error {
		if item >= 0 && right >= 0 {
			name, label := text.Key(row.Cells[item]), labelOf(table, row.Cells[right])
			if cmp.Or(key[name], label) != label {
				return fault.Invalid("file", "Cell {{cell}} gives a second key for “{{name}}”.", "cell", table.Place(row, right), "name", row.Cells[item])
			}
			key[name] = label
			return nil
		}
		if rows++; rows > 1 {
			return fault.Invalid("file", "Row {{row}}: a key needs the columns item and key.", "row", table.HeaderRow+1)
		}
		for column, name := range table.Header {
			key[text.Key(name)] = labelOf(table, row.Cells[column])
		}
		return nil
	})
	return key, err
}

// Blank says what an empty cell among chosen options means.
type Blank string

// The meanings.
const (
	// BlankAuto is BlankWrong where few cells are empty, as on one paper that all sat.
	BlankAuto    Blank = "auto"
	BlankWrong   Blank = "wrong"
	BlankMissing Blank = "missing"
)

// Mark scores a sheet of choices. Each answer's Option becomes a place in its item's Options.
func (s *Sheet) Mark(key Key, blank Blank) error {
	chosen, itemsUsing := make([]uint64, len(s.Items)), make([]int, len(s.Labels))
	for _, own := range s.Answers {
		for _, r := range own {
			if bit := uint64(1) << (r.Option - 1); chosen[r.Item]&bit == 0 {
				chosen[r.Item] |= bit
				itemsUsing[r.Option-1]++
			}
		}
	}
	// An option that most items have is taken to exist even where nobody chose it.
	var usual uint64
	for label, items := range itemsUsing {
		if 3*items >= 2*len(s.Items) {
			usual |= 1 << label
		}
	}
	places, keyChosen := make([][]uint8, len(s.Items)), false
	for j := range s.Items {
		it := &s.Items[j]
		right := key[text.Key(it.Name)]
		if right == "" {
			return fault.Invalid("file", "There is no key for the item “{{name}}”.", "name", it.Name)
		}
		if chosen[j]&^usual == 0 {
			chosen[j] = usual
		}
		it.Options, keyChosen = []string{right}, keyChosen || slices.Contains(s.Labels, right)
		for i, label := range s.Labels {
			if chosen[j]>>i&1 == 1 && label != right {
				it.Options = append(it.Options, label)
			}
		}
		slices.SortFunc(it.Options, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
		it.Key, it.Top = slices.Index(it.Options, right)+1, 1
		for _, label := range s.Labels {
			places[j] = append(places[j], uint8(slices.Index(it.Options, label)+1))
		}
	}
	if !keyChosen {
		return fault.Invalid("file", "No answer matches any key. Write the options the same way in both, as letters or as numbers.")
	}
	for _, own := range s.Answers {
		for k, r := range own {
			if own[k].Option = places[r.Item][r.Option-1]; int(own[k].Option) == s.Items[r.Item].Key {
				own[k].Score = 1
			}
		}
	}
	s.FillBlanks(blank)
	return nil
}

// FillBlanks counts empty cells as wrong answers, if blank says so. A student without any answer was absent.
func (s *Sheet) FillBlanks(blank Blank) {
	cells, empty := 0, 0
	for _, own := range s.Answers {
		if len(own) > 0 {
			cells, empty = cells+len(s.Items), empty+len(s.Items)-len(own)
		}
	}
	const fewInHundred = 15
	switch {
	case empty == 0:
		return
	case blank == BlankMissing || blank != BlankWrong && (!s.wide || 100*empty > fewInHundred*cells):
		s.note("Empty cells count as items that were not given: {{cells}}.", "cells", empty)
		return
	}
	s.note("Empty cells count as wrong answers: {{cells}}.", "cells", empty)
	for i, own := range s.Answers {
		if len(own) > 0 && len(own) < len(s.Items) {
			s.Answers[i] = make([]irt.Response, len(s.Items))
			for j := range s.Items {
				s.Answers[i][j].Item = uint16(j)
			}
			for _, r := range own {
				s.Answers[i][r.Item] = r
			}
		}
	}
}
