package privacy

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/dbtest"
)

// ofStaff are the references to users that never name a student.
var ofStaff = []string{
	"banks.owner_id", "bank_shares.user_id", "items.author_id", "items.editor_id", "item_versions.author_id", "item_comments.author_id", "item_imports.actor_id",
	"tests.owner_id", "rubrics.owner_id", "class_teachers.teacher_id", "corrections.teacher_id", "gradebook_changes.actor_id", "sheet_imports.actor_id",
	"corpora.owner_id", "exercises.owner_id", "suggester_models.job_id",
}

func TestEveryTableThatCanReferToAStudentIsAHolding(t *testing.T) {
	database := dbtest.Open(t, db.Config{Dir: t.TempDir()})
	references, err := db.All[struct{ Child, Via, Parent string }](database.Read(t.Context()).Raw(
		`SELECT t.name AS child, k."from" AS via, k."table" AS parent FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`))
	require.NoError(t, err)
	require.Greater(t, len(references), 50)
	inOrder := append(slices.Clone(holdings), account)
	place := func(table string) int {
		return slices.IndexFunc(inOrder, func(h holding) bool { return h.table == table })
	}
	for _, r := range references {
		if place(r.Parent) >= 0 && !slices.Contains(ofStaff, r.Child+"."+r.Via) {
			assert.True(t, place(r.Child) >= 0 && place(r.Child) <= place(r.Parent), "%s.%s must be erased before %s", r.Child, r.Via, r.Parent)
		}
	}
}
