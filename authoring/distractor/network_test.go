package distractor

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/engine/boost"
	"github.com/ogive/ogive/engine/neural"
)

// animalTrials have features that say nothing. Only the vectors tell the one animal from nine other words.
func animalTrials(count int, animals string, rng *rand.Rand) (trials []trial) {
	pack := english.Load()
	others := pack.FindAll("law idea price office train music reason window meeting history bank road letter system week")
	for range count {
		var t trial
		for place, at := 0, rng.IntN(10); place < 10; place++ {
			row, word := boost.Row{Features: make([]float32, featureCount), Relevant: place == at}, others[rng.IntN(len(others))]
			if names := strings.Fields(animals); row.Relevant {
				word = pack.Find(names[rng.IntN(len(names))])
			}
			row.Features[fCosine] = rng.Float32()
			t.rows, t.words, t.features = append(t.rows, row), append(t.words, word), append(t.features, row.Features)
		}
		trials = append(trials, t)
	}
	return trials
}

func TestTheNetworkGeneralisesThroughVectorsAndSurvivesStorage(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	network, err := fitNetwork(t.Context(), animalTrials(400, "dog cat horse sheep rabbit lion", rng), rng)
	require.NoError(t, err)
	stored, err := (&Model{Ranker: Ranker{Network: network}}).Encode()
	require.NoError(t, err)
	model, err := Decode(stored)
	require.NoError(t, err)
	assert.Greater(t, model.Ranker.hitRate(animalTrials(100, "goat elephant monkey pig", rng)), 0.95)
	c := animalTrials(1, "goat", rng)[0].choice
	assert.Equal(t, network.corrections(c), model.Ranker.Network.corrections(c))
}

func TestTheLossDoublesWhereTheCorrectionIsPredicted(t *testing.T) {
	r := newRecurrent([]string{"at", "in"}, nil, rand.New(rand.NewPCG(1, 1)))
	logits := neural.NewTape(1).Constant(2, 2)
	logits.Row(0)[0], logits.Row(1)[1] = 1, 1
	assert.Equal(t, []float32{2, 1}, r.lossWeights(logits, []reading{{key: "at"}, {key: "at"}}))
}
