package bigschool

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
)

// Library is the name of the one very large bank that Furnish adds.
const Library = "Library"

// Furnish adds what only a measurement of the whole product needs. At scale 1,
// the audit log gets 300,000 entries, and teacher1 a second bank of 100,000 items
// in 1,000 concepts. Their first bank is calibrated, and its knowledge model trained.
func Furnish(ctx context.Context, s *school.School, o Options) error {
	first, err := db.One[struct{ ID, OwnerID int64 }](s.DB.Read(ctx).Table("banks").Order("id"))
	if err != nil {
		return err
	}
	b, t := &builder{School: s, rng: rand.New(rand.NewPCG(o.Seed, 2))}, new(teacher)
	if t.Actor, err = s.Access.ActorOf(ctx, first.OwnerID); err != nil {
		return err
	}
	return o.run(ctx, []stage{
		{"audit log", func(ctx context.Context) error { return b.addAuditLog(ctx, int(o.Scale*300_000)) }},
		{"library", func(ctx context.Context) error { return b.addLibrary(ctx, t, int(math.Ceil(o.Scale*20))) }},
		{"calibration", func(ctx context.Context) error {
			_, err := s.Calibration.RunNow(ctx, first.ID)
			return err
		}},
		{"knowledge", func(ctx context.Context) error { return s.Knowledge.TrainNow(ctx, first.ID) }},
	})
}

func (b *builder) addLibrary(ctx context.Context, t *teacher, units int) error {
	const conceptsInUnit, rounds = 50, 100 / itemsOfConcept
	concepts, err := b.addBank(ctx, t, Library, units, conceptsInUnit)
	if err != nil {
		return err
	}
	words := b.writer()
	for unit := range slices.Chunk(slices.Repeat(concepts, rounds), conceptsInUnit) {
		if err := b.addItems(ctx, t, unit, words); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addAuditLog(ctx context.Context, entries int) error {
	taught, err := db.All[struct{ TeacherID, StudentID int64 }](b.DB.Read(ctx).Raw(
		"SELECT teacher_id, student_id FROM enrolments JOIN class_teachers USING (class_id) ORDER BY class_id, student_id"))
	if err != nil {
		return err
	}
	actions, events := []string{"marks.changed", "marks.changed", "response.marked", "item.updated"}, make([]audit.Event, entries)
	for i := range events {
		pair := taught[b.rng.IntN(len(taught))]
		events[i] = audit.Event{ActorID: pair.TeacherID, SubjectID: pair.StudentID, Action: actions[i%len(actions)], Message: text.Message{
			Template: "Changed the mark of {{name}} in {{column}}", Params: map[string]string{"name": b.personName(), "column": fmt.Sprint("Homework ", 1+i%12)},
		}}
	}
	return b.DB.Write(ctx, func(tx *gorm.DB) error { return audit.Record(tx, events...) })
}
