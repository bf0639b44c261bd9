package db

import (
	"cmp"
	"errors"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// Listing asks for one page of a list. Its zero value is the first page of everything.
type Listing struct {
	Search  string `query:"q" maxLength:"200" doc:"Words that must all occur. Case and accents do not matter."`
	Page    int    `query:"page" minimum:"1" maximum:"1000000" default:"1"`
	PerPage int    `query:"per_page" minimum:"1" maximum:"500" default:"50"`
}

// Window returns how many rows come before the page, and how many are on it.
func (l Listing) Window() (offset, size int) {
	const defaultSize = 50
	size = cmp.Or(l.PerPage, defaultSize)
	return max(l.Page-1, 0) * size, size
}

// Page is part of a list.
type Page[T any] struct {
	Rows    []T   `json:"rows"`
	Total   int64 `json:"total" doc:"Rows on all pages."`
	AtLeast bool  `json:"at_least,omitzero" doc:"Counting stopped at the total, and there are more."`
}

var likeEscapes = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Matching keeps the rows whose column, a text.Key, holds every word of search.
func Matching(query *gorm.DB, keyColumn, search string) *gorm.DB {
	for _, pattern := range Patterns(search) {
		query = query.Where(keyColumn+Like, pattern)
	}
	return query
}

// Like follows a column, and takes one of Patterns.
const Like = ` LIKE ? ESCAPE '\'`

// Patterns has one for each word of a search.
func Patterns(search string) (patterns []string) {
	for word := range strings.FieldsSeq(text.Key(search)) {
		patterns = append(patterns, "%"+likeEscapes.Replace(word)+"%")
	}
	return patterns
}

// Paginate runs a query that has its conditions, selection and a total order,
// and searches keyColumn.
func Paginate[T any](query *gorm.DB, keyColumn string, listing Listing) (Page[T], error) {
	offset, size := listing.Window()
	query = Matching(query, keyColumn, listing.Search).Session(&gorm.Session{})
	var page Page[T]
	if err := query.Limit(size).Offset(offset).Find(&page.Rows).Error; err != nil {
		return page, err
	}
	if found := len(page.Rows); found < size && (found > 0 || offset == 0) {
		page.Total = int64(offset + found)
		return page, nil
	}
	err := query.Select("COUNT(*)").Count(&page.Total).Error
	return page, err
}

// PaginateIDs is Paginate for a query of ids that may be very many. It counts only
// some way past the page, since an exact count would take longer than the search.
func PaginateIDs(query *gorm.DB, listing Listing) (Page[int64], error) {
	const countedAhead = 500
	offset, size := listing.Window()
	ids, err := All[int64](query.Limit(offset + countedAhead + 1))
	counted := min(len(ids), offset+countedAhead)
	return Page[int64]{ids[min(offset, len(ids)):min(offset+size, len(ids))], int64(counted), len(ids) > counted}, err
}

// One returns the row that a query finds, or a not-found fault.
func One[T any](query *gorm.DB) (T, error) {
	var row T
	err := query.Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = fault.NotFound()
	}
	return row, err
}

// All returns the rows that a query finds.
func All[T any](query *gorm.DB) ([]T, error) {
	var rows []T
	err := query.Find(&rows).Error
	return rows, err
}

// Exists reports whether a query finds a row.
func Exists(query *gorm.DB) (bool, error) {
	found, err := All[int](query.Select("1").Limit(1))
	return len(found) > 0, err
}

// Locked holds the rows that a query reads until the write ends. SQLite, with
// its single writer, needs no lock.
func Locked(tx *gorm.DB) *gorm.DB {
	return tx.Clauses(clause.Locking{Strength: "NO KEY UPDATE"})
}

// IgnoringDuplicates makes an insert skip rows that are already there.
func IgnoringDuplicates(tx *gorm.DB) *gorm.DB {
	return tx.Clauses(clause.OnConflict{DoNothing: true})
}

// Replacing makes an insert overwrite some columns of a row whose key is already there.
func Replacing(tx *gorm.DB, key []string, columns ...string) *gorm.DB {
	conflict := clause.OnConflict{DoUpdates: clause.AssignmentColumns(columns)}
	for _, name := range key {
		conflict.Columns = append(conflict.Columns, clause.Column{Name: name})
	}
	return tx.Clauses(conflict)
}

// OrNull stores the id 0, which names nothing, as NULL.
func OrNull(id int64) *int64 {
	if id == 0 {
		return nil
	}
	return &id
}

// Insert adds rows and fills in their ids. Unlike GORM, it accepts none.
func Insert[T any](tx *gorm.DB, rows []T) error {
	if len(rows) == 0 {
		return nil
	}
	return tx.Create(&rows).Error
}

// IsDuplicate reports whether a write broke a unique index.
func IsDuplicate(err error) bool { return errors.Is(err, gorm.ErrDuplicatedKey) }

// Changed returns the error of an update or delete, or a not-found fault if it
// touched no row.
func Changed(result *gorm.DB) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return fault.NotFound()
	}
	return result.Error
}

// Grouped sorts rows by a key, and keeps the order of those that share one.
func Grouped[T any, K comparable](rows []T, key func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, row := range rows {
		groups[key(row)] = append(groups[key(row)], row)
	}
	return groups
}
