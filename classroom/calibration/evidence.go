package calibration

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// Evidence is answers to a bank's items, marked by the present keys.
type Evidence struct {
	// Pool holds the items that were answered, with their authored values.
	Pool     blueprint.Pool
	Items    []Subject
	Sittings []Sitting

	read     *gorm.DB
	servable map[int64]blueprint.PoolItem
	places   map[int64]int32
	likeness map[items.Ref]items.Likeness
	versions map[items.Ref]items.Version
}

// Subject is an item that has answers.
type Subject struct {
	items.Version
	Question item.Question
	// Options are those of an item in which one is chosen, and Key the right one, from 1.
	Options []string
	Key     int
}

// Sitting is an attempt, or one student's row of an answer sheet.
type Sitting struct {
	// ClassID is 0 on paper, and SheetID otherwise.
	ClassID, SheetID int64
	Simulated        bool
	StartedAt        time.Time
	Answers          []Marked
}

// Marked is one answer.
type Marked struct {
	// Item is a place in the evidence's items.
	Item   int32
	Credit float32
	// Seconds is 0 on paper.
	Seconds float32
	// Option counts from 1, and is 0 if none is known.
	Option uint8
}

// newEvidence takes answers to the named items, which it reads at once, or else to any.
func newEvidence(read *gorm.DB, bankID int64, only ...int64) (*Evidence, error) {
	pool, err := blueprint.WholeBank(read, bankID, only...)
	e := &Evidence{
		Pool: blueprint.Pool{Tree: pool.Tree}, read: read,
		servable: map[int64]blueprint.PoolItem{}, places: map[int64]int32{}, likeness: map[items.Ref]items.Likeness{},
	}
	for _, it := range pool.Items {
		e.servable[it.ItemID] = it
	}
	if err == nil && only != nil {
		e.versions, err = items.LoadVersions(read, items.Refs(pool.Items, func(it blueprint.PoolItem) items.Ref { return it.Ref }))
	}
	return e, err
}

// mark marks an answer to some version by the item's present key. Without the
// answer itself, its score counts only if the key has not changed. It returns
// false for an item that is not approved or now reads differently.
func (e *Evidence) mark(ref items.Ref, answer *item.Answer, score float64) (Marked, bool, error) {
	it, servable := e.servable[ref.ItemID]
	if !servable {
		return Marked{}, false, nil
	}
	if _, known := e.likeness[ref]; !known {
		if err := e.compare(ref); err != nil {
			return Marked{}, false, err
		}
	}
	likeness := e.likeness[ref]
	if likeness == items.Different || likeness == items.SameWording && answer == nil {
		return Marked{}, false, nil
	}
	place, err := e.placeOf(it)
	if err != nil {
		return Marked{}, false, err
	}
	marked := Marked{Item: place, Credit: float32(score)}
	if answer == nil || answer.Skipped {
		return marked, true, nil
	}
	if e.Items[place].Key > 0 && len(answer.Choices) == 1 {
		marked.Option = uint8(answer.Choices[0] + 1)
	}
	if likeness == items.SameWording || math.IsNaN(score) {
		score, unfit := e.Items[place].Question.Body.Score(*answer)
		marked.Credit = float32(score)
		return marked, unfit == nil, nil
	}
	return marked, true, nil
}

// compare notes how like some versions are to those in use.
func (e *Evidence) compare(refs ...items.Ref) error {
	inUse := map[items.Ref]int{}
	for _, ref := range refs {
		if it, servable := e.servable[ref.ItemID]; servable {
			inUse[ref] = it.Version
		}
	}
	likenesses, err := items.Likenesses(e.read, inUse)
	maps.Copy(e.likeness, likenesses)
	return err
}

func (e *Evidence) placeOf(it blueprint.PoolItem) (int32, error) {
	if place, ok := e.places[it.ItemID]; ok {
		return place, nil
	}
	version, loaded := e.versions[it.Ref]
	var err error
	if !loaded {
		if version, err = items.LoadVersion(e.read, it.Ref); err != nil {
			return 0, err
		}
	}
	subject := Subject{Version: version}
	if subject.Question, err = version.Content.Decode(); err != nil {
		return 0, err
	}
	subject.Options, subject.Key = singleChoice(subject.Question)
	e.places[it.ItemID], e.Items, e.Pool.Items = int32(len(e.Items)), append(e.Items, subject), append(e.Pool.Items, it)
	return e.places[it.ItemID], nil
}

// singleChoice returns the options and the key, from 1, of a question that takes exactly one option.
func singleChoice(q item.Question) (options []string, key int) {
	options, _ = q.Body.Options()
	right := q.Body.Key().Choices
	if _, refused := q.Body.Score(item.Answer{Choices: []int{0, 1}}); len(options) < 2 || len(right) != 1 || refused == nil {
		return nil, 0
	}
	return options, right[0] + 1
}

// addAttempts leaves out practice, in which students see keys and learn as they go.
func (e *Evidence) addAttempts(bankID int64, simulatedToo bool) error {
	counted := e.read.Table("attempts").Joins("JOIN assignments ON assignments.id = assignment_id JOIN tests ON tests.id = test_id").
		Where("bank_id = ? AND kind <> ? AND answered > 0 AND (? OR NOT simulated)", bankID, blueprint.Practice, simulatedToo).Session(&gorm.Session{})
	attempts, err := db.All[struct {
		ID, ClassID int64
		Simulated   bool
		StartedAt   time.Time
	}](counted.Select("attempts.id, class_id, simulated, started_at").Order("attempts.id"))
	if err != nil {
		return err
	}
	// Short reads let SQLite fold its journal in meanwhile.
	const batch = 500
	for some := range slices.Chunk(attempts, batch) {
		places, ids := make(map[int64]int, len(some)), make([]int64, len(some))
		for i, attempt := range some {
			places[attempt.ID], ids[i] = len(e.Sittings), attempt.ID
			e.Sittings = append(e.Sittings, Sitting{ClassID: attempt.ClassID, Simulated: attempt.Simulated, StartedAt: attempt.StartedAt})
		}
		if err := e.addResponses(ids, places); err != nil {
			return err
		}
	}
	return nil
}

// GivenAway lists the answers that got full credit in a repair, which say nothing of their item.
const GivenAway = `SELECT a.id, c.item_id FROM corrections c JOIN attempts a ON a.assignment_id = c.assignment_id
	WHERE c.remedy = 'credit' AND c.id IN (SELECT MAX(id) FROM corrections GROUP BY assignment_id, item_id)`

type storedAnswer struct {
	items.Ref
	answer string
	score  float64
}

func (e *Evidence) addResponses(attemptIDs []int64, places map[int64]int) error {
	type response struct {
		storedAnswer
		attemptID, milliseconds int64
	}
	rows, err := e.read.Raw(`SELECT attempt_id, item_id, item_version, answer, score, milliseconds FROM responses WHERE attempt_id IN ? AND unscored = ''
		AND (attempt_id, item_id) NOT IN (`+GivenAway+`) ORDER BY attempt_id, position`, attemptIDs).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	var responses []response
	for rows.Next() {
		var r response
		if err := rows.Scan(&r.attemptID, &r.ItemID, &r.Version, &r.answer, &r.score, &r.milliseconds); err != nil {
			return err
		}
		responses = append(responses, r)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	marks := map[storedAnswer]*Marked{}
	for _, r := range responses {
		marked, known := marks[r.storedAnswer]
		if !known {
			var answer item.Answer
			if err := json.Unmarshal([]byte(r.answer), &answer); err != nil {
				return err
			}
			if own, counts, err := e.mark(r.Ref, &answer, r.score); err != nil {
				return err
			} else if counts {
				marked = &own
			}
			marks[r.storedAnswer] = marked
		}
		if marked != nil {
			sitting := &e.Sittings[places[r.attemptID]]
			marked.Seconds = float32(r.milliseconds) / 1000
			sitting.Answers = append(sitting.Answers, *marked)
		}
	}
	return nil
}

// topScores returns the number of steps of each item: the fewest that tell its credits apart, up to 4.
func (e *Evidence) topScores() []int {
	const finest = 4
	// Bit k says that some credit is no multiple of 1/k.
	unfit := make([]uint8, len(e.Items))
	for _, sitting := range e.Sittings {
		for _, answer := range sitting.Answers {
			for k := 1; k < finest && answer.Credit > 0 && answer.Credit < 1; k++ {
				if scaled := float64(answer.Credit) * float64(k); k == 1 || math.Abs(scaled-math.Round(scaled)) > 0.02 {
					unfit[answer.Item] |= 1 << k
				}
			}
		}
	}
	tops := make([]int, len(e.Items))
	for j := range tops {
		for tops[j] = 1; unfit[j]>>tops[j]&1 == 1; {
			tops[j]++
		}
	}
	return tops
}
