// Package parcel is what every format is read into and written from: questions,
// their curriculum and their media, with a note on all that did not fit.
package parcel

import (
	"errors"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/media"
)

// MaxQuestions bounds one file.
const MaxQuestions = 100_000

// Parcel is the contents of one file.
type Parcel struct {
	// Format is the one that was read, with its version where that matters.
	Format string
	// Title names the concept of questions that have no category.
	Title   string
	Entries []*Entry
	// Nodes have ids that mean something only within the parcel. Parents come first.
	Nodes []tree.Node
	Media map[string]media.File
	// Remarks are about the file as a whole.
	Remarks []Remark

	byName map[child]int64
}

// Remark is something to say about a place in a file.
type Remark struct{ Where, Reason text.Message }

// Entry is one question of a file, whether or not it could be read.
type Entry struct {
	Where text.Message
	Name  string
	item.Question
	// Path is the question's category. A reader gives either this or Links.
	Path       []string
	Links      []item.Link
	AllNeeded  bool
	Parameters item.Parameters
	Calibrated *items.Calibrated
	Tags       []string
	Status     items.Status
	// Points are what the other system gave for it, or 0.
	Points float64

	// Notes say what was simplified.
	Notes []text.Message
	// Refusal says why the question is left out.
	Refusal *text.Message

	parcel *Parcel
}

// New returns an empty parcel.
func New(title string) *Parcel {
	return &Parcel{Title: title, Media: map[string]media.File{}, byName: map[child]int64{}}
}

// Add starts the next question. Past the limit, questions are no longer kept, and Full says so.
func (p *Parcel) Add(where text.Message) *Entry {
	e := &Entry{Where: where, parcel: p}
	if !p.Full() {
		p.Entries = append(p.Entries, e)
	}
	return e
}

// Full reports whether the file has too many questions.
func (p *Parcel) Full() bool { return len(p.Entries) > MaxQuestions }

// Remark says something about a place that is not a question.
func (p *Parcel) Remark(where text.Message, template text.Template, namesAndValues ...any) {
	p.Remarks = append(p.Remarks, Remark{where, text.Say(template, namesAndValues...)})
}

// Line names a place in a text file.
func Line(number int) text.Message { return text.Say("line {{line}}", "line", number) }

// File names a file of a package.
func File(name string) text.Message { return text.Say("{{file}}", "file", name) }

// Note says, once, what was simplified.
func (e *Entry) Note(template text.Template, namesAndValues ...any) {
	const most = 20
	note := text.Say(template, namesAndValues...)
	if len(e.Notes) < most && !slices.ContainsFunc(e.Notes, func(m text.Message) bool { return m.String() == note.String() }) {
		e.Notes = append(e.Notes, note)
	}
}

// Draft is Note for what a teacher must put right before students see the item.
func (e *Entry) Draft(template text.Template, namesAndValues ...any) {
	e.Status = items.InDraft
	e.Note(template, namesAndValues...)
}

// Refuse leaves the question out. The first reason stands.
func (e *Entry) Refuse(template text.Template, namesAndValues ...any) {
	if e.Refusal == nil {
		e.Refusal = new(text.Say(template, namesAndValues...))
	}
}

// RefuseFor is Refuse with an error, which may be nil.
func (e *Entry) RefuseFor(err error) {
	if f, ok := errors.AsType[*fault.Error](err); ok && e.Refusal == nil {
		e.Refusal = &f.Message
	} else if err != nil {
		e.Refuse("It cannot be read: {{reason}}", "reason", err)
	}
}

// Unsupported leaves out a question of a type that Ogive lacks.
func (e *Entry) Unsupported(kind string) {
	e.Refuse("Ogive has no item type like “{{type}}”.", "type", text.Shorten(kind, 60))
}

// Set gives the question its type and body.
func (e *Entry) Set(kind item.Type, body item.Body) { e.Type, e.Body = kind, body }

type child struct {
	parentID int64
	name     string
}

var levels = []tree.Level{tree.Unit, tree.Topic, tree.Concept}

// Node returns the node at a path of one to three names, adding what is missing.
func (p *Parcel) Node(path ...string) *tree.Node {
	var id int64
	for depth, name := range path {
		name = text.Shorten(text.Tidy(name), fault.MaxName)
		key := child{id, text.FoldCase(name)}
		if p.byName[key] == 0 {
			p.Nodes = append(p.Nodes, tree.Node{ID: int64(len(p.Nodes) + 1), ParentID: id, Level: levels[depth], Name: name})
			p.byName[key] = int64(len(p.Nodes))
		}
		id = p.byName[key]
	}
	return &p.Nodes[id-1]
}

// Concept returns the concept for a category of any depth. A shallow one repeats
// its last name, and a deep one joins all the names below the topic.
func (p *Parcel) Concept(category []string) int64 {
	path := slices.DeleteFunc(slices.Clone(category), func(name string) bool { return text.Tidy(name) == "" })
	if len(path) == 0 {
		path = []string{p.Title}
	}
	for len(path) < len(levels) {
		path = append(path, path[len(path)-1])
	}
	return p.Node(path[0], path[1], strings.Join(path[2:], " / ")).ID
}

// Paths returns the names that lead to each node.
func (p *Parcel) Paths() map[int64][]string {
	paths := make(map[int64][]string, len(p.Nodes))
	for _, node := range p.Nodes {
		paths[node.ID] = append(slices.Clone(paths[node.ParentID]), node.Name)
	}
	return paths
}
