package fuzzy

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/ogive/ogive/testkit/reference"
)

type namedCondition struct {
	Variable, Term string
	Not            bool
}

func TestInferenceMatchesFuzzylite(t *testing.T) {
	var file struct {
		Tolerance struct{ Mamdani, TSK float64 }
		Inputs    map[string]map[string][]float64
		Shapes    map[string][]float64 `json:"mamdani_output"`
		Constants map[string]float64   `json:"tsk_constant_output"`
		Linear    map[string][]float64 `json:"tsk_linear_output"`
		Rules     []struct {
			Op, Then string
			If       []namedCondition
			Weight   float64
		}
		Cases []map[string]float64
	}
	require.NoError(t, json.Unmarshal(reference.Read(t, "fuzzy/fuzzy-inference-reference.json"), &file))
	inputs, terms, levels := []string{"coursework", "exam"}, []string{"low", "medium", "high"}, []string{"poor", "average", "good"}
	require.Len(t, file.Cases, 36)
	for _, name := range []string{"mamdani_min", "mamdani_product", "tsk_constant", "tsk_linear"} {
		s, tolerance := &System{Max: 100, Inference: TSK, Product: name == "mamdani_product"}, file.Tolerance.TSK
		if name[0] == 'm' {
			s.Inference, tolerance = Mamdani, file.Tolerance.Mamdani
		}
		for _, input := range inputs {
			variable := Variable{Max: 100}
			for _, term := range terms {
				variable.Terms = append(variable.Terms, Shape{Trapezoid, file.Inputs[input][term]})
			}
			s.Inputs = append(s.Inputs, variable)
		}
		for _, l := range levels {
			level := Level{Shape: Shape{Trapezoid, file.Shapes[l]}, Value: file.Constants[l]}
			if name == "tsk_linear" {
				level.Slopes, level.Value = file.Linear[l][:2], file.Linear[l][2]
			}
			s.Levels = append(s.Levels, level)
		}
		for _, r := range file.Rules {
			rule := Rule{Or: r.Op == "or", Then: slices.Index(levels, r.Then), Weight: r.Weight}
			for _, c := range r.If {
				condition := Is(slices.Index(inputs, c.Variable), slices.Index(terms, c.Term), 3)
				condition.Not = c.Not
				rule.If = append(rule.If, condition)
			}
			s.Rules = append(s.Rules, rule)
		}
		g := NewGrader(s)
		for _, c := range file.Cases {
			assert.InDelta(t, c[name], g.Grade([]float64{c["coursework"], c["exam"]}).Score, tolerance, "%s at %v", name, c)
		}
	}
}

type perClass map[string]map[string][]float64

type outcome struct {
	Weights   perClass
	Rules     map[string][]namedCondition
	Alpha     float64
	Strengths [][]float64
	Predicted []string
}

type induction struct {
	Tolerance float64
	Saturday  struct {
		Terms           map[string][]string
		Classes, Labels []string
		Subsethood      perClass
		Complement      perClass `json:"complement_subsethood"`
		WSBA, SBA       outcome
	} `json:"saturday_morning"`
	Students struct {
		Peaks      []float64
		Subsethood perClass       `json:"subsethood_all_rows"`
		Weights    perClass       `json:"weights_all_rows"`
		Correct    map[string]int `json:"cross_validated_correct"`
	} `json:"student_mat"`
	Iris struct {
		Correct map[string]int `json:"cross_validated_correct"`
	}
	Published struct {
		Classes []string
		Weights perClass
		Peaks   []float64
		Cases   []struct {
			Marks, Strengths []float64
			Predicted        string
		}
	} `json:"published_rules"`
}

func readInduction(t *testing.T) (file induction) {
	t.Helper()
	require.NoError(t, json.Unmarshal(reference.Read(t, "fuzzy/fuzzy-induction-expected.json"), &file))
	return file
}

// readColumns numbers the values of a column of words in their order of appearance.
func readColumns(t *testing.T, name string, comma rune, columns ...string) (rows [][]float64) {
	t.Helper()
	reader := csv.NewReader(bytes.NewReader(reference.Read(t, "fuzzy/"+name)))
	reader.Comma = comma
	records, err := reader.ReadAll()
	require.NoError(t, err)
	var words []string
	for _, record := range records[1:] {
		var row []float64
		for _, c := range columns {
			cell := record[slices.Index(records[0], c)]
			value, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				if !slices.Contains(words, cell) {
					words = append(words, cell)
				}
				value = float64(slices.Index(words, cell))
			}
			row = append(row, value)
		}
		rows = append(rows, row)
	}
	return rows
}

func dataOf(rows [][]float64, top float64, bands ...float64) Data {
	last := len(rows[0]) - 1
	d := Data{Inputs: slices.Repeat([]Variable{{Max: top}}, last), Max: top, Bands: bands}
	for _, row := range rows {
		d.Marks, d.Grades = append(d.Marks, row[:last]), append(d.Grades, row[last])
	}
	return d
}

func TestSaturdayMorning(t *testing.T) {
	file := readInduction(t)
	want, inputs := file.Saturday, []string{"outlook", "temperature", "humidity", "wind"}
	read := func(variable string, terms []string) [][]float64 {
		var columns []string
		for _, term := range terms {
			columns = append(columns, variable+"."+term)
		}
		return readColumns(t, "saturday-morning.csv", ',', columns...)
	}
	var labels []Label
	for row, plan := range read("plan", want.Classes) {
		labels = append(labels, Label{floats.MaxIdx(plan), slices.Max(plan)})
		require.Equal(t, want.Labels[row], want.Classes[labels[row].Class])
	}
	memberships, subsethoods := make([][][]float64, len(inputs)), make([][]Subsethood, len(inputs))
	for i, input := range inputs {
		memberships[i] = read(input, want.Terms[input])
		subsethoods[i] = Subsethoods(memberships[i], labels, 3, len(want.Terms[input]))
		for class, name := range want.Classes {
			assert.InDeltaSlice(t, want.Subsethood[name][input], subsethoods[i][class].Terms, file.Tolerance)
			assert.InDeltaSlice(t, want.Complement[name][input], subsethoods[i][class].Complements, file.Tolerance)
		}
	}
	for method, expected := range map[Method]outcome{WSBA: want.WSBA, SBA: want.SBA} {
		s := &System{Levels: make([]Level, 3), Rules: Induce(subsethoods, method, expected.Alpha), Inference: Strongest, LowerWinsTies: method == SBA}
		for class, name := range want.Classes {
			named := []namedCondition{}
			for _, c := range s.Rules[class].If {
				input := inputs[c.Input]
				named = append(named, namedCondition{input, want.Terms[input][floats.MaxIdx(c.Weights)], c.Not})
				if method == WSBA {
					assert.InDeltaSlice(t, expected.Weights[name][input], c.Weights, file.Tolerance)
				}
			}
			if method == SBA {
				assert.Equal(t, expected.Rules[name], named)
			}
		}
		for row := range labels {
			// The file gives memberships, so each term gets a slope that has the row's at 0.
			s.Inputs = make([]Variable, len(inputs))
			for i := range inputs {
				s.Inputs[i].Max = 1
				for _, m := range memberships[i][row] {
					s.Inputs[i].Terms = append(s.Inputs[i].Terms, Shape{Triangle, []float64{-m, 1 - m, 2}})
				}
			}
			trace := NewGrader(s).Explain(make([]float64, len(inputs)))
			assert.InDeltaSlice(t, expected.Strengths[row], trace.Strengths, file.Tolerance)
			assert.Equal(t, expected.Predicted[row], want.Classes[trace.Level], "%s, row %d", method, row)
		}
	}
}

// correctWith applies the tie rule where no rule fires, as the reference does.
func correctWith(d Data, method Method, alpha float64, place func(Data, int) []float64) int {
	return CrossValidate(d, func(train Data) []Predictor {
		peaks := make([][]float64, len(d.Inputs))
		for i := range peaks {
			peaks[i] = place(train, i)
		}
		g := NewGrader(FromPeaks(train, peaks, method, alpha))
		return []Predictor{func(marks []float64) Result { return Result{Fired: true, Level: g.Grade(marks).Level} }}
	})[0].Correct()
}

func TestStudentMarks(t *testing.T) {
	file := readInduction(t)
	want, d := file.Students, dataOf(readColumns(t, "student-mat.csv", ';', "G1", "G2", "G3"), 20, 0, 10, 14)
	require.Equal(t, want.Peaks, peaksFromBands(d, 0))
	s := Learn(d, Learning{Method: WSBA, Untuned: true})
	for i, input := range []string{"G1", "G2"} {
		var memberships [][]float64
		for _, marks := range d.Marks {
			memberships = append(memberships, s.Inputs[i].Memberships(marks[i]))
		}
		for class, name := range []string{"poor", "average", "good"} {
			assert.InDeltaSlice(t, want.Subsethood[name][input], Subsethoods(memberships, d.labels(), 3, 3)[class].Terms, file.Tolerance)
			assert.InDeltaSlice(t, want.Weights[name][input], s.Rules[class].If[i].Weights, file.Tolerance)
		}
	}
	assert.Equal(t, want.Correct, map[string]int{
		"wsba":          correctWith(d, WSBA, 0, peaksFromBands),
		"sba_alpha_0.5": correctWith(d, SBA, 0.5, peaksFromBands),
		"sba_alpha_0.7": correctWith(d, SBA, 0.7, peaksFromBands),
		"sba_alpha_0.9": correctWith(d, SBA, 0.9, peaksFromBands),
	})
}

func TestTuningBeatsTheUntunedRulesAndTheMean(t *testing.T) {
	d := dataOf(readColumns(t, "student-mat.csv", ';', "G1", "G2", "G3"), 20, 0, 10, 14)
	tables := CrossValidate(d, func(train Data) []Predictor {
		return []Predictor{NewGrader(Learn(train, Learning{Method: WSBA})).Grade, Mean(train, nil)}
	})
	assert.GreaterOrEqual(t, float64(tables[0].Correct())/395, 0.86)
	assert.InDelta(t, 0.805, float64(tables[1].Correct())/395, 0.0005)
}

func TestIris(t *testing.T) {
	d := dataOf(readColumns(t, "iris.csv", ',', "sepal_length", "sepal_width", "petal_length", "petal_width", "species"), 10, 0, 1, 2)
	assert.Equal(t, readInduction(t).Iris.Correct, map[string]int{
		"wsba_peaks_at_training_min_midrange_max": correctWith(d, WSBA, 0, func(train Data, i int) []float64 {
			marks := column(train.Marks, i)
			return Variable{Min: slices.Min(marks), Max: slices.Max(marks)}.Steps(3)
		}),
		"wsba_peaks_at_sorted_training_class_means": correctWith(d, WSBA, 0, func(train Data, i int) []float64 {
			return sortedSet(peaksFromMeans(train, i))
		}),
	})
}

func TestPublishedRules(t *testing.T) {
	file := readInduction(t)
	want := file.Published
	s := &System{Inputs: slices.Repeat([]Variable{Partition(0, 100, want.Peaks)}, 3), Max: 100, Levels: make([]Level, 3), Inference: Strongest}
	for class, name := range want.Classes {
		rule := Rule{Then: class, Weight: 1}
		for i, input := range []string{"assignment", "test", "final_exam"} {
			rule.If = append(rule.If, Condition{Input: i, Weights: want.Weights[name][input]})
		}
		s.Rules = append(s.Rules, rule)
	}
	for _, c := range want.Cases {
		trace := NewGrader(s).Explain(c.Marks)
		assert.InDeltaSlice(t, c.Strengths, trace.Strengths, file.Tolerance)
		assert.Equal(t, c.Predicted, want.Classes[trace.Level])
	}
}
