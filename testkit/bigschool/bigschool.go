// Package bigschool builds a large school with a year of work, to be measured.
//
// At scale 1 it has 2,000 students in 80 groups, and 80 teachers who each teach
// five of them. A teacher has a bank of 1,250 items, and has given 20 tests of 25
// questions: 100,000 items and 5 million answers in all. Each class also has typed
// marks, and a test that nobody has begun.
//
// People, items, tests and marks are made by the features themselves. Attempts are
// loaded in bulk: their items are drawn at random, not adaptively, their answers
// follow the items' curves, and their outcomes come from the real engines.
package bigschool

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
)

// Password is that of "admin", and of "teacher1".
const Password = "a very large school"

const (
	fullTeachers, groupSize, classesTaught = 80, 25, 5
	testsGiven, testLength                 = 20, 25
)

// Options say what to build.
type Options struct {
	// Scale is the share of the full size. Below 1/16, teachers have fewer classes too.
	Scale float64
	Seed  uint64
	// Stage, if set, is told what is being built.
	Stage func(name string)
}

type builder struct {
	*school.School
	rng *rand.Rand

	admin    access.Actor
	teachers []*teacher
	// ability is each student's, on the items' scale.
	ability map[int64]float64
}

type teacher struct {
	access.Actor
	classes []class
	bank    itemBank
	tests   []givenTest
}

type class struct {
	id       int64
	students []int64
}

// Build fills an empty school that nothing else is using. The same options give the same school.
func Build(ctx context.Context, s *school.School, o Options) error {
	if inUse, err := db.Exists(s.DB.Read(ctx).Table("users")); err != nil || inUse {
		return errors.Join(errors.New("bigschool: the database must be empty"), err)
	}
	b := &builder{School: s, rng: rand.New(rand.NewPCG(o.Seed, 1)), ability: map[int64]float64{}}
	b.teachers = make([]*teacher, max(1, int(math.Round(o.Scale*fullTeachers))))
	return o.run(ctx, []stage{{"staff", b.addStaff}, {"classes", b.addClasses}, {"items", b.addBanks}, {"tests", b.addTests}, {"marks", b.addMarks}, {"answers", b.addAttempts}})
}

type stage struct {
	name string
	run  func(context.Context) error
}

func (o Options) run(ctx context.Context, stages []stage) error {
	for _, step := range stages {
		if o.Stage != nil {
			o.Stage(step.name)
		}
		if err := step.run(ctx); err != nil {
			return fmt.Errorf("bigschool: %s: %w", step.name, err)
		}
	}
	return nil
}

func (b *builder) addStaff(ctx context.Context) error {
	token, err := b.Access.NewSetupToken(ctx)
	if err != nil {
		return err
	}
	id, err := b.Access.SetUp(ctx, access.Setup{Token: token, Name: "Admin", Username: "admin", Password: Password})
	if err != nil {
		return err
	}
	if b.admin, err = b.Access.ActorOf(ctx, id); err != nil {
		return err
	}
	const departmentSize = 10
	for i := range b.teachers {
		draft, role := access.UserDraft{Profile: access.Profile{
			Name: b.personName(), Username: fmt.Sprint("teacher", i+1), Department: fmt.Sprint("Department ", i/departmentSize+1),
		}}, access.Teacher
		switch {
		case i == 0:
			draft.Password = Password
		case i%departmentSize == 1:
			role = access.Head
		}
		roleID, err := access.RoleID(b.DB.Read(ctx), role)
		if err != nil {
			return err
		}
		draft.RoleIDs = []int64{roleID}
		user, err := b.Access.SaveUser(ctx, b.admin, 0, draft)
		if err != nil {
			return err
		}
		b.teachers[i] = new(teacher)
		if b.teachers[i].Actor, err = b.Access.ActorOf(ctx, user.ID); err != nil {
			return err
		}
	}
	return nil
}

// addClasses has each teacher bring in one group, which the next four teach too.
func (b *builder) addClasses(ctx context.Context) error {
	for group := range b.teachers {
		newcomers := make([]roster.Newcomer, groupSize)
		for i := range newcomers {
			newcomers[i] = roster.Newcomer{Name: b.personName(), ExternalID: fmt.Sprintf("S%03d%02d", group+1, i+1)}
		}
		var students []int64
		for subject := range min(classesTaught, len(b.teachers)) {
			t := b.teachers[(group+subject)%len(b.teachers)]
			created, err := b.Roster.Create(ctx, t.Actor, roster.ClassDraft{Name: fmt.Sprintf("Group %d, subject %d", group+1, subject+1)})
			if err != nil {
				return err
			}
			if subject == 0 {
				added, err := b.Roster.AddStudents(ctx, t.Actor, created.ID, newcomers)
				if err != nil {
					return err
				}
				for _, student := range added {
					students, b.ability[student.ID] = append(students, student.ID), b.rng.NormFloat64()
				}
			} else if err := b.DB.Write(ctx, func(tx *gorm.DB) error { return roster.Enrol(tx, created.ID, students) }); err != nil {
				return err
			}
			t.classes = append(t.classes, class{created.ID, students})
		}
	}
	return nil
}

// word returns an invented word of two or three syllables.
func (b *builder) word() string {
	const consonants, vowels = "bdfghjklmnprstvz", "aeiou"
	var letters []byte
	for range 2 + b.rng.IntN(2) {
		letters = append(letters, consonants[b.rng.IntN(len(consonants))], vowels[b.rng.IntN(len(vowels))])
	}
	return string(letters)
}

func (b *builder) personName() string {
	first, last := b.word(), b.word()
	return strings.ToUpper(first[:1]) + first[1:] + " " + strings.ToUpper(last[:1]) + last[1:]
}
