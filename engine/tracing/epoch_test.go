package tracing

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkEpoch trains on random answers, as many and on as many items as Statics2011 has.
func BenchmarkEpoch(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	items, students := make([]Item, 1223), make([]History, 195)
	for i := range students {
		for range 10 + random.IntN(1120) {
			at := len(students[i]) + random.IntN(90)
			items[at].ID, items[at].Concepts = int64(at+1), []int64{int64(at/12 + 1)}
			students[i] = append(students[i], Answer{&items[at], random.IntN(4) > 0})
		}
	}
	for _, kind := range []Kind{DKT, SGRUR} {
		b.Run(string(kind), func(b *testing.B) {
			c := new(Model).newCourse(newNetwork(architectures[kind], students, random), students, 0, random)
			for b.Loop() {
				_, err := c.epoch(b.Context())
				require.NoError(b, err)
			}
		})
	}
}
