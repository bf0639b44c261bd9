package api_test

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/knowledge"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/bigschool"
)

var schoolScale = flag.Float64("school-scale", 1.0/16, "the share of 2,000 students and 5 million answers that BenchmarkKnowledge builds")

// BenchmarkKnowledge reports the median and the slowest of each request, in a class with a year of answers.
func BenchmarkKnowledge(b *testing.B) {
	s := apitest.Empty(b)
	require.NoError(b, bigschool.Build(b.Context(), s.School, bigschool.Options{Scale: *schoolScale, Seed: 1}))
	in, err := db.One[struct{ OwnerID, BankID, ClassID int64 }](s.DB.Read(b.Context()).Raw("SELECT owner_id, bank_id, class_id FROM tests JOIN assignments ON test_id = tests.id LIMIT 1"))
	require.NoError(b, err)
	began := time.Now()
	require.NoError(b, s.Knowledge.TrainNow(b.Context(), in.BankID))
	took, teacher := time.Since(began), s.As(in.OwnerID)
	class := apitest.Get[knowledge.Class](teacher, "/classes/%d/knowledge/%d", in.ClassID, in.BankID)
	b.Logf("%s, trained on %d answers in %v", class.Model.Summary.Chosen.Kind, class.Model.Summary.Answers, took)
	test := apitest.Call[blueprint.Test](teacher, "POST /tests", blueprint.Draft{
		BankID: in.BankID, Name: "Practice", Kind: blueprint.Practice, Settings: blueprint.Settings{NodeIDs: class.ToAssign, Policy: tracing.DefaultPolicy},
	})
	teacher.Must("POST /tests/%d/assignments", Map{"audiences": []Map{{"class_id": in.ClassID}}}, test.ID)

	times := map[string][]time.Duration{}
	timed := func(name string, request func()) {
		began := time.Now()
		request()
		times[name] = append(times[name], time.Since(began))
	}
	for i := 0; b.Loop(); i++ {
		student := s.As(class.Students[i%len(class.Students)].ID)
		var state delivery.State
		timed("start", func() {
			state = apitest.Call[delivery.State](student, "POST /banks/%d/recommended-practice", nil, in.BankID)
		})
		for !state.Finished {
			timed("answer", func() {
				state = apitest.Call[delivery.Receipt](student, "POST /attempts/%d/answers", delivery.Submission{Position: state.Position, Answer: item.Answer{Choices: []int{0}}}, state.AttemptID).Next
			})
		}
		timed("class", func() { teacher.Must("GET /classes/%d/knowledge/%d", nil, in.ClassID, in.BankID) })
		timed("student", func() {
			teacher.Must("GET /classes/%d/knowledge/%d/students/%d", nil, in.ClassID, in.BankID, student.ID)
		})
		timed("structure", func() { teacher.Must("GET /banks/%d/structure", nil, in.BankID) })
	}
	for name, own := range times {
		slices.Sort(own)
		b.ReportMetric(own[len(own)/2].Seconds()*1000, name+"-ms")
		b.ReportMetric(own[len(own)-1].Seconds()*1000, name+"-max-ms")
	}
}
