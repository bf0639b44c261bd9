package itemsheet

import "github.com/ogive/ogive/platform/sheet"

// Template returns a workbook to fill in, with an example of each type.
func Template() ([]byte, error) {
	examples := []cells{
		{"Unit": "Biology", "Topic": "Cells", "Concept": "Parts of a cell", "Type": "single choice", "Question": "Which part of a cell holds its DNA?", "Correct": "B",
			"Option A": "The membrane", "Option B": "The nucleus", "Option C": "The cell wall", "Feedback A": "The membrane controls what goes in and out.", "Difficulty": "easy", "Tags": "year 7"},
		{"Type": "several answers", "Question": "Which of these do only plant cells have?", "Correct": "A, C", "Option A": "A cell wall", "Option B": "A nucleus", "Option C": "Chloroplasts", "Settings": "partial credit"},
		{"Type": "true or false", "Question": "Bacteria have a nucleus.", "Correct": "false", "Feedback": "Their DNA floats in the cytoplasm."},
		{"Type": "short answer", "Question": "Which part of a cell releases energy from food?", "Correct": "mitochondria | mitochondrion"},
		{"Type": "matching", "Question": "Match each part to its job.", "Option A": "Ribosome", "Match A": "Makes proteins", "Option B": "Vacuole", "Match B": "Stores sap", "Match C": "Carries oxygen"},
		{"Type": "gap fill", "Question": "Plants make [[glucose|sugar]] in their [[chloroplasts]]."},
		{"Concept": "Microscopes", "Type": "number", "Question": "A cell of 0.05 mm is magnified 400 times. How wide is its image?", "Correct": "20 ± 0.5", "Answer unit": "mm"},
		{"Type": "ordering", "Question": "Put these in order, smallest first.", "Option A": "Cell", "Option B": "Tissue", "Option C": "Organ"},
		{"Type": "essay", "Question": "Explain how to prepare a slide of onion cells.", "Correct": "Thin layer, stain, cover slip lowered at an angle."},
	}
	curriculum := [][]any{
		{"Unit", "Topic", "Concept", "Weight", "Note"},
		{"Biology", "Cells", "Parts of a cell", 2, "Every cell has a membrane and cytoplasm."},
		{nil, nil, "Microscopes", 1},
	}
	return workbook(examples, curriculum, sheet.Output{Name: "Help", HeaderRows: 1, Rows: [][]any{
		{"Column", "What to write. Replace the examples with your own; columns that you do not need can go."},
		{"Unit, Topic, Concept", "Where the item belongs. A blank cell means the same as above."},
		{"Correct, for choices", "The letters of the right options."},
		{"Correct, for typed answers", "Every answer to accept, with | between them. A number may be 20, 20 ± 0.5 or 19..21."},
		{"Correct, for essays", "Guidance for the marker."},
		{"Option A, Match A", "Options, steps in their right order, or the two sides of a pair. Add columns for more."},
		{"Feedback A, Credit A", "What a student who picks option A is told, and its share of the score, such as 50%."},
		{"Question, for gap fill", "Put each answer in double square brackets, with | between alternatives."},
		{"Settings", "Any of: keep order, partial credit, all or nothing, case matters, wildcards, html."},
		{"Difficulty", "Very easy, easy, medium, hard or very hard, or a number from -6 to 6."},
		{"Passage", "Items with the same passage stay together in a test."},
		{"Weight, Note", "On the Curriculum sheet, for the last name in the row."},
	}})
}
