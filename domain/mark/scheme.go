package mark

import (
	"cmp"
	"slices"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// Category is a group of columns with a share of the total.
type Category struct {
	ID         int     `json:"id" minimum:"1" doc:"Any number that no other category of the term has."`
	Name       string  `json:"name"`
	Weight     float64 `json:"weight" doc:"Relative to the other categories."`
	DropLowest int     `json:"drop_lowest" required:"false"`
	Evenly     bool    `json:"evenly" required:"false" doc:"Each column counts the same, whatever its maximum."`
}

// Grade is a step of a scale.
type Grade struct {
	Label string  `json:"label"`
	From  float64 `json:"from" doc:"The lowest percentage that earns it."`
}

// Scale names ranges of percentages, best first.
type Scale []Grade

// Letters is the scale that a new gradebook starts with.
func Letters() Scale { return Scale{{"A", 90}, {"B", 80}, {"C", 70}, {"D", 60}, {"F", 0}} }

// Label returns the grade of a percentage that has already been rounded.
func (s Scale) Label(percent float64) string {
	for i, grade := range s {
		if percent >= grade.From || i == len(s)-1 {
			return grade.Label
		}
	}
	return ""
}

// Percent returns the middle of a grade's range.
func (s Scale) Percent(label string) (float64, bool) {
	top := 100.0
	for _, grade := range s {
		if text.Key(grade.Label) == text.Key(label) {
			return (grade.From + top) / 2, true
		}
		top = grade.From
	}
	return 0, false
}

// Gaps is the teacher's decision on work without a mark.
type Gaps string

// The decisions.
const (
	// GapsUndecided leaves such work out, and calls the total provisional.
	GapsUndecided Gaps = "undecided"
	// GapsAreZero counts blank and absent work as zero. Unmarked and incomplete work stays undecided.
	GapsAreZero Gaps = "zero"
	GapsLeftOut Gaps = "left_out"
)

// Scheme is how a term's marks become a total.
type Scheme struct {
	Categories []Category `json:"categories" maxItems:"50" doc:"Without any, all points are added up."`
	Scale      Scale      `json:"scale" maxItems:"50"`
	Decimals   int        `json:"decimals" minimum:"0" maximum:"2"`
	Gaps       Gaps       `json:"gaps" enum:"undecided,zero,left_out"`
}

// Category returns the category with an id.
func (s Scheme) Category(id int) (Category, bool) {
	if i := slices.IndexFunc(s.Categories, func(c Category) bool { return c.ID == id }); i >= 0 {
		return s.Categories[i], true
	}
	return Category{}, false
}

// Tidy returns the scheme as it is stored, or says what is wrong with it.
func (s Scheme) Tidy() (_ Scheme, err error) {
	s.Categories, s.Scale, s.Gaps = slices.Clone(s.Categories), slices.Clone(s.Scale), cmp.Or(s.Gaps, GapsUndecided)
	for i := range s.Categories {
		c := &s.Categories[i]
		if c.Name, err = fault.Name("categories", c.Name); err != nil {
			return s, err
		}
		if c.Weight < 0 || c.Weight > 1e6 || c.DropLowest < 0 {
			return s, fault.Invalid("categories", "Give “{{name}}” a weight and a number to drop of 0 or more.", "name", c.Name)
		}
		if c.ID < 1 || slices.ContainsFunc(s.Categories[:i], func(o Category) bool { return o.ID == c.ID || text.Key(o.Name) == text.Key(c.Name) }) {
			return s, fault.Invalid("categories", "The category “{{name}}” is there twice.", "name", c.Name)
		}
	}
	slices.SortStableFunc(s.Scale, func(a, b Grade) int { return cmp.Compare(b.From, a.From) })
	for i := range s.Scale {
		g := &s.Scale[i]
		if g.Label, err = fault.Name("scale", g.Label); err != nil {
			return s, err
		}
		if g.From < 0 || g.From > 100 || slices.ContainsFunc(s.Scale[:i], func(o Grade) bool { return o.From == g.From || text.Key(o.Label) == text.Key(g.Label) }) {
			return s, fault.Invalid("scale", "Give “{{name}}” a name and a boundary of its own, from 0 to 100.", "name", g.Label)
		}
	}
	if len(s.Scale) > 0 && s.Scale[len(s.Scale)-1].From != 0 {
		return s, fault.Invalid("scale", "Let the lowest grade start at 0, so that every total has a grade.")
	}
	return s, nil
}
