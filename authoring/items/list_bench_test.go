package items_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

// BenchmarkList pages and searches a bank of 100,000 items over HTTP. Words
// follow Zipf's law, and searches are what has been typed of one or two of them.
func BenchmarkList(b *testing.B) {
	s := apitest.New(b)
	l, rng := s.Lesson("Large", 0), rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 30_000)
	for i := range vocabulary {
		for range 3 + rng.IntN(6) {
			vocabulary[i] += string(rune('a' + rng.IntN(26)))
		}
	}
	zipf := rand.NewZipf(rng, 1.05, 2, uint64(len(vocabulary)-1))
	word := func() string { return vocabulary[zipf.Uint64()] }
	var outline strings.Builder
	for i := range 500 {
		fmt.Fprintf(&outline, "Unit %d\n Topic %d\n  Concept %d\n", i/100, i/10, i)
	}
	nodes := apitest.Call[[]tree.Node](l.Teacher, "POST /banks/%d/outline", apitest.Map{"outline": outline.String()}, l.Bank.ID)
	concepts, author := tree.Tree(nodes).Concepts(), s.Actor(l.Teacher)
	for range 50 {
		batch := make([]items.Prepared, 2000)
		for i := range batch {
			var stem string
			for range 18 {
				stem += word() + " "
			}
			draft := apitest.ChoiceItem(stem, concepts[rng.IntN(len(concepts))].ID)
			draft.Parameters.B, draft.Tags, draft.Unfinished = new(max(min(rng.NormFloat64(), 4), -4)), []string{fmt.Sprint("tag", rng.IntN(40))}, rng.IntN(200) == 0
			var err error
			batch[i], err = items.Prepare(draft)
			require.NoError(b, err)
		}
		require.NoError(b, s.DB.Write(b.Context(), func(tx *gorm.DB) error {
			_, err := items.Insert(tx, author, l.Bank.ID, batch)
			return err
		}))
	}
	if s.DB.Dialect == db.Postgres {
		// What autovacuum does within a minute.
		require.NoError(b, s.DB.Read(b.Context()).Exec("VACUUM ANALYZE items, item_concepts, item_tags, item_comments, nodes").Error)
	}
	typed := func() string { w := word(); return w[:1+rng.IntN(len(w))] }
	filter := func() string {
		return []string{
			fmt.Sprint("node_id=", nodes[rng.IntN(len(nodes))].ID), fmt.Sprint("tag=tag", rng.IntN(40)), fmt.Sprint("difficulty=", 1+rng.IntN(5)),
			"status=draft", "type=essay", fmt.Sprint("author_id=", author.ID), "flag=duplicate", "flag=commented",
		}[rng.IntN(8)]
	}
	for _, c := range []struct {
		name  string
		query func() string
	}{
		{"page", func() string { return fmt.Sprint("page=", 1+rng.IntN(100)) }},
		{"search", func() string { return "q=" + typed() }},
		{"two words", func() string { return "q=" + word() + "+" + typed() }},
		{"filter", filter},
		{"search and filter", func() string { return "q=" + typed() + "&" + filter() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				l.Teacher.Must("GET /banks/%d/items?%s", nil, l.Bank.ID, c.query())
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
