package items

import (
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// MaxTags bounds the tags that one edit gives an item.
const MaxTags = 50

type itemTag struct {
	ItemID, BankID int64
	Tag            string
}

// tagOf lowers a tag, so that "Exam" and "exam" are one.
func tagOf(typed string) string { return strings.ToLower(text.Tidy(typed)) }

// tidyTags keeps nil, which leaves an item's tags alone, apart from an empty list.
func tidyTags(typed []string) ([]string, error) {
	if len(typed) > MaxTags {
		return nil, fault.Invalid("tags", "An item has at most {{limit}} tags.", "limit", MaxTags)
	}
	tags := typed[:0:0]
	for _, tag := range typed {
		tag, err := fault.OptionalName("tags", tagOf(tag))
		if err != nil {
			return nil, err
		}
		if tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags, nil
}

func tagRows(of Summary, tags []string) []itemTag {
	rows := make([]itemTag, len(tags))
	for i, tag := range tags {
		rows[i] = itemTag{of.ID, of.BankID, tag}
	}
	return rows
}

func replaceTags(tx *gorm.DB, of Summary, tags []string) error {
	if err := tx.Where("item_id = ?", of.ID).Delete(&itemTag{}).Error; err != nil {
		return err
	}
	return db.Insert(tx, tagRows(of, tags))
}
