package blueprint

import (
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// Readiness says how well a bank can carry a test.
type Readiness struct {
	Ready           bool           `json:"ready" doc:"False when the test cannot be saved; the first note says why."`
	Concepts        int            `json:"concepts"`
	Items           int            `json:"items"`
	Essays          int            `json:"essays" doc:"Those that the test could draw."`
	SuggestedLength int            `json:"suggested_length" doc:"A cap that lets most concepts be decided."`
	Thin            []ThinConcept  `json:"thin" doc:"Concepts with too few items to be decided reliably."`
	Notes           []text.Message `json:"notes"`
	Points          float64        `json:"points,omitzero" doc:"A fixed form's total. Its number of questions is the suggested length."`
	Picked          []Pick         `json:"picked,omitempty"`
}

// ThinConcept is a concept that needs more items.
type ThinConcept struct {
	ID     int64  `json:"id"`
	Name   string `json:"name"`
	Items  int    `json:"items"`
	Needed int    `json:"needed"`
}

func assess(pool Pool, leftOut int) Readiness {
	covers := map[int64]items.Cover{}
	for _, it := range pool.Items {
		for _, link := range it.Links {
			covers[link.ConceptID] = covers[link.ConceptID].With(it.Curve)
		}
	}
	concepts := pool.Tree.Concepts()
	r := Readiness{Concepts: len(concepts), Items: len(pool.Items), Essays: len(pool.Essays)}
	for _, concept := range concepts {
		cover := covers[concept.ID]
		r.SuggestedLength += min(cover.Items, cover.Needed())
		if cover.Items < cover.Needed() {
			r.Thin = append(r.Thin, ThinConcept{concept.ID, concept.Name, cover.Items, cover.Needed()})
		}
	}
	r.SuggestedLength = min(r.SuggestedLength, r.Items, MaxLength)
	note := func(template text.Template, namesAndValues ...any) {
		r.Notes = append(r.Notes, text.Say(template, namesAndValues...))
	}
	switch {
	case r.Concepts == 0:
		note("Choose at least one topic that has concepts.")
	case r.Concepts > MaxConcepts:
		note("A test covers at most {{limit}} concepts.", "limit", MaxConcepts)
	case r.Items == 0 && pool.Settings.Exam.Reserve == ReserveExamOnly:
		note("These topics have no exam-only items. Mark some in the bank, or let the test draw on all items.")
	case r.Items == 0:
		note("The bank has no items, approved and marked at once, that this test could ask. Write some, or choose other topics.")
	default:
		r.Ready = true
	}
	if leftOut > 0 {
		note("Items left out because they also test concepts outside this test: {{items}}.", "items", leftOut)
	}
	if pool.unrecorded > 0 {
		note("Listening items left out because they have no recording: {{items}}.", "items", pool.unrecorded)
	}
	// Students need about two thirds of the suggested cap on average.
	if r.Ready && pool.Kind == Diagnostic && 3*pool.Settings.MaxLength < 2*r.SuggestedLength {
		note("With at most {{length}} questions, many concepts will stay undecided. Allow about {{suggested}}, or choose fewer topics.",
			"length", pool.Settings.MaxLength, "suggested", r.SuggestedLength)
	}
	if pool.Kind == Ability {
		r.assessAbility(pool)
	}
	return r
}

// Refusal returns why the test cannot be saved, or nil.
func (r Readiness) Refusal() error {
	if r.Ready {
		return nil
	}
	return &fault.Error{Code: fault.CodeInvalid, Field: "settings.node_ids", Message: r.Notes[0]}
}
