// Package analysis describes a test as a measuring instrument: how reliable it
// was, how its items lie against its students, and how classes compare.
package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Analysis describes a test, on the scale of scores.
type Analysis struct {
	Name        string   `json:"name"`
	BankID      int64    `json:"bank_id"`
	Students    int      `json:"students"`
	Simulated   bool     `json:"simulated"`
	Calibrated  int      `json:"calibrated" doc:"How many of the items have calibrated values."`
	Reliability float64  `json:"reliability" doc:"The share of the variance of ability that the scores capture."`
	Alpha       *float64 `json:"alpha,omitempty" doc:"Cronbach's, only for an answer sheet that all students answered in full."`
	Margin      int      `json:"margin" doc:"The mean 95% margin of a score."`
	Bins        []Bin    `json:"bins" doc:"The scale in steps of 50 points. The ends take in all beyond them."`
	Classes     []Class  `json:"classes"`
	Items       []Item   `json:"items" doc:"Easiest first."`
}

// Bin is the students and items near one score.
type Bin struct {
	Score       int     `json:"score"`
	Students    int     `json:"students"`
	Items       int     `json:"items"`
	Information float64 `json:"information" doc:"What the items of one attempt can tell, at best, about a student with this score."`
}

// Class is one class's scores.
type Class struct {
	Name     string `json:"name"`
	Students int    `json:"students"`
	Mean     int    `json:"mean"`
	Margin   int    `json:"margin" doc:"The 95% margin of the mean."`
	SD       int    `json:"sd"`
}

// Item is one item of the test.
type Item struct {
	ID         int64    `json:"id"`
	Title      string   `json:"title"`
	Score      int      `json:"score" doc:"Its difficulty, as a score."`
	Calibrated bool     `json:"calibrated"`
	Students   int      `json:"students" doc:"Those who answered it."`
	Mean       *float64 `json:"mean,omitempty" doc:"The mean credit. Only for an answer sheet: in an adaptive one it says little."`
	Rest       *float64 `json:"rest,omitempty" doc:"The correlation with the other items. Only for an answer sheet."`
}

// scored is one student's result.
type scored struct {
	class string
	irt.Normal
}

const (
	binWidth     = 50
	lowest, bins = 200, 13
)

func binOf(score int) int {
	return min(max(int(math.Round(float64(score-lowest)/binWidth)), 0), bins-1)
}

// describe fills in all that follows from the items and the students' scores.
// a.Items follow the pool's, and length is the number of items in an attempt.
func (a *Analysis) describe(pool blueprint.Pool, length int, students []scored) {
	for b := range bins {
		bin := Bin{Score: lowest + b*binWidth}
		informations := make([]float64, len(pool.Items))
		for i, it := range pool.Items {
			informations[i] = it.Model().Information(float64(bin.Score-blueprint.ScoreMean) / blueprint.ScoreSD)
		}
		slices.Sort(informations)
		for _, information := range informations[max(0, len(informations)-length):] {
			bin.Information += information
		}
		a.Bins = append(a.Bins, bin)
	}
	for i, it := range pool.Items {
		own := &a.Items[i]
		if own.ID, own.Score, own.Calibrated = it.ItemID, blueprint.ScoreOf(it.Curve.B), it.Calibrated; it.Calibrated {
			a.Calibrated++
		}
		a.Bins[binOf(own.Score)].Items++
	}
	slices.SortStableFunc(a.Items, func(x, y Item) int { return cmp.Compare(x.Score, y.Score) })

	estimates, byClass, meanError := make([]irt.Normal, len(students)), map[string][]float64{}, 0.0
	for i, student := range students {
		estimates[i], byClass[student.class] = student.Normal, append(byClass[student.class], student.Mean)
		meanError += student.SD / float64(len(students))
		a.Bins[binOf(blueprint.ScoreOf(student.Mean))].Students++
	}
	a.Students, a.Reliability, a.Margin = len(students), irt.Reliability(estimates), blueprint.MarginOf(meanError)
	for name, abilities := range byClass {
		mean, sd := stat.MeanStdDev(abilities, nil)
		class := Class{Name: name, Students: len(abilities), Mean: blueprint.ScoreOf(mean), Margin: a.Margin}
		if class.Students > 1 {
			// A few alike students must not make a mean look surer than their own scores allow.
			class.SD, class.Margin = int(math.Round(blueprint.ScoreSD*sd)), blueprint.MarginOf(max(sd, meanError)/math.Sqrt(float64(class.Students)))
		}
		a.Classes = append(a.Classes, class)
	}
	slices.SortFunc(a.Classes, func(x, y Class) int { return cmp.Compare(x.Name, y.Name) })
}

// scorer returns a bank that scores answers to any of a pool's items.
func scorer(pool blueprint.Pool) (*cat.Bank, error) {
	var design cat.Design
	for _, it := range pool.Items {
		design.Items = append(design.Items, cat.Item{Item: it.Model()})
	}
	return cat.NewBank(design)
}

func (s *Service) addTitles(ctx context.Context, a *Analysis) error {
	const batch = 10_000
	for some := range slices.Chunk(a.Items, batch) {
		ids, places := make([]int64, len(some)), make(map[int64]int, len(some))
		for i, it := range some {
			ids[i], places[it.ID] = it.ID, i
		}
		rows, err := db.All[items.Summary](s.db.Read(ctx).Select("id, title").Where("id IN ?", ids))
		if err != nil {
			return err
		}
		for _, row := range rows {
			some[places[row.ID]].Title = row.Title
		}
	}
	return nil
}
