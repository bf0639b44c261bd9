package api_test

import (
	"strings"
	"testing"

	"github.com/ogive/ogive/authoring/exercise"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/reference"
)

// BenchmarkGapFill is cold, with the pack still packed, in its first part if that runs once.
func BenchmarkGapFill(b *testing.B) {
	c, text := apitest.New(b).Staff("Ann", access.Teacher, ""), exercise.Plan{Text: strings.Repeat(article+"\n", 6)}
	realec := filesOf("realec", string(reference.Read(b, "gapfill/realec-dev.tar.gz")))
	var id int64
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"text-cold", func() { makeExercise(c, text) }},
		{"text-warm", func() { makeExercise(c, text) }},
		{"import", func() { id = importCorpus(c, realec).ID }},
		{"search-rare", func() { c.Must("GET /corpora/%d/sentences?q=zebra", nil, id) }},
		{"search-type", func() { c.Must("GET /corpora/%d/sentences?q=because&type=Articles", nil, id) }},
		{"errors", func() { makeExercise(c, exercise.Plan{CorpusID: id}) }},
	} {
		b.Run(part.name, func(b *testing.B) {
			for b.Loop() {
				part.run()
			}
		})
	}
}
