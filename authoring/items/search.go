package items

import (
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// maxQueryWords keeps a pasted paragraph from becoming a slow query.
const maxQueryWords = 24

// matching starts a query for the ids of a bank's items that have a word
// beginning with each of the given ones, newest first.
func matching(read *gorm.DB, bankID int64, words []string) *gorm.DB {
	if len(words) == 0 {
		return read.Table("items").Select("items.id").Where("items.bank_id = ?", bankID).Order("items.id DESC")
	}
	return searching(read, bankID, allBeginning(words[:min(len(words), maxQueryWords)], read.Name() == string(db.Postgres)))
}

// matchingRare is matching for words that few items have. PostgreSQL cannot tell
// that of a beginning, and would read the bank in order until it had enough.
func matchingRare(read *gorm.DB, bankID int64, words []string) *gorm.DB {
	query := matching(read, bankID, words)
	if read.Name() != string(db.Postgres) {
		return query
	}
	return query.Order(clause.OrderByColumn{Column: clause.Column{Name: "items.id + 0", Raw: true}, Desc: true, Reorder: true})
}

// allBeginning writes a search in the language of the database's index of words.
func allBeginning(words []string, postgres bool) string {
	if postgres {
		return "'" + strings.Join(words, "':* & '") + "':*"
	}
	return `"` + strings.Join(words, `"* "`) + `"*`
}

func searching(read *gorm.DB, bankID int64, search string) *gorm.DB {
	if read.Name() == string(db.Postgres) {
		return matching(read, bankID, nil).Where("words @@ CAST(? AS tsquery)", search)
	}
	// A cross join makes SQLite start from the index of words.
	return read.Table("item_search").Joins("CROSS JOIN items INDEXED BY items_bank ON items.bank_id = ? AND items.id = item_search.rowid", bankID).Select("items.id").Order("item_search.rowid DESC").
		Where("item_search MATCH ?", fmt.Sprintf(`"§%d" AND (%s)`, bankID, search))
}

// Titled returns the ids and titles of a bank's approved items that may begin with one of some texts.
func Titled(read *gorm.DB, bankID int64, beginnings []string) ([]Summary, error) {
	const probeWords = 3
	postgres := read.Name() == string(db.Postgres)
	var probes []string
	for _, beginning := range beginnings {
		words := slices.SortedStableFunc(slices.Values(text.Words(beginning)), longestFirst)
		if len(words) > 0 {
			probes = append(probes, "("+allBeginning(words[:min(len(words), probeWords)], postgres)+")")
		}
	}
	if probes == nil {
		return nil, nil
	}
	or := " OR "
	if postgres {
		or = " | "
	}
	return db.All[Summary](searching(read, bankID, strings.Join(probes, or)).Select("items.id, title").Where("status = ?", Approved))
}

func longestFirst(a, b string) int { return len(b) - len(a) }
