package blueprint

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ogive/ogive/domain/item"
)

// Whatever the editor accepts must compile, and run from the guess to 1 − slip.
func TestEveryAcceptedItemBecomesAQuestion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		it := PoolItem{AllNeeded: rapid.Bool().Draw(t, "all needed"), Curve: item.Curve{
			A: rapid.Float64Range(0.01, item.MaxDiscrimination).Draw(t, "a"), B: rapid.Float64Range(-item.MaxDifficulty, item.MaxDifficulty).Draw(t, "b"),
			C: rapid.Float64Range(0, 0.99).Draw(t, "c"),
		}}
		it.Curve.S = (1 - it.Curve.C) * rapid.Float64Range(0, 0.999).Draw(t, "slip's share")
		require.NoError(t, it.Curve.Check())
		places := map[int64]int{}
		for i := range rapid.IntRange(1, item.MaxLinks).Draw(t, "links") {
			it.Links, places[int64(i)] = append(it.Links, item.Link{ConceptID: int64(i), Importance: float64(1 + i%3)}), i
		}
		question, err := it.question(places)
		require.NoError(t, err)
		none, all := question.Table[0], question.Table[len(question.Table)-1]
		assert.InDelta(t, it.Curve.C, none, 0.0011)
		assert.InDelta(t, 1-it.Curve.S, all, 0.0011)
		for _, chance := range question.Table[:len(question.Table)-1] {
			assert.True(t, chance >= none-1e-9 && chance <= all+1e-9 && chance > 0 && chance < 1, chance)
			if it.AllNeeded {
				assert.InDelta(t, none, chance, 1e-9)
			}
		}
	})
}
