package calibration

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
)

// Proposal is what a run found about one item.
type Proposal struct {
	CalibrationID int64 `json:"calibration_id"`
	ItemID        int64 `json:"item_id"`
	// Urgency is 0 when there is nothing to look at.
	Urgency  int              `json:"-"`
	Applied  bool             `json:"applied"`
	Proposed items.Calibrated `json:"proposed" gorm:"serializer:json"`
	Previous previous         `json:"-" gorm:"serializer:json"`
	Report   Report           `json:"report" gorm:"serializer:json"`

	Title  string `json:"title" gorm:"->"`
	Edited bool   `json:"edited" gorm:"-" doc:"Its wording or key has changed since, so these values no longer hold."`
	Latest int    `json:"-" gorm:"->"`
}

// TableName is for GORM.
func (Proposal) TableName() string { return "calibration_items" }

// previous is what applying a proposal replaced: nil for the authored values.
type previous struct {
	Calibrated *items.Calibrated `json:"calibrated,omitempty"`
}

// Report is the analysis of one item.
type Report struct {
	Authored item.Curve        `json:"authored"`
	Set      item.Parameters   `json:"set" doc:"Those of the authored values that a teacher set."`
	Old      *items.Calibrated `json:"old,omitempty" doc:"What was in use instead of the authored values."`
	Findings []Finding         `json:"findings"`
	Bands    []Band            `json:"bands" doc:"The item's students, in equal groups by ability."`
	Options  []Option          `json:"options"`
	Seconds  []float64         `json:"seconds,omitempty" doc:"The quartiles of the time taken. Absent if all answers were on paper."`
	RMSD     float64           `json:"rmsd" doc:"The typical gap between the bands and the curve."`
	FitP     float64           `json:"fit_p"`
}

// Finding is a reason to look at an item.
type Finding struct {
	Flag    irt.Flag     `json:"flag" enum:"suspect_key,drift,no_discrimination,misfit,unused_option"`
	Message text.Message `json:"message"`
}

// Band is a group of students of like ability.
type Band struct {
	Ability  float64 `json:"ability"`
	Students float64 `json:"students"`
	Observed float64 `json:"observed" doc:"Their mean credit, from 0 to 1."`
}

// Option is what became of one option.
type Option struct {
	Text     string    `json:"text" doc:"Plain text."`
	Key      bool      `json:"key"`
	Students int       `json:"students"`
	Shares   []float64 `json:"shares" doc:"The part of each band that chose it."`
}

func (st *study) propose(j int, e irt.Estimate, seconds []float64) Proposal {
	subject := st.Items[j]
	p := Proposal{
		CalibrationID: st.run.ID, ItemID: subject.ItemID,
		Proposed: items.Calibrated{Version: subject.Version.Version, Answers: e.Answers, Ability: fitOf(e)},
		Report:   Report{Authored: st.Pool.Items[j].Curve, Set: subject.Parameters, RMSD: e.RMSD, FitP: e.FitP},
	}
	if old, ok := st.calibrated[subject.ItemID]; ok {
		p.Report.Old, p.Proposed.Since = &old, old.Since
	}
	if e.Drift != 0 && len(st.applied) > 0 {
		p.Proposed.Since = st.applied[len(st.applied)-1].CreatedAt
	}
	for _, band := range e.Bands {
		p.Report.Bands = append(p.Report.Bands, Band{band.Ability, band.Students, band.Observed})
	}
	// Scores on paper say nothing of options.
	if slices.ContainsFunc(e.Options, func(o irt.Option) bool { return o.Students > 0 }) {
		for o, option := range e.Options {
			const longest = 60
			p.Report.Options = append(p.Report.Options, Option{text.Shorten(markup.Plain(subject.Options[o]), longest), o+1 == subject.Key, option.Students, option.Shares})
		}
	}
	if slices.Sort(seconds); len(seconds) > 0 {
		for _, quantile := range []float64{0.25, 0.5, 0.75} {
			p.Report.Seconds = append(p.Report.Seconds, stat.Quantile(quantile, stat.Empirical, seconds, nil))
		}
	}
	p.explain(e)
	return p
}

// explain puts an item's flags in plain words, the most urgent first.
func (p *Proposal) explain(e irt.Estimate) {
	order := []irt.Flag{irt.SuspectKey, irt.Drift, irt.NoDiscrimination, irt.Misfit, irt.UnusedOption}
	for rank, flag := range order {
		if !slices.Contains(e.Flags, flag) {
			continue
		}
		p.Urgency = max(p.Urgency, len(order)-rank)
		say := func(template text.Template, namesAndValues ...any) {
			p.Report.Findings = append(p.Report.Findings, Finding{flag, text.Say(template, namesAndValues...)})
		}
		shift := math.Round(10*math.Abs(e.Drift)) / 10
		switch {
		case e.LikelyKey > 0 && flag == irt.SuspectKey:
			say("The key may be wrong: stronger students tend to choose “{{option}}”.", "option", p.Report.Options[e.LikelyKey-1].Text)
		case flag == irt.SuspectKey:
			say("The key may be wrong: stronger students get this wrong more often than weaker ones.")
		case flag == irt.Drift && e.Drift < 0:
			say("It has become easier, by {{shift}}. Students may have seen it, or it is taught more now.", "shift", shift)
		case flag == irt.Drift:
			say("It has become harder, by {{shift}}. It may be out of date, or taught less now.", "shift", shift)
		case flag == irt.NoDiscrimination:
			say("It hardly tells strong from weak students. It may be unclear, or test something else.")
		case flag == irt.Misfit:
			say("The answers do not follow its curve. Look for a clue or a trap that affects some students.")
		default:
			for o, option := range e.Options {
				if option.Unused {
					say("Next to nobody picks “{{option}}”. A likelier wrong answer would make guessing harder.", "option", p.Report.Options[o].Text)
				}
			}
		}
	}
}

func proposalsOf(read *gorm.DB) *gorm.DB {
	return read.Model(&Proposal{}).Select("calibration_items.*, items.title, items.version AS latest").Joins("JOIN items ON items.id = item_id")
}

func markEdited(read *gorm.DB, proposals []Proposal) error {
	latest := make(map[items.Ref]int, len(proposals))
	for _, p := range proposals {
		latest[items.Ref{ItemID: p.ItemID, Version: p.Proposed.Version}] = p.Latest
	}
	likenesses, err := items.Likenesses(read, latest)
	for i, p := range proposals {
		proposals[i].Edited = likenesses[items.Ref{ItemID: p.ItemID, Version: p.Proposed.Version}] < items.SameScoring
	}
	return err
}

// Proposals lists a run's items or, most urgent first, those that need attention.
func (s *Service) Proposals(ctx context.Context, actor access.Actor, id int64, attention bool, listing db.Listing) (db.Page[Proposal], error) {
	read := s.db.Read(ctx)
	if _, err := loadRun(read, actor, id); err != nil {
		return db.Page[Proposal]{}, err
	}
	query := proposalsOf(read).Where("calibration_id = ?", id)
	if attention {
		query = query.Where("urgency > 0").Order("urgency DESC")
	}
	page, err := db.Paginate[Proposal](query.Order("item_id"), "items.search_key", listing)
	if err != nil {
		return page, err
	}
	return page, markEdited(read, page.Rows)
}

// Standing is where one item's calibration stands.
type Standing struct {
	InUse  *items.Calibrated `json:"in_use,omitempty" doc:"Absent when tests use the authored values."`
	Latest *Proposal         `json:"latest,omitempty" doc:"From the latest run in which the item had answers."`
}

// Item returns an item's calibrated values and its latest analysis.
func (s *Service) Item(ctx context.Context, actor access.Actor, bankID, itemID int64) (standing Standing, err error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return standing, err
	}
	calibrated, err := items.LoadCalibrated(read, bankID, itemID)
	if err != nil {
		return standing, err
	}
	if inUse, ok := calibrated[itemID]; ok {
		standing.InUse = &inUse
	}
	latest, err := db.All[Proposal](proposalsOf(read).Joins("JOIN calibrations ON calibrations.id = calibration_id").
		Where("item_id = ? AND items.bank_id = ? AND state <> ?", itemID, bankID, Pending).Order("calibration_id DESC").Limit(1))
	if err != nil || len(latest) == 0 {
		return standing, err
	}
	standing.Latest = &latest[0]
	return standing, markEdited(read, latest)
}
