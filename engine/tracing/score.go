package tracing

import (
	"math"
	"slices"
)

// A Score says how well chances foretold answers, pooled over all of them.
type Score struct {
	// AUC is the chance that a correct answer was given a higher chance than a wrong one. It is ½ without both.
	AUC float64 `json:"auc"`
	// F1 and Accuracy take a chance of ½ or more to foretell a correct answer.
	F1       float64 `json:"f1"`
	Accuracy float64 `json:"accuracy"`
	LogLoss  float64 `json:"log_loss"`
	Answers  int     `json:"answers"`
}

// Evaluate scores the chances that PredictAll gave.
func Evaluate(students []History, chances [][]float64) Score {
	var right, wrong []float64
	var hits, alarms, loss float64
	for i, history := range students {
		for at, answer := range history {
			p := chances[i][at]
			if answer.Correct {
				right, hits, loss = append(right, p), hits+float64(flag(p >= 0.5)), loss-math.Log(p)
			} else {
				wrong, alarms, loss = append(wrong, p), alarms+float64(flag(p >= 0.5)), loss-math.Log(1-p)
			}
		}
	}
	n := float64(max(len(right)+len(wrong), 1))
	return Score{
		AUC: auc(right, wrong), F1: 2 * hits / max(hits+alarms+float64(len(right)), 1),
		Accuracy: (hits + float64(len(wrong)) - alarms) / n, LogLoss: loss / n, Answers: len(right) + len(wrong),
	}
}

// auc counts a tie as half.
func auc(right, wrong []float64) float64 {
	if len(right) == 0 || len(wrong) == 0 {
		return 0.5
	}
	slices.Sort(right)
	slices.Sort(wrong)
	below, upTo, wins := 0, 0, 0.0
	for _, p := range right {
		for below < len(wrong) && wrong[below] < p {
			below++
		}
		for upTo < len(wrong) && wrong[upTo] <= p {
			upTo++
		}
		wins += float64(below+upTo) / 2
	}
	return wins / float64(len(right)) / float64(len(wrong))
}
