package items

import (
	"bytes"
	"reflect"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// Calibrated is what answers have shown of an item, under each of the two models.
type Calibrated struct {
	// Version is the one that was calibrated. The values hold for later ones that score alike.
	Version   int           `json:"version"`
	Answers   int           `json:"answers"`
	Ability   AbilityFit    `json:"ability"`
	Diagnosis *DiagnosisFit `json:"diagnosis,omitempty"`
	Since     time.Time     `json:"since,omitzero" doc:"The item drifted, and answers from before this do not count."`
}

// AbilityFit is an item's curve in ability tests.
type AbilityFit struct {
	Curve   item.Curve `json:"curve"`
	Steps   []float64  `json:"steps,omitempty" doc:"Only with partial credit; b is then their mean."`
	SE      item.Curve `json:"se" doc:"Standard errors; 0 for what was not estimated."`
	Assumed []string   `json:"assumed" doc:"Those of a, b, c and s that come mostly from the prior."`
}

// DiagnosisFit is an item's guess and slip in diagnostic tests and practice.
type DiagnosisFit struct {
	C       float64  `json:"c"`
	S       float64  `json:"s"`
	Assumed []string `json:"assumed" doc:"Those of c and s that come mostly from the prior."`
}

type calibratedRow struct {
	ItemID     int64      `gorm:"primaryKey;autoIncrement:false"`
	Calibrated Calibrated `gorm:"serializer:json"`
	Version    int        `gorm:"->"`
}

func (calibratedRow) TableName() string { return "item_calibrations" }

// Likeness says how far two versions of an item are the same question.
type Likeness int

// Each likeness includes those before it.
const (
	Different Likeness = iota
	// SameWording: students saw the same, so their answers can be marked again.
	SameWording
	SameScoring
	SameConcepts
)

// Like compares two versions. Feedback and authored parameters do not matter.
func (d Draft) Like(other Draft) Likeness {
	one, oneErr := d.Content.Decode()
	two, twoErr := other.Content.Decode()
	if oneErr != nil || twoErr != nil || one.Type != two.Type || one.Stem != two.Stem {
		return Different
	}
	options, _ := one.Body.Options()
	otherOptions, _ := two.Body.Options()
	switch {
	case !slices.Equal(options, otherOptions) || !reflect.DeepEqual(one.Prompt(nil), two.Prompt(nil)):
		return Different
	case !bytes.Equal(d.Content.Body, other.Content.Body):
		return SameWording
	case !slices.Equal(d.Links, other.Links) || d.AllNeeded != other.AllNeeded:
		return SameScoring
	}
	return SameConcepts
}

// LoadCalibrated returns the calibrated values that still hold for a bank's
// items, or at least for some of them. The caller checks permission.
func LoadCalibrated(read *gorm.DB, bankID int64, only ...int64) (map[int64]Calibrated, error) {
	query := read.Select("item_calibrations.*, items.version").Joins("JOIN items ON items.id = item_id")
	// Past this many, a list costs more than the items between.
	const longestList = 1000
	switch {
	case only == nil:
		query = query.Where("bank_id = ?", bankID)
	case len(only) <= longestList:
		query = query.Where("bank_id + 0 = ? AND item_id IN ?", bankID, only)
	default:
		query = query.Where("bank_id + 0 = ? AND item_id IN (SELECT item_id FROM item_calibrations WHERE item_id BETWEEN ? AND ?)", bankID, slices.Min(only), slices.Max(only))
	}
	rows, err := db.All[calibratedRow](query)
	if err != nil {
		return nil, err
	}
	latest := make(map[Ref]int, len(rows))
	for _, row := range rows {
		latest[Ref{row.ItemID, row.Calibrated.Version}] = row.Version
	}
	likenesses, err := Likenesses(read, latest)
	if err != nil {
		return nil, err
	}
	held := make(map[int64]Calibrated, len(rows))
	for _, row := range rows {
		likeness := likenesses[Ref{row.ItemID, row.Calibrated.Version}]
		if likeness < SameConcepts {
			row.Calibrated.Diagnosis = nil
		}
		if likeness >= SameScoring {
			held[row.ItemID] = row.Calibrated
		}
	}
	return held, nil
}

// Likenesses compares each of some versions with another of the same item.
func Likenesses(read *gorm.DB, others map[Ref]int) (map[Ref]Likeness, error) {
	var needed []Ref
	for ref, other := range others {
		if ref.Version != other {
			needed = append(needed, ref, Ref{ref.ItemID, other})
		}
	}
	versions, err := LoadVersions(read, needed)
	likenesses := make(map[Ref]Likeness, len(others))
	for ref, other := range others {
		if likenesses[ref] = SameConcepts; ref.Version != other {
			likenesses[ref] = versions[ref].Like(versions[Ref{ref.ItemID, other}].Draft)
		}
	}
	return likenesses, err
}

// SetCalibrated puts values in use, or with nil returns an item to its authored
// ones. The caller has called bank.BeginEdit.
func SetCalibrated(tx *gorm.DB, values map[int64]*Calibrated) error {
	var rows []calibratedRow
	var cleared []int64
	for id, value := range values {
		if value == nil {
			cleared = append(cleared, id)
		} else {
			rows = append(rows, calibratedRow{ItemID: id, Calibrated: *value})
		}
	}
	if err := tx.Where("item_id IN ?", cleared).Delete(&calibratedRow{}).Error; err != nil {
		return err
	}
	return db.Insert(db.Replacing(tx, []string{"item_id"}, "calibrated"), rows)
}
