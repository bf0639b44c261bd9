package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// listed is one line of a pasted list.
type listed struct {
	line    int
	profile access.Profile
}

var (
	lineBreak  = regexp.MustCompile(`\r\n|[\r\n]`)
	listMarker = regexp.MustCompile(`^\s*(?:\d{1,4}[.)]|[-*•])\s+`)
	separator  = regexp.MustCompile(`[\t;,|<>]`)
	heading    = regexp.MustCompile(`^(?:(?:full|first|last|given|family|student|pupil|school) ?)?(?:names?|surname|forename|students?|pupils?|id|number|no\.?|#|e-?mail(?: address)?|nombres?|apellidos?|alumn[oa]s?|correo)$`)
	notAName   = regexp.MustCompile(`@|\d{3}`)
	familyName = regexp.MustCompile(`^(?:last|family|surname|apellido)`)
)

// parseList reads a student a line: a name and, in any order, an identifier and
// an e-mail address. Cells are told apart by what they hold.
func parseList(list string) ([]listed, error) {
	var students []listed
	const maxTitleLines = 3
	familyFirst, headed := false, false
	for i, line := range lineBreak.Split(list, -1) {
		line = listMarker.ReplaceAllString(line, "")
		var cells []string
		for _, cell := range separator.Split(line, -1) {
			if cell = strings.Trim(text.Tidy(cell), `" `); cell != "" {
				cells = append(cells, cell)
			}
		}
		if len(cells) == 0 {
			continue
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return !heading.MatchString(text.Key(cell)) }) {
			first := slices.IndexFunc(cells, func(cell string) bool {
				return strings.Contains(text.Key(cell), "name") || familyName.MatchString(text.Key(cell))
			})
			familyFirst = first >= 0 && familyName.MatchString(text.Key(cells[first]))
			// What stands above the first row of headings is a title.
			if !headed && len(students) <= maxTitleLines {
				students = nil
			}
			headed = true
			continue
		}
		profile, err := profileOf(cells, line, familyFirst)
		if err != nil {
			return nil, fault.Invalid("list", "Line {{line}}: {{reason}}", "line", i+1, "reason", err)
		}
		if students = append(students, listed{i + 1, profile}); len(students) > MaxStudents {
			return nil, tooManyStudents()
		}
	}
	if len(students) == 0 {
		return nil, fault.Invalid("list", "Enter at least one name.")
	}
	return students, nil
}

func profileOf(cells []string, line string, familyFirst bool) (access.Profile, error) {
	var profile access.Profile
	var names, split []string
	for _, cell := range cells {
		// An address or a long number is a cell of its own, even with only a space beside it.
		if words := strings.Fields(cell); len(words) > 1 && slices.ContainsFunc(words, notAName.MatchString) {
			name := slices.DeleteFunc(slices.Clone(words), notAName.MatchString)
			split = append(split, slices.DeleteFunc(words, func(word string) bool { return !notAName.MatchString(word) })...)
			cell = strings.Join(name, " ")
		}
		if cell != "" {
			split = append(split, cell)
		}
	}
	for _, cell := range split {
		switch {
		case strings.Contains(cell, "@"):
			if profile.Email != "" {
				return profile, fault.Invalid("list", "Put each student on a line of their own.")
			}
			profile.Email = cell
		case strings.ContainsFunc(cell, unicode.IsDigit) && !strings.Contains(cell, " "):
			if profile.ExternalID != "" {
				return profile, fault.Invalid("list", "“{{first}}” and “{{second}}” could both be the student’s ID. Keep one.", "first", profile.ExternalID, "second", cell)
			}
			profile.ExternalID = cell
		default:
			names = append(names, cell)
		}
	}
	if len(names) > 3 {
		return profile, fault.Invalid("list", "Put each student on a line of their own.")
	}
	switch {
	case len(names) == 2 && familyFirst:
		profile.Name = names[1] + " " + names[0]
	case len(names) > 1 && strings.Contains(line, names[0]+", "):
		// "Okafor, Ada" stays as it was typed.
		profile.Name = strings.Join(names, ", ")
	default:
		profile.Name = strings.Join(names, " ")
	}
	return profile.Tidy()
}
