package itemsheet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/sheet"
)

type row struct {
	*parcel.Entry
	sheet    *sheet.Sheet
	index    int
	columns  columns
	settings []string
}

// Read adds the items and the curriculum of every visible sheet that has them.
func Read(p *parcel.Parcel, data []byte) error {
	book, err := sheet.Read(data)
	if err != nil {
		return err
	}
	p.Format = string(book.Format)
	for _, s := range book.Sheets {
		top, found := header(s)
		if top < 0 || s.Hidden {
			continue
		}
		var path [3]string
		for i := top + 1; i < len(s.Rows) && !p.Full(); i++ {
			r := row{sheet: s, index: i, columns: found}
			if slices.Equal(s.Rows[i], s.Rows[top]) || r.isTotal() {
				continue
			}
			// A blank unit, topic or concept is the one above, until one further left changes.
			named := false
			for level, heading := range []string{"unit", "topic", "concept"} {
				if name := r.cell(heading); name != "" {
					if named = true; name != path[level] {
						clear(path[level:])
					}
					path[level] = name
				}
			}
			if r.cell("question")+r.cell("correct")+r.cell("option1") != "" {
				r.Entry = p.Add(r.place())
				r.Path = slices.Clone(path[:])
				r.question()
			} else if named {
				r.node(p, path)
			}
		}
	}
	return nil
}

// isTotal tells a sum at the foot of the sheet from a unit.
func (r row) isTotal() bool {
	label := strings.TrimRight(text.Key(r.cell("unit")), ": ")
	return slices.Contains([]string{"total", "totals", "grand total", "subtotal", "sum", "count"}, label) && r.cell("topic")+r.cell("concept")+r.cell("correct") == ""
}

func (r row) place() text.Message {
	if r.sheet.Name == "" {
		return text.Say("row {{row}}", "row", r.index+1)
	}
	return text.Say("{{sheet}}, row {{row}}", "sheet", r.sheet.Name, "row", r.index+1)
}

func (r row) at(heading string) sheet.Cell {
	if column, ok := r.columns[heading]; ok {
		return r.sheet.At(r.index, column)
	}
	return sheet.Cell{}
}

func (r row) cell(heading string) string {
	cell := r.at(heading)
	if r.Entry != nil && cell.Kind == sheet.Failed {
		r.Refuse("Cell {{cell}} holds an error.", "cell", sheet.CellName(r.index, r.columns[heading]))
	}
	if r.Entry != nil && cell.Kind == sheet.Date {
		r.Refuse("The spreadsheet has turned cell {{cell}} into a date. Format it as text and type it again.", "cell", sheet.CellName(r.index, r.columns[heading]))
	}
	return cell.Text
}

func (r row) number(heading string) *float64 {
	if r.cell(heading) == "" {
		return nil
	}
	n, err := r.sheet.Number(r.at(heading))
	if err != nil {
		r.Refuse("Cell {{cell}} is not a number, or can be read as two.", "cell", sheet.CellName(r.index, r.columns[heading]))
	}
	return new(parcel.Round(n.Float()))
}

// node reads a row of the curriculum. Its weight and note are those of the deepest name in it.
func (r row) node(p *parcel.Parcel, path [3]string) {
	names := path[:]
	for _, heading := range []string{"concept", "topic"} {
		if r.cell(heading) != "" {
			break
		}
		names = names[:len(names)-1]
	}
	for i := len(names) - 2; i >= 0; i-- {
		names[i] = cmp.Or(names[i], names[i+1])
	}
	node := p.Node(names...)
	if node.Note = cmp.Or(parcel.FromPlain(r.cell("note")), node.Note); strings.HasPrefix(r.cell("note"), "<") {
		node.Note = r.cell("note")
	}
	if r.cell("weight") == "" {
		return
	}
	if n, err := r.sheet.Number(r.at("weight")); err == nil && tree.CheckWeight(n.Float()) == nil {
		node.Weight = n.Float()
	} else {
		p.Remark(r.place(), "The weight is left out. It must be a number above 0 and at most {{limit}}.", "limit", tree.MaxWeight)
	}
}

func (r row) says(setting string) bool { return slices.Contains(r.settings, setting) }

func (r row) toHTML(s string) string {
	if r.says("html") {
		return r.HTML(s, nil)
	}
	return parcel.FromPlain(s)
}

func (r row) html(heading string) string { return r.toHTML(r.cell(heading)) }

func list(s string) []string {
	return slices.DeleteFunc(strings.FieldsFunc(s, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }), func(s string) bool { return text.Tidy(s) == "" })
}

func (r row) question() {
	var hints []string
	for _, setting := range list(r.cell("settings")) {
		r.settings = append(r.settings, strings.Join(strings.Fields(strings.ReplaceAll(text.Key(setting), "-", " ")), "-"))
	}
	for _, setting := range r.settings {
		if !slices.Contains([]string{"html", "keep-order", "partial-credit", "wildcards", "decimal-point"}, setting) {
			hints = append(hints, parcel.HintPrefix+setting)
		}
	}
	r.Stem, r.Feedback, r.Tags = r.html("question"), r.html("feedback"), list(r.cell("tags"))
	r.Parameters = item.Parameters{A: r.number("discrimination"), C: r.number("guess"), S: r.number("slip")}
	if level, ok := map[string]float64{"veryeasy": -2, "easy": -1, "medium": 0, "hard": 1, "veryhard": 2}[keyOf(r.cell("difficulty"))]; ok {
		r.Parameters.B = &level
	} else {
		r.Parameters.B = r.number("difficulty")
	}
	if passage := r.html("passage"); passage != "" {
		r.Passage = &item.Passage{Key: fmt.Sprintf("%.8x", sha256.Sum256([]byte(passage))), Title: r.cell("passagetitle"), Text: passage}
	}
	kind, known := typesByKey[keyOf(r.cell("type"))]
	if !known {
		r.Unsupported(r.cell("type"))
		return
	}
	r.body(cmp.Or(kind, r.guessType()))
	for _, hint := range parcel.ApplyHints(r.Body, hints) {
		if hint != parcel.AllOrNothing {
			r.Refuse("“{{setting}}” is not a setting of this type of item.", "setting", parcel.Excerpt(strings.TrimPrefix(hint, parcel.HintPrefix)))
		}
	}
}
