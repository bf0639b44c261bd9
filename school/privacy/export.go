package privacy

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/knowledge"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
	"github.com/ogive/ogive/platform/media"
	"github.com/ogive/ogive/platform/sheet"
)

// Export returns a zip of sheets and recordings with all that is stored about a
// student. It has no key of any item. Its name has no personal data, since the audit log keeps it.
func (s *Service) Export(ctx context.Context, actor access.Actor, id int64) (name string, content []byte, err error) {
	read := s.db.Read(ctx)
	_, ids, err := accountsOf(read, actor, id)
	if err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	e := exporter{read: read, ids: ids, zip: zip.NewWriter(&out)}
	if e.columns, err = gradebook.ColumnNames(read, ids); err != nil {
		return "", nil, err
	}
	for _, h := range slices.Concat([]holding{account, mentions}, holdings) {
		if h.file != "" {
			if err := e.addSheet(h); err != nil {
				return "", nil, fmt.Errorf("privacy: export %s: %w", h.file, err)
			}
		}
	}
	if err := e.addRecordings(); err != nil {
		return "", nil, err
	}
	err = e.zip.Close()
	return fmt.Sprintf("student-%d.zip", id), out.Bytes(), err
}

type exporter struct {
	read    *gorm.DB
	ids     []int64
	columns map[int64]string
	zip     *zip.Writer
}

func (e exporter) create(name string) (io.Writer, error) {
	return e.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: e.read.NowFunc()})
}

func (e exporter) addSheet(h holding) error {
	rows, err := e.read.Raw("SELECT "+h.shown+" WHERE "+h.about+" ORDER BY "+h.order(), map[string]any{"ids": e.ids}).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	headings, err := rows.Columns()
	if err != nil {
		return err
	}
	table := [][]any{make([]any, len(headings))}
	for i, heading := range headings {
		table[0][i] = heading
	}
	for rows.Next() {
		values, places := make([]any, len(headings)), make([]any, len(headings))
		for i := range values {
			places[i] = &values[i]
		}
		if err := rows.Scan(places...); err != nil {
			return err
		}
		table = append(table, values)
	}
	if err := rows.Err(); err != nil || len(table) == 1 {
		return err
	}
	for _, values := range table[1:] {
		if err := e.spellOut(headings, values); err != nil {
			return err
		}
	}
	file, err := e.create(h.file + ".csv")
	if err != nil {
		return err
	}
	return sheet.WriteCSV(file, table)
}

func (h holding) order() string {
	switch {
	case h.about == inAttempt:
		return "1, 2"
	case strings.Contains(h.shown, " AS time"):
		return "time"
	}
	return "1"
}

// spellOut turns the stored forms in a row into words, by their headings.
func (e exporter) spellOut(headings []string, values []any) (err error) {
	var question item.Question
	for i, heading := range headings {
		if moment, ok := values[i].(time.Time); ok {
			values[i] = moment.UTC().Format(time.RFC3339)
		}
		stored, _ := values[i].(string)
		switch heading {
		case "question":
			var content item.Content
			if err = json.Unmarshal([]byte(stored), &content); err == nil {
				if question, err = content.Decode(); err == nil {
					values[i] = markup.Plain(question.Stem)
				}
			}
		case "answer":
			var answer item.Answer
			err = json.Unmarshal([]byte(stored), &answer)
			values[i] = answerText(question, answer)
		case "message":
			var message text.Message
			err = json.Unmarshal([]byte(stored), &message)
			values[i] = message.String()
		case "estimates":
			values[i], err = e.estimatesText(stored)
		case "marks", "marks_before", "marks_after":
			values[i], err = e.marksText(stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func answerText(question item.Question, answer item.Answer) string {
	options, _ := question.Body.Options()
	var parts []string
	for _, place := range answer.Choices {
		if place >= 0 && place < len(options) {
			parts = append(parts, markup.Plain(options[place]))
		} else {
			parts = append(parts, "–")
		}
	}
	parts = slices.Concat(parts, answer.Texts, []string{answer.Text, answer.Recording})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

func (e exporter) marksText(packed string) (string, error) {
	var entries gradebook.Entries
	err := entries.UnmarshalText([]byte(packed))
	parts := make([]string, len(entries))
	for i, entry := range entries {
		parts[i] = e.columns[entry.ColumnID] + ": " + entry.Mark.String()
	}
	return strings.Join(parts, "; "), err
}

func (e exporter) estimatesText(stored string) (string, error) {
	var estimates []knowledge.Estimate
	if err := json.Unmarshal([]byte(cmp.Or(stored, "[]")), &estimates); err != nil {
		return "", err
	}
	ids := make([]int64, len(estimates))
	for i, estimate := range estimates {
		ids[i] = estimate.ConceptID
	}
	concepts, err := db.All[knowledge.Concept](e.read.Table("nodes").Select("id, name").Where("id IN ?", ids))
	names := map[int64]string{}
	for _, concept := range concepts {
		names[concept.ID] = concept.Name
	}
	parts := make([]string, len(estimates))
	for i, estimate := range estimates {
		parts[i] = fmt.Sprintf("%s: %.0f%%", names[estimate.ConceptID], 100*estimate.Chance)
	}
	return strings.Join(parts, "; "), err
}

func (e exporter) addRecordings() error {
	recordings, err := db.All[media.File](e.read.Where("student_id IN ?", e.ids).Order("id"))
	if err != nil {
		return err
	}
	for _, recording := range recordings {
		file, err := e.create("recordings/" + recording.ID + recording.Extension)
		if err != nil {
			return err
		}
		if _, err := file.Write(recording.Bytes); err != nil {
			return err
		}
	}
	return nil
}
