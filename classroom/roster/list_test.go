package roster

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/access"
)

func TestListsAsPeoplePasteThem(t *testing.T) {
	want := []access.Profile{{Name: "Ada Okafor", ExternalID: "007", Email: "ada@school.example"}, {Name: "Liam O’Connor"}}
	for name, list := range map[string]string{
		"commas":       "Ada Okafor, 007, ada@school.example\nLiam O’Connor",
		"spreadsheet":  "\ufeffID\tFirst name\tLast name\tE-mail\r\n007\tAda\tOkafor\tADA@school.example\r\n\t\t\t\r\n\tLiam\tO’Connor\t\r\n",
		"family first": "Surname;Forename;Student ID;Email\nOkafor;Ada;007;ada@school.example\nO’Connor;Liam;;",
		"numbered":     "1. Ada  Okafor <ada@school.example> | 007\n2) Liam O’Connor\n",
		"quoted":       `"Ada Okafor","007","ada@school.example"` + "\n" + `"Liam O’Connor","",""`,
		"only spaces":  "007 Ada Okafor ada@school.example\nLiam O’Connor",
		"titled":       "Class list, autumn\n\nName\tID\tEmail\nAda Okafor\t007\tada@school.example\nLiam O’Connor",
	} {
		students, err := parseList(list)
		require.NoError(t, err, name)
		var got []access.Profile
		for _, student := range students {
			got = append(got, student.profile)
		}
		assert.Equal(t, want, got, name)
	}
}

func TestAnUnclearListNamesItsLine(t *testing.T) {
	for list, want := range map[string]string{
		"Ada\nBruno, Chloé, Dan, Elif": "Line 2: Put each student on a line",
		"Ada\n\nBruno, 12, 34":         "Line 3: “12” and “34” could both be",
		"007":                          "Line 1: Enter a name",
		"Ada, ada@":                    "Line 1: “ada@” is not an e-mail address",
		"Name\n":                       "at least one name",
	} {
		_, err := parseList(list)
		assert.ErrorContains(t, err, want)
	}
}
