package item

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// Numeric is answered with a number.
var Numeric = register("numeric", func() Body { return &NumericBody{} })

// Interval is the numbers that earn some credit.
type Interval struct {
	// Value is nil until the teacher gives one, so that no key is 0 by oversight.
	Value     *float64 `json:"value,omitempty"`
	Tolerance float64  `json:"tolerance,omitempty"`
	To        *float64 `json:"to,omitempty" doc:"Makes it the range from value to this."`
	Credit    float64  `json:"credit" doc:"From 0 to 1."`
	Feedback  string   `json:"feedback,omitempty" doc:"HTML."`
}

// Bounds returns the ends of the interval, which are in it.
func (n Interval) Bounds() (low, high float64) {
	if n.To != nil {
		return *n.Value, *n.To
	}
	return *n.Value - n.Tolerance, *n.Value + n.Tolerance
}

// holds allows for the rounding in 0.1 + 0.2.
func (n Interval) holds(x float64) bool {
	low, high := n.Bounds()
	return x >= low-1e-12*math.Abs(low) && x <= high+1e-12*math.Abs(high)
}

func (n Interval) worth() float64 { return share(n.Credit) }

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'g', 12, 64) }

func (n Interval) String() string {
	switch {
	case n.To != nil:
		return formatNumber(*n.Value) + " … " + formatNumber(*n.To)
	case n.Tolerance > 0:
		return formatNumber(*n.Value) + " ± " + formatNumber(n.Tolerance)
	}
	return formatNumber(*n.Value)
}

// Intervals are tried in order.
type Intervals []Interval

func (list Intervals) tidy(clean func(string) string) Intervals {
	for i := range list {
		list[i].Feedback = clean(list[i].Feedback)
	}
	return slices.DeleteFunc(list, func(n Interval) bool { return n.Value == nil })
}

func (list Intervals) check() error {
	if !slices.ContainsFunc(list, func(n Interval) bool { return n.worth() == 1 }) || len(list) > MaxAccepted {
		return fault.Invalid("content.body", "Give between 1 and {{limit}} accepted answers.", "limit", MaxAccepted)
	}
	for _, n := range list {
		if low, high := n.Bounds(); !(low <= high) || math.IsInf(high-low, 0) {
			return fault.Invalid("content.body", "A tolerance cannot be negative, and a range goes from low to high.")
		}
		if !(n.Credit >= 0 && n.Credit <= 1) {
			return errCredit()
		}
	}
	return nil
}

// match returns the first interval that holds the number. Where what was typed
// can be read in two ways, as 1,250 can, the student gets the better one.
func (list Intervals) match(typed string) (best Interval) {
	for _, x := range readings(typed) {
		if i := slices.IndexFunc(list, func(n Interval) bool { return n.holds(x) }); i >= 0 && (best.Value == nil || list[i].Credit > best.Credit) {
			best = list[i]
		}
	}
	return best
}

func (list Intervals) key() string {
	for _, n := range list {
		if n.worth() == 1 {
			low, high := n.Bounds()
			if n.To == nil {
				low, high = *n.Value, *n.Value
			}
			return formatNumber((low + high) / 2)
		}
	}
	return ""
}

func (list Intervals) lines() []string {
	lines := make([]string, len(list))
	for i, n := range list {
		lines[i] = line(n.Credit, n.String(), n.Feedback)
	}
	return lines
}

var (
	fraction = regexp.MustCompile(`^([-+]?)(?:(\d+) )?(\d+) ?/ ?(\d+)$`)
	decimal  = regexp.MustCompile(`^[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?$`)
	// Thousands with their mark, and the decimal mark that goes with it.
	grouped = []struct {
		pattern *regexp.Regexp
		plain   *strings.Replacer
	}{
		{regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$`), strings.NewReplacer(",", "")},
		{regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,})$`), strings.NewReplacer(".", "", ",", ".")},
		{regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:[ ']\d{3})+(?:[.,]\d+)?$`), strings.NewReplacer(" ", "", "'", "", ",", ".")},
	}
)

func readings(typed string) (numbers []float64) {
	typed = strings.NewReplacer("−", "-", "–", "-", "⁄", "/").Replace(text.StraightenQuotes(text.Tidy(width.Fold.String(typed))))
	add := func(s string) {
		if x, err := strconv.ParseFloat(s, 64); err == nil {
			numbers = append(numbers, x)
		}
	}
	if m := fraction.FindStringSubmatch(typed); m != nil {
		var whole, top, bottom float64
		if _, err := fmt.Sscan("0"+m[2]+" "+m[3]+" "+m[4], &whole, &top, &bottom); err == nil && bottom != 0 {
			add(m[1] + strconv.FormatFloat(whole+top/bottom, 'g', -1, 64))
		}
	}
	if decimal.MatchString(typed) {
		add(strings.Replace(typed, ",", ".", 1))
	}
	for _, style := range grouped {
		if style.pattern.MatchString(typed) {
			add(style.plain.Replace(typed))
		}
	}
	return numbers
}

// NumericBody accepts numbers within a tolerance or a range.
type NumericBody struct {
	Answers Intervals `json:"answers"`
	Unit    string    `json:"unit,omitempty" doc:"Shown after the box. Students need not type it."`
}

// Tidy implements Body.
func (b *NumericBody) Tidy(clean func(string) string) {
	b.Answers, b.Unit = b.Answers.tidy(clean), text.Shorten(text.Tidy(b.Unit), fault.MaxName)
}

// Check implements Body.
func (b *NumericBody) Check() error { return b.Answers.check() }

// Options implements Body.
func (b *NumericBody) Options() ([]string, bool) { return nil, false }

func (b *NumericBody) number(answer Answer) string {
	return strings.TrimSuffix(strings.TrimSpace(answer.Text), b.Unit)
}

// Score implements Body.
func (b *NumericBody) Score(answer Answer) (float64, error) {
	if tooLong(answer.Text) != nil || len(readings(b.number(answer))) == 0 {
		return 0, fault.Invalid("answer", "Type a number, such as 12, 2.5 or 3/4.")
	}
	return b.Answers.match(b.number(answer)).worth(), nil
}

// Key implements Body.
func (b *NumericBody) Key() Answer { return Answer{Text: b.Answers.key()} }

// Guess implements Body.
func (b *NumericBody) Guess() float64 { return typedGuess }

// Lines implements Body.
func (b *NumericBody) Lines() []string { return b.Answers.lines() }

func (b *NumericBody) prompt(p *Prompt, _ Order) { p.Unit = b.Unit }

func (b *NumericBody) comments(answer Answer) []string {
	return []string{b.Answers.match(b.number(answer)).Feedback}
}
