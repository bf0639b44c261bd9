package bayesnet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// MaxParents bounds a question's table at 256 states.
const MaxParents = 8

// Question is a node that is answered rightly or wrongly.
type Question struct {
	// Concepts are the parents, as indices into the network's concepts.
	Concepts []int
	// Table[s] is P(correct) when bit i of s says whether Concepts[i] is known.
	Table []float64
}

// Curve holds the parameters of
//
//	G(x) = 1 − (1−c)(1+exp(−1.7ab)) / (1+exp(1.7a(x−b))).
type Curve struct {
	Discrimination, Difficulty, Guess, Slip float64
}

// At returns G(x). G(0) is the guess.
func (c Curve) At(x float64) float64 {
	slope := 1.7 * c.Discrimination
	return 1 - (1-c.Guess)*(1+math.Exp(-slope*c.Difficulty))/(1+math.Exp(slope*(x-c.Difficulty)))
}

// Top returns the x at which G(x) = 1 − slip.
func (c Curve) Top() float64 {
	slope := 1.7 * c.Discrimination
	return c.Difficulty + math.Log((1-c.Guess)*(1+math.Exp(-slope*c.Difficulty))/c.Slip-1)/slope
}

func (c Curve) validate() error {
	switch {
	case !(c.Discrimination > 0):
		return fmt.Errorf("discrimination is %g, and must be above 0", c.Discrimination)
	case !(c.Guess >= 0):
		return fmt.Errorf("guess is %g, and must not be negative", c.Guess)
	case !(c.Slip > 0 && c.Slip < 1-c.Guess):
		return fmt.Errorf("slip is %g, and must be above 0 and below 1 - guess", c.Slip)
	case math.IsInf(c.Top(), 0) || math.IsNaN(c.Top()):
		return errors.New("discrimination and difficulty are too extreme to compute with")
	}
	return nil
}

// CurveQuestion spreads G evenly over the parent states, ranked by the number
// of known concepts and then by their summed importance. Tied states share
// their mean rank. A nil importance weighs all concepts alike.
func CurveQuestion(concepts []int, importance []float64, curve Curve) (Question, error) {
	if err := cmp.Or(checkParents(concepts), curve.validate()); err != nil {
		return Question{}, err
	}
	if importance != nil && len(importance) != len(concepts) {
		return Question{}, fmt.Errorf("%d importances for %d concepts", len(importance), len(concepts))
	}
	states := 1 << len(concepts)
	order, weight := make([]int, states), make([]float64, states)
	for state := range order {
		order[state] = state
		for i, w := range importance {
			weight[state] += w * float64(state>>i&1)
		}
	}
	compare := func(s, t int) int {
		byCount := cmp.Compare(bits.OnesCount(uint(s)), bits.OnesCount(uint(t)))
		if byCount != 0 || math.Abs(weight[s]-weight[t]) < 1e-9 {
			return byCount
		}
		return cmp.Compare(weight[s], weight[t])
	}
	slices.SortFunc(order, compare)

	table, step := make([]float64, states), curve.Top()/float64(states-1)
	for first, end := 0, 0; first < states; first = end {
		for end < states && compare(order[first], order[end]) == 0 {
			end++
		}
		for _, state := range order[first:end] {
			table[state] = max(0, curve.At(float64(first+end-1)/2*step))
		}
	}
	return Question{Concepts: concepts, Table: table}, nil
}

// ConjunctiveQuestion needs every concept:
//
//	P(correct) = Π(1−slips[i]) over known concepts × Π guesses[i] over the others.
func ConjunctiveQuestion(concepts []int, slips, guesses []float64) (Question, error) {
	if err := checkParents(concepts); err != nil {
		return Question{}, err
	}
	if len(slips) != len(concepts) || len(guesses) != len(concepts) {
		return Question{}, fmt.Errorf("%d slips and %d guesses for %d concepts", len(slips), len(guesses), len(concepts))
	}
	table := []float64{1}
	for i, slip := range slips {
		if !(slip >= 0 && guesses[i] >= 0 && slip+guesses[i] < 1) {
			return Question{}, fmt.Errorf("slip %g and guess %g must not be negative, and must sum to less than 1", slip, guesses[i])
		}
		table = extend(table, guesses[i], 1-slip)
	}
	return Question{Concepts: concepts, Table: table}, nil
}

// extend doubles a product table with one more concept as its highest bit.
func extend(table []float64, unknown, known float64) []float64 {
	half := len(table)
	table = append(table, table...)
	for s := range half {
		table[s] *= unknown
		table[half+s] *= known
	}
	return table
}

func checkParents(concepts []int) error {
	if len(concepts) == 0 || len(concepts) > MaxParents {
		return fmt.Errorf("a question needs 1 to %d concepts, and has %d", MaxParents, len(concepts))
	}
	for i, concept := range concepts {
		if slices.Contains(concepts[:i], concept) {
			return fmt.Errorf("concept %d is listed twice", concept)
		}
	}
	return nil
}

// QuestionsNeeded is the number of one-concept questions that settle a concept
// either way from even odds, with one to spare.
func QuestionsNeeded(guess, slip float64) int {
	weakest := min(math.Log((1-slip)/guess), math.Log((1-guess)/slip))
	return int(math.Ceil(math.Log(Threshold/(1-Threshold))/weakest)) + 1
}
