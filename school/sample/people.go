package sample

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
)

func (b *builder) addStaff(ctx context.Context) error {
	token, err := b.Access.NewSetupToken(ctx)
	if err != nil {
		return err
	}
	id, err := b.Access.SetUp(ctx, access.Setup{Token: token, Name: "Samir Haddad", Username: "samir", Password: rand.Text()})
	if err != nil {
		return err
	}
	if b.administrator, err = b.Access.ActorOf(ctx, id); err != nil {
		return err
	}
	for _, person := range []struct {
		actor *access.Actor
		name  string
		role  access.Builtin
	}{
		{&b.reviewer, "Ruth Lindqvist", access.Reviewer},
		{&b.head, "Helen Achebe", access.Head},
		{&b.teacher, "Teresa Molina", access.Teacher},
		{&b.colleague, "Kenji Watanabe", access.Teacher},
	} {
		role, err := access.RoleID(b.DB.Read(ctx), person.role)
		if err != nil {
			return err
		}
		user, err := b.Access.SaveUser(ctx, b.administrator, 0, access.UserDraft{
			Profile: access.Profile{Name: person.name, Username: strings.Fields(person.name)[0], Department: "Lower school"}, RoleIDs: []int64{role},
		})
		if err != nil {
			return err
		}
		if *person.actor, err = b.Access.ActorOf(ctx, user.ID); err != nil {
			return err
		}
	}
	return nil
}

var classLists = []struct{ name, students string }{
	{"6 Birch", `Ada Okafor, Bruno Silva, Chloé Martin, Daniel Kim, Elif Yılmaz, Farid Rahimi, Grace Mwangi, Hugo Andersson,
		Isabel Torres, Jonas Weber, Kavya Nair, Liam O’Connor, Mei Lin, Noah Cohen, Olga Petrenko, Pablo Ruiz,
		Quynh Tran, Rosa Bianchi, Sami Virtanen, Tala Khoury, Umar Bello, Vera Novak, Will Harper, Yara Mansour`},
	{"6 Maple", `Amir Hosseini, Bella Jones, Carlos Vega, Dina Saleh, Emil Larsen, Fatima Diallo, Gabriel Costa, Hana Sato,
		Ivan Horvat, Jade Campbell, Kofi Mensah, Lucía Herrera, Mateo Rossi, Nadia Karim, Oscar Nilsen, Priya Shah,
		Rafael Moreno, Sofia Popescu, Tomás Ferreira, Valentina Cruz, Wei Zhang, Zoë Bakker`},
}

func (b *builder) addClasses(ctx context.Context) error {
	for number, list := range classLists {
		created, err := b.Roster.Create(ctx, b.teacher, roster.ClassDraft{Name: list.name})
		if err != nil {
			return err
		}
		var newcomers []roster.Newcomer
		for i, name := range strings.Split(list.students, ",") {
			newcomers = append(newcomers, roster.Newcomer{Name: name, ExternalID: fmt.Sprintf("06%d%02d", number+1, i+1)})
		}
		students, err := b.Roster.AddStudents(ctx, b.teacher, created.ID, newcomers)
		if err != nil {
			return err
		}
		c := class{Class: created}
		for _, student := range students {
			actor, err := b.Access.ActorOf(ctx, student.ID)
			if err != nil {
				return err
			}
			c.students = append(c.students, actor)
		}
		b.classes = append(b.classes, c)
	}
	return b.Roster.AddTeacher(ctx, b.teacher, b.classes[1].ID, b.colleague.ID)
}
