package answersheet

import (
	"golang.org/x/text/width"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/sheet"
)

var conceptHeaders = []string{"concept", "concept id", "skill", "skill id", "skill name", "kc", "topic"}

// A Catalogue numbers the items and concepts of several logs alike. Its zero value is empty.
type Catalogue struct {
	// Items and Concepts are the names of the numbers from 1.
	Items, Concepts []string

	numbers [2]map[string]int64
	tagged  map[[2]string]*tracing.Item
}

// A Log is a long sheet of answers in time order, where students may answer an item again.
type Log struct {
	Students  []string
	Histories []tracing.History
	Rows      []LogRow
	Notes     []text.Message
}

// A LogRow is a row of a log. One without an outcome is in no history.
type LogRow struct {
	tracing.Answer
	Student int32
	// Earlier counts the student's answers before it.
	Earlier int32
	Given   bool
}

func (c *Catalogue) item(name, concept string) *tracing.Item {
	if c.tagged == nil {
		c.numbers, c.tagged = [2]map[string]int64{{}, {}}, map[[2]string]*tracing.Item{}
	}
	number := func(numbers map[string]int64, names *[]string, name string) int64 {
		if numbers[name] == 0 {
			*names = append(*names, name)
			numbers[name] = int64(len(*names))
		}
		return numbers[name]
	}
	it := c.tagged[[2]string{name, concept}]
	if it == nil {
		it = &tracing.Item{ID: number(c.numbers[0], &c.Items, name)}
		if words[text.Key(concept)] != notGiven {
			it.Concepts = []int64{number(c.numbers[1], &c.Concepts, concept)}
		}
		c.tagged[[2]string{name, concept}] = it
	}
	return it
}

// ReadLog reads the columns student, item, concept and correct. Of item and concept, one will do.
func (c *Catalogue) ReadLog(file []byte) (*Log, error) {
	table, err := sheet.OpenTable(file)
	if err != nil {
		return nil, err
	}
	student, concept, value := table.Column(studentHeaders...), table.Column(conceptHeaders...), table.Column(valueHeaders...)
	item := table.Column(append(itemHeaders[:len(itemHeaders):len(itemHeaders)], "problem", "problem id", "exercise")...)
	if item < 0 {
		item = concept
	}
	if student < 0 || item < 0 || value < 0 {
		return nil, fault.Invalid("file", "Row {{row}}: with a column of items, the sheet needs the columns student, item and correct.", "row", table.HeaderRow+1)
	}
	log, students, credits, partial, answers := &Log{}, map[string]int32{}, map[string]float64{}, 0, 0
	err = table.Each(func(row sheet.Row) error {
		if len(row.Cells) > len(table.Header) {
			return fault.Invalid("file", "Cell {{cell}} is under no heading. Put a name that holds the separator in quotation marks.", "cell", table.Place(row, len(row.Cells)-1))
		}
		for i, cell := range row.Cells {
			row.Cells[i] = width.Fold.String(cell) // １２ is 12.
		}
		for _, column := range [...]int{student, item} {
			if row.Cells[column] == "" {
				return fault.Invalid("file", "Cell {{cell}} is empty, but each answer needs its student and its item.", "cell", table.Place(row, column))
			}
		}
		credit, known := credits[row.Cells[value]]
		if !known {
			if credit, known = creditOf(table, row.Cells[value]); !known {
				return fault.Invalid("file", "Cell {{cell}} holds “{{text}}”. Write 1 for a correct answer and 0 for a wrong one.", "cell", table.Place(row, value), "text", text.Shorten(row.Cells[value], 40))
			}
			credits[row.Cells[value]] = credit
		}
		i, known := students[row.Cells[student]]
		if !known {
			i = int32(len(log.Students))
			students[row.Cells[student]], log.Students, log.Histories = i, append(log.Students, row.Cells[student]), append(log.Histories, nil)
		}
		tag := ""
		if concept >= 0 {
			tag = row.Cells[concept]
		}
		entry := LogRow{tracing.Answer{Item: c.item(row.Cells[item], tag), Correct: credit == 1}, i, int32(len(log.Histories[i])), credit != notGiven}
		if log.Rows = append(log.Rows, entry); entry.Given {
			log.Histories[i], answers = append(log.Histories[i], entry.Answer), answers+1
		}
		if credit > 0 && credit < 1 {
			partial++
		}
		return nil
	})
	if err == nil && len(log.Rows) == 0 {
		err = fault.Invalid("file", "There are no answers under the header in row {{row}}.", "row", table.HeaderRow+1)
	}
	if partial > 0 {
		log.Notes = append(log.Notes, text.Say("Only full credit counts as correct. Answers with partial credit: {{answers}}.", "answers", partial))
	}
	if answers < len(log.Rows) {
		log.Notes = append(log.Notes, text.Say("Rows without an answer, which count neither way: {{rows}}.", "rows", len(log.Rows)-answers))
	}
	return log, err
}

func creditOf(table *sheet.Table, cell string) (credit float64, ok bool) {
	if score, ok := words[text.Key(cell)]; ok {
		return float64(score), true
	}
	number, err := table.Number(cell)
	return number.Float(), err == nil && number.Float() >= 0 && number.Float() <= 1
}
