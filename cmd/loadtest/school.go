package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The bank is 20 concepts of 25 items. Every fifth item also tests the concept before it.
const (
	topics, conceptsPerTopic, itemsPerConcept = 4, 5, 25
	testLength                                = 40
)

// school is what the students need to begin.
type school struct {
	teacher              *client
	bankID, assignmentID int64
	cards                []string
}

type identified struct {
	ID    int64
	Level string
}

// script makes calls until one fails.
type script struct {
	ctx    context.Context
	client *client
	err    error
}

func (s *script) call(body, result any, pattern string, ids ...any) {
	if s.err == nil {
		s.err = s.client.call(s.ctx, fmt.Sprintf(pattern, ids...), body, result)
	}
}

func setUp(ctx context.Context, srv *server, students int) (school, error) {
	s := &script{ctx: ctx, client: newClient(srv.address)}
	var session struct {
		NeedsSetup bool `json:"needs_setup"`
	}
	if s.call(nil, &session, "GET /session"); s.err == nil && !session.NeedsSetup {
		return school{}, errors.New("the database already holds a school; name an empty one")
	}
	token, err := srv.await("/setup#")
	if err != nil {
		return school{}, err
	}
	s.call(object{"token": token, "name": "Load test", "username": "load", "password": rand.Text()}, nil, "POST /session/setup")
	var bank, class, test identified
	s.call(object{"name": "Load test"}, &bank, "POST /banks")
	unitID := s.fillBank(bank.ID)
	s.call(object{"name": "Load test"}, &class, "POST /classes")
	cards := s.enrol(class.ID, students)
	settings := object{"node_ids": []int64{unitID}, "max_length": testLength, "retakes": true}
	s.call(object{"bank_id": bank.ID, "name": "Load test", "kind": "diagnostic", "settings": settings}, &test, "POST /tests")
	assignments := make([]identified, 1)
	s.call(object{"audiences": []object{{"class_id": class.ID}}}, &assignments, "POST /tests/%d/assignments", test.ID)
	return school{s.client, bank.ID, assignments[0].ID, cards}, s.err
}

func (s *script) fillBank(bankID int64) (unitID int64) {
	var outline strings.Builder
	for concept := range topics * conceptsPerTopic {
		fmt.Fprintf(&outline, "Unit\n Topic %d\n  Concept %d\n", concept/conceptsPerTopic, concept)
	}
	nodes := make([]identified, 1)
	s.call(object{"outline": outline.String()}, &nodes, "POST /banks/%d/outline", bankID)
	unitID = nodes[0].ID
	concepts := slices.DeleteFunc(nodes, func(node identified) bool { return node.Level != "concept" })
	options := []object{{"text": "right", "correct": true}}
	for _, wrong := range []string{"wrong", "also wrong", "wrong too"} {
		options = append(options, object{"text": wrong, "correct": false})
	}
	for place, concept := range concepts {
		for i := range itemsPerConcept {
			links := []object{{"concept_id": concept.ID, "importance": 2}}
			if i%5 == 0 && place%conceptsPerTopic > 0 {
				links = append(links, object{"concept_id": concepts[place-1].ID, "importance": 1})
			}
			stem := fmt.Sprintf("<p>Question %d on concept %d, which is about as long as a teacher would make it. Which is right?</p>", i, place)
			s.call(object{
				"content": object{"type": "choice", "stem": stem, "body": object{"options": options}},
				"links":   links, "parameters": object{"b": i%5 - 2},
			}, nil, "POST /banks/%d/items", bankID)
		}
	}
	return unitID
}

func (s *script) enrol(classID int64, count int) (codes []string) {
	const printRun = 500
	for first := 0; first < count; first += printRun {
		var newcomers []object
		for i := first; i < min(first+printRun, count); i++ {
			newcomers = append(newcomers, object{"name": fmt.Sprint("Student ", i)})
		}
		var students []identified
		s.call(object{"students": newcomers}, &students, "POST /classes/%d/students", classID)
		var ids []int64
		for _, student := range students {
			ids = append(ids, student.ID)
		}
		var cards []struct{ Code string }
		s.call(object{"student_ids": ids}, &cards, "POST /classes/%d/cards", classID)
		for _, card := range cards {
			codes = append(codes, card.Code)
		}
	}
	return codes
}
