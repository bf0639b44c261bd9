package rubric

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/fuzzy"
)

// Series is the marks of one column, a student to a row, with NaN where there is none.
type Series struct {
	Name  string
	Max   float64
	Marks []float64
}

// History is past marks with the final grades that they led to.
type History struct {
	Inputs []Series
	Grade  Series
}

// Learning says how to learn.
type Learning struct {
	Bands   []Band       `json:"bands" doc:"From worst to best."`
	Method  fuzzy.Method `json:"method,omitempty" enum:"wsba,sba" doc:"WSBA by default."`
	Alpha   float64      `json:"alpha,omitempty" doc:"SBA's threshold. By default it is chosen on the training rows."`
	Untuned bool         `json:"untuned,omitempty" doc:"Leave the words where the grade boundaries put them."`
}

// Band is a range of final grades.
type Band struct {
	Name string  `json:"name" required:"false"`
	From float64 `json:"from"`
}

// Lesson is a learned rubric, and how far it can be trusted.
type Lesson struct {
	Definition Definition     `json:"definition"`
	Findings   Findings       `json:"findings"`
	Repaired   *Definition    `json:"repaired,omitzero" doc:"Offered when a better mark can lower the grade."`
	Rows       int            `json:"rows"`
	Skipped    int            `json:"skipped" doc:"Rows without a final grade, or without any mark."`
	Rules      Accuracy       `json:"rules"`
	Fair       Accuracy       `json:"fair" doc:"Of the repaired rubric."`
	Mean       Accuracy       `json:"mean" doc:"Of a mean with equal weights."`
	Weighted   Accuracy       `json:"weighted" doc:"Of a mean with weights fitted to the training rows. The criteria carry those fitted to all rows."`
	Notes      []text.Message `json:"notes"`
}

// Accuracy is measured by ten-fold cross-validation.
type Accuracy struct {
	Percent   float64 `json:"percent"`
	Confusion [][]int `json:"confusion" doc:"Rows by real band, then by predicted band. The last column is for no grade."`
}

// Below these counts a lesson warns of too few rows.
const (
	enoughRows        = 50
	enoughRowsPerBand = 10
)

// Learn finds the rules behind past grades.
func Learn(ctx context.Context, history History, learning Learning) (Lesson, error) {
	return LearnReporting(ctx, history, learning, func(float64) {})
}

// LearnReporting is Learn, and says from time to time what share of it is done.
func LearnReporting(ctx context.Context, history History, learning Learning, progress func(done float64)) (Lesson, error) {
	skeleton, data, err := prepare(history, learning)
	if err != nil {
		return Lesson{}, err
	}
	options := fuzzy.Learning{Method: cmp.Or(learning.Method, fuzzy.WSBA), Alpha: learning.Alpha, Untuned: learning.Untuned}
	folds := 0.0
	tables := fuzzy.CrossValidate(data, func(train fuzzy.Data) []fuzzy.Predictor {
		if ctx.Err() != nil {
			return nil
		}
		progress(folds / (fuzzy.Folds + 1))
		folds++
		learned := skeleton.with(fuzzy.Learn(train, options))
		return []fuzzy.Predictor{learned.grader().Predict, learned.repairedFor(train).grader().Predict, fuzzy.Mean(train, nil), fuzzy.Mean(train, fuzzy.FitWeights(train))}
	})
	if ctx.Err() != nil {
		return Lesson{}, ctx.Err()
	}
	for i, weight := range fuzzy.FitWeights(data) {
		skeleton.Criteria[i].Weight = weight
	}
	g, err := NewGrader(skeleton.with(fuzzy.Learn(data, options)))
	if err != nil {
		return Lesson{}, err
	}
	lesson := Lesson{Definition: g.Definition, Findings: g.Check(), Rows: len(data.Grades), Skipped: len(history.Grade.Marks) - len(data.Grades)}
	for i, accuracy := range []*Accuracy{&lesson.Rules, &lesson.Fair, &lesson.Mean, &lesson.Weighted} {
		*accuracy = Accuracy{scalar.Round(100*float64(tables[i].Correct())/float64(lesson.Rows), 1), tables[i]}
	}
	if lesson.Findings.Blocked {
		lesson.Repaired = new(g.repairedFor(data))
	}
	lesson.addNotes(data.Counts())
	return lesson, nil
}

// Predict is Grade for measuring accuracy: where no rule fires it still names the
// level that the tie rule would choose.
func (g *Grader) Predict(marks []float64) fuzzy.Result {
	result := g.engine.Grade(marks)
	if grade := g.GradeOf(result.Score); grade != nil {
		result.Score, result.Level = grade.Score, grade.Level
	}
	return result
}

func (l *Lesson) addNotes(counts []int) {
	note := func(message text.Message) { l.Notes = append(l.Notes, message) }
	if fewest := slices.Min(counts); l.Rows < enoughRows {
		note(text.Say("{{rows}} rows are too few to learn from with confidence; {{enough}} would be a start. Treat these rules as a first draft.", "rows", l.Rows, "enough", enoughRows))
	} else if fewest < enoughRowsPerBand {
		note(text.Say("Too few rows ({{rows}}) have the grade “{{band}}”, so its rule is uncertain.", "rows", fewest, "band", l.Definition.Levels[slices.Index(counts, fewest)].Name))
	}
	// One point is well within the noise of cross-validation.
	if mean := max(l.Mean.Percent, l.Weighted.Percent); mean >= l.Rules.Percent-1 {
		note(text.Say("A plain weighted mean does as well here ({{mean}}% against {{rules}}%). Choose the rules because they can be read, not for their accuracy.",
			"mean", fmt.Sprintf("%.1f", mean), "rules", fmt.Sprintf("%.1f", l.Rules.Percent)))
	}
	for _, level := range l.Definition.Levels {
		if !slices.ContainsFunc(l.Definition.Rules, func(r Rule) bool { return r.Then == level.ID }) {
			note(text.Say("No rule was found for “{{band}}”, so nobody would get it. Try WSBA, or a lower threshold.", "band", level.Name))
		}
	}
}

var bandNames = map[int][]string{
	2: {"Poor", "Good"},
	3: {"Poor", "Average", "Good"},
	4: {"Poor", "Average", "Good", "Excellent"},
	5: {"Poor", "Fair", "Average", "Good", "Excellent"},
}

// prepare returns the names of the rubric to come, and the rows to learn it from.
func prepare(history History, learning Learning) (Definition, fuzzy.Data, error) {
	var data fuzzy.Data
	if !isShare(learning.Alpha) {
		return Definition{}, data, fault.Invalid("alpha", "The threshold must be from 0 to 1.")
	}
	d, err := skeletonOf(history, learning.Bands)
	if err != nil {
		return d, data, err
	}
	data = fuzzy.Data{Inputs: d.system().Inputs, Min: d.Min, Max: d.Max}
	for _, level := range d.Levels {
		data.Bands = append(data.Bands, level.From)
	}
	for row, marks := range Rows(history.Inputs) {
		grade := history.Grade.Marks[row]
		if grade < learning.Bands[0].From {
			return d, data, fault.Invalid("bands", "The grade {{grade}} in “{{name}}” is below the first band. Start that band at the lowest possible grade.", "grade", grade, "name", history.Grade.Name)
		}
		if !math.IsNaN(grade) && slices.ContainsFunc(marks, func(mark float64) bool { return !math.IsNaN(mark) }) {
			data.Marks, data.Grades = append(data.Marks, marks), append(data.Grades, grade)
		}
	}
	if empty := slices.Index(data.Counts(), 0); empty >= 0 {
		return d, data, fault.Invalid("bands", "Nobody with marks has a grade in the band that starts at {{from}}, so no rule can be learned for it. Move or remove that boundary.", "from", learning.Bands[empty].From)
	}
	return d, data, nil
}

// Rows turns columns into rows.
func Rows(columns []Series) [][]float64 {
	cells := make([]float64, 0, len(columns)*len(columns[0].Marks))
	for row := range columns[0].Marks {
		for _, column := range columns {
			cells = append(cells, column.Marks[row])
		}
	}
	return slices.Collect(slices.Chunk(cells, len(columns)))
}

// skeletonOf gives every word a shape that learning replaces.
func skeletonOf(history History, bands []Band) (Definition, error) {
	if len(bands) < 2 || len(bands) > MaxWords {
		return Definition{}, fault.Invalid("bands", "Give from 2 to {{limit}} bands.", "limit", MaxWords)
	}
	d := Definition{Min: min(0, bands[0].From), Max: history.Grade.Max, Inference: fuzzy.Strongest, Learned: true}
	var words []Word
	for b, band := range bands {
		name := fmt.Sprint("Band ", b)
		if names, ok := bandNames[len(bands)]; ok {
			name = names[b]
		}
		if b > 0 && band.From <= bands[b-1].From {
			return d, fault.Invalid("bands", "Each band must start above the one before it.")
		}
		words = append(words, Word{fmt.Sprint("t", b+1), cmp.Or(text.Tidy(band.Name), name), fuzzy.Shape{Kind: fuzzy.Gaussian, Points: []float64{0, 1}}})
		d.Levels = append(d.Levels, Level{Word: words[b], From: band.From})
	}
	taken := map[string]int{}
	for i, input := range history.Inputs {
		criterion := Criterion{ID: fmt.Sprint("c", i+1), Name: input.Name, Max: input.Max, Weight: 1, Words: words}
		key := text.FoldCase(input.Name)
		if taken[key]++; taken[key] > 1 {
			criterion.Name = fmt.Sprintf("%s (%d)", input.Name, taken[key])
		}
		if !slices.ContainsFunc(input.Marks, func(mark float64) bool { return !math.IsNaN(mark) }) {
			return d, fault.Invalid("inputs", "“{{name}}” has no marks to learn from.", "name", input.Name)
		}
		for _, mark := range input.Marks {
			if mark < criterion.Min {
				criterion.Min = math.Floor(mark)
			}
		}
		d.Criteria = append(d.Criteria, criterion)
	}
	return d.tidy()
}
