package neural

import (
	"math"
	"slices"
)

// LogisticLoss is the mean cross-entropy of a column of logits against targets between 0 and 1.
func (t *Tape) LogisticLoss(logits *Value, targets []float32) float64 {
	mustMatch(logits.Cols, 1)
	mustMatch(logits.Rows, len(targets))
	return t.loss(logits, func(i int, grad []float32) (loss float64, weight float32) {
		z, y := float64(logits.Row(i)[0]), float64(targets[i])
		e := math.Exp(-math.Abs(z))
		grad[0] = float32(0.5 + math.Copysign(1/(1+e)-0.5, z) - y)
		return max(z, 0) - z*y + math.Log1p(e), 1
	})
}

// SoftmaxLoss is the mean cross-entropy of rows of logits against the column that is right for each.
// Each row's loss is multiplied by its weight; nil weights are all 1.
func (t *Tape) SoftmaxLoss(logits *Value, targets []int32, weights []float32) float64 {
	mustMatch(logits.Rows, len(targets))
	return t.loss(logits, func(i int, grad []float32) (loss float64, weight float32) {
		loss, weight = Softmax(grad, logits.Row(i))-float64(logits.Row(i)[targets[i]]), 1
		grad[targets[i]]--
		if weights != nil {
			weight = weights[i]
		}
		return loss, weight
	})
}

func (t *Tape) loss(logits *Value, row func(i int, grad []float32) (float64, float32)) (mean float64) {
	n := logits.Rows
	grad, zeros, losses := t.matrix(n, logits.Cols), t.zero(1, logits.Cols).Row(0), make([]float64, n)
	t.eachRow(n, func(i int) {
		loss, weight := row(i, grad.Row(i))
		losses[i] = loss * float64(weight)
		use.scaleAdd(grad.Row(i), weight/float32(n), grad.Row(i), zeros)
	})
	t.handBack(logits, grad)
	for _, loss := range losses {
		mean += loss / float64(n)
	}
	return mean
}

// Softmax writes the chances that logits stand for to dst, and returns log Σ exp(logit).
func Softmax(dst, logits []float32) float64 {
	mustMatch(len(dst), len(logits))
	top, sum := slices.Max(logits), float32(0)
	for i, z := range logits {
		dst[i] = z - top
	}
	use.exp(dst, dst)
	for _, e := range dst {
		sum += e
	}
	for i := range dst {
		dst[i] *= 1 / sum
	}
	return float64(top) + math.Log(float64(sum))
}

// Dot is the inner product of two vectors.
func Dot(a, b []float32) float32 {
	mustMatch(len(a), len(b))
	return use.dot(a, b)
}

// AddScaled adds scale·x to dst.
func AddScaled(dst []float32, scale float32, x []float32) {
	mustMatch(len(dst), len(x))
	use.scaleAdd(dst, scale, x, dst)
}
