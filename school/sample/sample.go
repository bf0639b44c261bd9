// Package sample builds the school that the demo opens. Everyone in it is
// invented, and its past attempts are simulated and labelled so.
package sample

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
)

// Member is an account that signs in with one click.
type Member struct {
	UserID int64
	Name   string `gorm:"->"`
	Role   access.Builtin
}

// TableName is for GORM.
func (Member) TableName() string { return "sample_cast" }

// builder holds what the steps so far have made. It works through the features'
// own functions, as the people in the school would.
type builder struct {
	*school.School
	rng *rand.Rand

	administrator, head, teacher, colleague, reviewer access.Actor

	classes []class
	// subjects are English, then fractions.
	subjects []*subject
}

type class struct {
	roster.Class
	students []access.Actor
}

// steps each add one feature's part, in order.
var steps = []func(*builder, context.Context) error{
	(*builder).addStaff,
	(*builder).addClasses,
	(*builder).addLastTerm,
	(*builder).addBanks,
	(*builder).addTests,
	(*builder).addCalibration,
	(*builder).addThisTerm,
	(*builder).addRubrics,
	(*builder).addPastGrades,
	(*builder).addShapes,
	(*builder).addExam,
	(*builder).addKnowledge,
	(*builder).addGapFill,
}

// Open returns the cast of the sample school, building the school if the
// database is empty. It refuses a database that holds any other school.
func Open(ctx context.Context, s *school.School) ([]Member, error) {
	s.Calibration.CountSimulated = true
	cast, err := loadCast(s.DB.Read(ctx))
	if err != nil || len(cast) > 0 {
		return cast, err
	}
	if inUse, err := db.Exists(s.DB.Read(ctx).Table("users")); err != nil {
		return nil, err
	} else if inUse {
		return nil, errors.New("this folder holds a school that is not the finished sample, and the demo would open it to anyone; name an empty folder")
	}
	b := &builder{School: s, rng: rand.New(rand.NewPCG(2027, 1))}
	for _, step := range steps {
		if err := step(b, ctx); err != nil {
			return nil, fmt.Errorf("build the sample school: %w", err)
		}
	}
	err = s.DB.Write(ctx, func(tx *gorm.DB) error {
		return db.Insert(tx, []Member{
			{UserID: b.teacher.ID, Role: access.Teacher},
			{UserID: b.visitor().ID, Role: access.Student},
			{UserID: b.head.ID, Role: access.Head},
			{UserID: b.reviewer.ID, Role: access.Reviewer},
			{UserID: b.administrator.ID, Role: access.Administrator},
		})
	})
	if err != nil {
		return nil, err
	}
	return loadCast(s.DB.Read(ctx))
}

func loadCast(read *gorm.DB) ([]Member, error) {
	return db.All[Member](read.Select("user_id, role, name").Joins("JOIN users ON users.id = user_id").
		Order("role <> 'teacher', role <> 'student', user_id DESC"))
}

// visitor is the student whom the demo signs in as.
func (b *builder) visitor() access.Actor { return b.classes[0].students[0] }
