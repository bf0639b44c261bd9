package tracing

import "math"

// A family is a kind of sparse feature. The weights of one family share a prior variance.
type family uint64

const (
	ofItem family = iota
	ofConcept
	conceptPractice // counts of answers, for each concept
	conceptSlope    // levels and trends, for each concept
	itemSlope       // the same for each item: its discrimination
	afterItem       // an item, after a certain other one
	lastPair        // an item, with the surprise of the answer just before
	nearPair        // the same, a few answers back
	farPair
	conceptPair // a concept, with the level of one met lately
	families
)

// The precision of each family's prior, before the data has its say.
var startPrecisions = [families]float64{1, 2, 30, 20, 20, 20, 5, 20, 40, 10}

// A term is a sparse feature's value. Its key is a hash, with the family in the lowest bits.
type term struct {
	key   uint64
	value float32
}

const familyBits = 4

func familyOf(key uint64) family { return family(key & (1<<familyBits - 1)) }

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// features describe a student who is about to answer an item.
type features struct {
	shared [sharedFeatures]float32
	terms  []term
}

// The first shared features, whose weights are known well enough to predict without training.
const (
	constant = iota
	expectedEase
	overallLevel
	conceptLevel
	conceptAnswers
	sharedFeatures = 48
)

var startWeights = [sharedFeatures]float32{expectedEase: 1, overallLevel: 1, conceptLevel: 1, conceptAnswers: 0.1}

func (f *features) add(kind family, a, b int64, value float32) {
	if value != 0 {
		f.terms = append(f.terms, term{mix(mix(uint64(a)<<familyBits|uint64(kind))+uint64(b))<<familyBits | uint64(kind), value})
	}
}

var smallLogs = func() (logs [1024]float32) {
	for n := range logs {
		logs[n] = float32(math.Log1p(float64(n)))
	}
	return logs
}()

// logCount is log(1 + n), and 0 below zero.
func logCount(n float32) float32 {
	if n < float32(len(smallLogs)) {
		return smallLogs[int(max(n, 0))]
	}
	return float32(math.Log1p(float64(n)))
}

func flag(on bool) float32 { return Answer{Correct: on}.outcome() }

// trend is about how many log-odds better than usual the recent answers were.
func (r *Record) trend(i int) float32 { return r.Trends[i] / (r.Weights[i] + 1) }

func (r *Record) describe(out []float32, share float32) []float32 {
	for i, x := range [...]float32{logCount(r.Right), logCount(r.Wrong), logCount(r.Streak), logCount(-r.Streak), flag(r.Answers() == 0), r.Variance} {
		out[i] += share * x
	}
	for i := range decays {
		out[6+i] += share * r.trend(i)
	}
	return out[6+len(decays):]
}

func (f *features) describe(s *State, it *Item) {
	f.shared, f.terms = [sharedFeatures]float32{constant: 1, expectedEase: it.Ease, overallLevel: s.Overall.Level}, f.terms[:0]
	forConcepts := s.Overall.describe(f.shared[conceptAnswers+1:], 1)
	share, rest := 1/float32(len(it.tags())), forConcepts
	for _, id := range it.tags() {
		r := s.concept(id)
		f.shared[conceptLevel] += share * r.Level
		f.shared[conceptAnswers] += share * logCount(r.Right+r.Wrong)
		rest = r.describe(forConcepts, share)
		if r.Answers() > 0 {
			gap := logCount(s.Overall.At - r.At)
			rest[0] += share * gap
			rest[1] += share * gap * r.trend(1)
		}
		f.add(ofConcept, id, 0, share)
		f.add(conceptPractice, id, 0, share*logCount(r.Right))
		f.add(conceptPractice, id, 1, share*logCount(r.Wrong))
		f.add(conceptSlope, id, 0, share*r.Level)
		f.add(conceptSlope, id, 1, share*s.Overall.Level)
		f.add(conceptSlope, id, 2, share*r.trend(0))
		f.add(conceptSlope, id, 3, share*flag(r.Answers() == 0))
	}
	for _, other := range s.Lately {
		if other != 0 && other != it.MainConcept() {
			f.add(conceptPair, it.MainConcept(), other, s.concept(other).Level)
		}
	}
	last, tries := s.Recent[0], s.tries(it.ID)
	sameConcept, sameItem := flag(last.Concept == it.MainConcept()), flag(it.ID != 0 && last.Item == it.ID)
	tried := flag(tries != Tries{})
	copy(rest[2:], []float32{
		last.Surprise, s.Recent[1].Surprise, s.Recent[2].Surprise, sameConcept, sameConcept * last.Surprise, sameItem, sameItem * flag(tries.Correct),
		tried, flag(tries.Correct), logCount(float32(tries.Right)), logCount(float32(tries.Wrong)),
		s.Overall.Level * s.Overall.Level, s.Overall.Level * f.shared[conceptLevel], f.shared[conceptLevel] * f.shared[conceptLevel],
		s.Overall.trend(1) * s.Overall.trend(1), s.Overall.trend(2) * s.Overall.trend(2), s.Overall.trend(1) * s.Overall.Level,
		s.Overall.trend(0) * s.Overall.trend(2), last.Surprise * s.Recent[1].Surprise,
	})
	if it.ID != 0 {
		f.describeItem(s, it.ID)
	}
}

func (f *features) describeItem(s *State, id int64) {
	f.add(ofItem, id, 0, 1)
	f.add(itemSlope, id, 0, s.Overall.Level+f.shared[conceptLevel])
	f.add(itemSlope, id, 1, s.Overall.trend(1))
	f.add(afterItem, id, s.Recent[0].Item, 1)
	for back, past := range s.Recent {
		kind := farPair
		if back == 0 {
			kind = lastPair
		} else if back < 4 {
			kind = nearPair
		}
		f.add(kind, id, past.Item, past.Surprise)
	}
}
